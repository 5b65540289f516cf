from django.apps import AppConfig


class MissionsConfig(AppConfig):
    name = "missions"

    def ready(self) -> None:
        from missions.services import keywords_of
        from rulebook import keywords

        keywords.register(keywords_of)
