from django.apps import AppConfig


class BattlesConfig(AppConfig):
    name = "battles"

    def ready(self) -> None:
        from battles import access, live, seating
        from battles.first_fight import calls
        from battles.forecasts import services as forecasts
        from rulebook import in_play

        in_play.register(seating.modules_at)
        live.feed(
            "battle", revisions=access.revisions, allowed=access.may_follow, audience=access.seat_holders
        )
        live.feed(calls.TOPIC, revisions=calls.revisions, allowed=calls.may_follow)
        live.feed("forecasts", revisions=forecasts.revisions, allowed=forecasts.may_follow)
