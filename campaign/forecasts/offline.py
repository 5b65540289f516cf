"""A forecast for the command line: the starter party, on this machine's cores, storing nothing."""

import signal
from functools import partial
from multiprocessing import Pool

from django.conf import settings
from django.db import transaction
from django.utils import translation
from django.utils.translation import gettext as _

from battles.forecasts.subject import Subject, play
from battles.forecasts.tally import Tally
from campaign.forecasts.services import subject_of
from campaign.home.services import create_starter
from common.content import read_content
from common.refusals import Refused, listed
from jobs.services import forecast_workers
from missions.models import Mission

GAMES_AT_A_TIME = 4


def _starter_keys() -> dict[str, str]:
    """By a starter mission's key, or its name in any language."""
    keys: dict[str, str] = {}
    for language, _name in settings.LANGUAGES:
        with translation.override(language):
            for key, entry in read_content("missions")["missions"].items():
                keys |= {key: key, key.removeprefix("salt_"): key, entry["name"].casefold(): key}
    return keys


def _named(name: str, starters: list[Mission]) -> Mission:
    """A mission that is stored here comes before a starter mission of the same name."""
    known, wanted = list(Mission.objects.all()), name.strip().casefold()
    key = _starter_keys().get(wanted)
    found = [one for one in known if one.name.casefold() == wanted]
    found += [one for one in starters if one.starter_key == key]
    if not found:
        message = _("There is no mission “%(name)s”. These exist: %(names)s.")
        raise Refused(message % {"name": name, "names": listed(known)})
    return found[0]


@transaction.atomic
def starter_subject(name: str | None, party: int, modules: tuple[str, ...] = ()) -> tuple[str, Subject]:
    """The mission's name and what to play. The campaign that lends its party is rolled back."""
    campaign = create_starter(None)
    campaign.rules |= {"modules": modules}
    campaign.slots.filter(number__gt=party).update(resting=True)
    starters = [planned.mission for planned in campaign.planned_missions.all()]
    mission = starters[0] if name is None else _named(name, starters)
    subject = subject_of(campaign, mission)
    transaction.set_rollback(True)
    return mission.name, subject


def play_on_every_core(subject: Subject, seed: int, games: int) -> Tally:
    shares = [range(games)[first : first + GAMES_AT_A_TIME] for first in range(0, games, GAMES_AT_A_TIME)]
    # Ctrl+C reaches every process of the terminal, and stopping is this one's decision.
    with Pool(min(forecast_workers(), len(shares)), signal.signal, (signal.SIGINT, signal.SIG_IGN)) as pool:
        return sum(pool.imap_unordered(partial(play, subject, seed), shares), Tally())
