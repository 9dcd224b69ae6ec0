from django.apps import AppConfig
from django.db.models.signals import post_save, pre_delete


class CompanyConfig(AppConfig):
    name = "scorekeeper.company"

    def ready(self) -> None:
        from scorekeeper.company.storage import company_games
        from scorekeeper.storage import games

        post_save.connect(company_games.on_game_saved, sender="scorekeeper.Game")
        pre_delete.connect(company_games.on_game_erased, sender="scorekeeper.Game")
        games.rematched.connect(company_games.on_rematch)
