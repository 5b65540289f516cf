from django.apps import AppConfig

from accounts.signals import first_account_created


class StratagemsConfig(AppConfig):
    name = "stratagems"

    def ready(self) -> None:
        from stratagems.adoption import adopt

        first_account_created.connect(adopt)
