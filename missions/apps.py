from django.apps import AppConfig

from accounts.signals import deleting_account


class MissionsConfig(AppConfig):
    name = "missions"

    def ready(self) -> None:
        from engine.data.base import Side
        from missions.pictures.services import sweep_later
        from missions.services import keywords_of
        from rulebook import keywords

        keywords.register(Side.ENEMY, keywords_of)
        deleting_account.connect(sweep_later)
