from django.apps import AppConfig


class BattlesConfig(AppConfig):
    name = "battles"

    def ready(self) -> None:
        from battles import access, live

        live.feed("battle", revisions=access.revisions, allowed=access.may_follow)
