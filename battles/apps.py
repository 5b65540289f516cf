from django.apps import AppConfig


class BattlesConfig(AppConfig):
    name = "battles"

    def ready(self) -> None:
        from battles import access, live
        from battles.forecasts import services as forecasts

        live.feed(
            "battle", revisions=access.revisions, allowed=access.may_follow, audience=access.seat_holders
        )
        live.feed("forecasts", revisions=forecasts.revisions, allowed=forecasts.may_follow)
