from django.apps import AppConfig

from accounts.signals import first_account_created


class CharactersConfig(AppConfig):
    name = "characters"

    def ready(self) -> None:
        from characters.adoption import adopt

        first_account_created.connect(adopt)
