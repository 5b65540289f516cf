from django.apps import AppConfig


class CharactersConfig(AppConfig):
    name = "characters"

    def ready(self) -> None:
        from characters.services.sheets import keywords_of
        from engine.data.base import Side
        from rulebook import keywords

        keywords.register(Side.SQUAD, keywords_of)
