from django.apps import AppConfig
from django.db.models.signals import post_save, pre_delete


class TournamentsConfig(AppConfig):
    name = "scorekeeper.tournaments"

    def ready(self) -> None:
        from scorekeeper.company.storage import company_games
        from scorekeeper.storage import games
        from scorekeeper.tournaments.storage import matches, tables, tournaments

        post_save.connect(tables.on_game_saved, sender="scorekeeper.Game")
        pre_delete.connect(matches.on_game_erased, sender="scorekeeper.Game")
        games.rematched.connect(matches.on_rematch)
        games.match_begun.connect(matches.on_match_begun)
        company_games.brought.connect(tournaments.on_games_brought)
