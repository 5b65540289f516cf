from django.apps import AppConfig

from accounts.signals import first_account_created


class MissionsConfig(AppConfig):
    name = "missions"

    def ready(self) -> None:
        from missions.adoption import adopt

        first_account_created.connect(adopt)
