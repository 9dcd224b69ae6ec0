"""What can go wrong in each game, and the questions that lead to its ruling."""

from scorekeeper.hearings import bleaktrick, hearts, preference

COMPLAINTS = {
    "preference": preference.COMPLAINTS,
    "hearts": hearts.COMPLAINTS,
    "bleaktrick": bleaktrick.COMPLAINTS,
}
# By game and infraction.
PLANS = {
    game: {infraction: plan for _heading, plans in groups for infraction, plan in plans.items()}
    for game, groups in COMPLAINTS.items()
}
