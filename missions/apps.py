from django.apps import AppConfig

from accounts.signals import first_account_created


class MissionsConfig(AppConfig):
    name = "missions"

    def ready(self) -> None:
        from missions.adoption import adopt
        from missions.services import keywords_of
        from rulebook import keywords

        keywords.register(keywords_of)
        first_account_created.connect(adopt)
