"""Skirmishes to test with."""

from django.test import Client
from django.urls import reverse
from msgspec.structs import replace

from accounts.models import User
from skirmish import content, people, services
from skirmish.data import Choices


def account(name):
    return User.objects.create(username=name.lower(), name=name)


def client_of(user):
    client = Client(headers={"Accept-Language": "en"})
    if user:
        client.force_login(user)
    return client


def url(name, *args):
    return reverse(f"skirmish:{name}", args=args)


def choices(squad="watch", **changes):
    return replace(Choices(content.ready_made()[squad].lineup()), **changes)


class Table:
    """Marta has drawn a skirmish, and Gino has joined it as a guest."""

    def __init__(self, chosen=None, name="Marta"):
        self.marta = account(name)
        self.skirmish = services.create(self.marta, chosen or choices(), seed=1)
        self.gino = people.join(self.skirmish, "Gino")

    def started(self):
        services.start(self.skirmish, self.skirmish.seed)
        return self

    def given_up(self):
        services.finish(self.started().skirmish, self.marta, give_up=True)
        return self

    def url(self, name, *args):
        return url(name, self.skirmish.pk, *args)
