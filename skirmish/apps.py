from django.apps import AppConfig


class SkirmishConfig(AppConfig):
    name = "skirmish"

    def ready(self) -> None:
        from accounts import deletion
        from battles import hosts, live
        from skirmish import access, estate
        from skirmish.host import host

        hosts.register(host)
        deletion.register(deletion.Estate(estate.foresee, estate.settle))
        live.feed("skirmish", revisions=access.revisions, allowed=access.may_follow)
