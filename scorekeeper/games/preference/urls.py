from django.urls import path

from scorekeeper.access import game_view, in_and_out_of_game, in_game
from scorekeeper.games.preference.analysis import learning
from scorekeeper.games.preference.analysis import views as analysis
from scorekeeper.games.preference.auction import views as auction
from scorekeeper.games.preference.claims import views as claims
from scorekeeper.games.preference.paper import views as paper
from scorekeeper.games.preference.rulebook import views as rulebook

urlpatterns = [
    in_and_out_of_game("auction/", auction.auction, "auction", "preference"),
    in_and_out_of_game("questions/", auction.questions, "questions", "preference"),
    in_and_out_of_game("claim/", claims.claim, "claim", "preference"),
    in_and_out_of_game("claim/verdict/", claims.verdict, "verdict", "preference"),
    in_and_out_of_game("misere-notes/", claims.misere_notes, "misere-notes", "preference"),
    in_game([path("deals/<slug:uid>/claim/", game_view(kind="preference")(claims.kept_claim), name="kept-claim")]),
    in_and_out_of_game("look-back/", analysis.look_back, "look-back", "preference"),
    in_and_out_of_game("look-back/review/", analysis.review, "review", "preference"),
    in_game([path("look-back/review.pdf", game_view(kind="preference")(analysis.review_pdf), name="review-pdf")]),
    path("playing-well/", learning.playing_well, name="playing-well"),
    path("playing-well/problem/", learning.problem, name="problem"),
    # The rules pages of every game can be read from any game.
    in_and_out_of_game("rules/conventions/", rulebook.comparison, "rules-conventions"),
    in_and_out_of_game("rules/bullet/", rulebook.bullet, "rules-bullet"),
    path("paper/", paper.paper, name="paper"),
]
