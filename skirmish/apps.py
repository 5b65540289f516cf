from django.apps import AppConfig


class SkirmishConfig(AppConfig):
    name = "skirmish"

    def ready(self) -> None:
        from accounts import deletion, guests
        from battles import hosts, live
        from skirmish import access, account_deletion, people
        from skirmish.host import host

        hosts.register(host)
        guests.seats_returned.connect(people.return_seats)
        deletion.register(deletion.Handler(account_deletion.outcomes, account_deletion.hand_over))
        live.feed("skirmish", revisions=access.revisions, allowed=access.may_follow)
