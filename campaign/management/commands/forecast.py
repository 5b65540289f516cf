import json
import time
from collections.abc import Iterator
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from battles.forecasts.services import MOST_GAMES, USUAL_GAMES, judged_by_bots
from battles.forecasts.subject import Subject, unsimulated
from battles.forecasts.tally import Tally
from campaign.forecasts import report
from campaign.forecasts.offline import play_on_every_core, starter_subject
from common.refusals import Refused
from engine.core.modules import MODULES
from engine.data.stats import MOST_CHARACTERS
from rulebook.forms.switches import fault


class Command(BaseCommand):
    help = gettext_noop("Have bots play a mission many times, and say how the starter party fares.")

    def add_arguments(self, parser: CommandParser) -> None:
        add = parser.add_argument
        add("--games", type=int, default=USUAL_GAMES, metavar="N", help=_("how many games (default: 400)"))
        add("--seed", type=int, default=1, metavar="S", help=_("the same seed gives the same result"))
        add("--mission", metavar="NAME", help=_("which mission (default: the first starter mission)"))
        add("--party", type=int, default=MOST_CHARACTERS, metavar="N", help=_("how many characters play"))
        add("--modules", default="", metavar="A,B", help=_("the modules to switch on, separated by commas"))
        add("--json", action="store_true", dest="as_json", help=_("print one JSON object"))

    def handle(
        self,
        *args: Any,
        games: int,
        seed: int,
        mission: str | None,
        party: int,
        modules: str,
        as_json: bool,
        **options: Any,
    ) -> None:
        for flag, value, most in (("--games", games, MOST_GAMES), ("--party", party, MOST_CHARACTERS)):
            if not 1 <= value <= most:
                raise CommandError(
                    _("%(flag)s takes a number from 1 to %(most)s.") % {"flag": flag, "most": most}
                )
        try:
            name, subject = starter_subject(mission, party, _modules(modules))
        except Refused as refusal:
            raise CommandError(str(refusal)) from refusal
        began = time.perf_counter()
        tally = play_on_every_core(subject, seed, games)
        seconds = time.perf_counter() - began
        if as_json:
            self.stdout.write(
                json.dumps({"mission": name, "seed": seed, **_figures(subject, tally, seconds)})
            )
        else:
            self.stdout.write("\n".join([name, *_lines(subject, tally, seconds)]))


def _modules(typed: str) -> tuple[str, ...]:
    """In the engine's order, as a campaign's house rules have them."""
    chosen = typed.replace(",", " ").split()
    if problem := fault(chosen):
        known = _("--modules takes any of these: %(modules)s.") % {"modules": ", ".join(MODULES)}
        raise CommandError(f"{problem} {known}")
    return tuple(id_ for id_ in MODULES if id_ in chosen)


def _figures(subject: Subject, tally: Tally, seconds: float) -> dict[str, object]:
    party = subject.written.party
    return {
        "party": len(party),
        "modules": subject.written.house_rules.modules,
        "games": tally.games,
        "wins": tally.wins,
        "win_rate": tally.win.rate,
        "win_interval": [round(tally.win.low, 4), round(tally.win.high, 4)],
        "mean_points": round(tally.mean_points, 4),
        "mean_rounds": round(tally.mean_rounds, 4),
        "death_rates": {sheet.name: round(tally.death(sheet.key).rate, 4) for sheet in party},
        "unsimulated": [{"kind": one.kind, "name": one.name} for one in unsimulated(subject)],
        "seconds": round(seconds, 3),
        "games_per_second": round(tally.games / seconds, 1),
    }


def _lines(subject: Subject, tally: Tally, seconds: float) -> Iterator[str]:
    found = report.report(subject, tally)
    played = _("Games played by bots: %(games)s, in %(seconds)s s.")
    yield played % {"games": tally.games, "seconds": report.decimal(seconds)}
    if modules := report.modules_played(subject):
        yield _("Modules that the bots play") + ": " + ", ".join(modules)
    if judged_by_bots(subject):
        yield _("Chance to win the primary: %(rate)s%% (from %(low)s to %(high)s%%).") % found.win._asdict()
    yield from (plot.summary for plot in found.plots)
    yield _("Chance of dying") + ": " + ", ".join(f"{name} {odds.rate}%" for name, odds in found.deaths)
    if left_out := report.left_out(subject):
        yield _("Not simulated")
        yield from (f"  {line}" for line in left_out)
