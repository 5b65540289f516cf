from django.apps import AppConfig


class MissionsConfig(AppConfig):
    name = "missions"

    def ready(self) -> None:
        from engine.data.base import Side
        from missions.services import keywords_of
        from rulebook import keywords

        keywords.register(Side.ENEMY, keywords_of)
