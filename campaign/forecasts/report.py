"""A forecast's figures as a page shows them: each as a plot, and in words."""

from typing import NamedTuple

from django.utils.formats import number_format
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext_lazy

from battles.forecasts import balance
from battles.forecasts.balance import Evening
from battles.forecasts.subject import Subject, unsimulated
from battles.forecasts.tally import Chance, Tally
from battles.models import Forecast
from battles.simulation.records import Omitted
from campaign.history import svg
from campaign.history.plots import Plot
from missions.boards.svg import tag
from rulebook.names import rule_name

EVENINGS = {
    Evening.EASY: pgettext_lazy("an evening's play", "Easy"),
    Evening.FAIR: pgettext_lazy("an evening's play", "Fair"),
    Evening.DEADLY: pgettext_lazy("an evening's play", "Deadly"),
}
_OMITTED = {
    Omitted.GOAL: gettext_lazy("Goal: %(name)s"),
    Omitted.CARD: gettext_lazy("Card: %(name)s"),
}


def percent(share: float) -> int:
    return round(100 * share)


def decimal(value: float) -> str:
    return number_format(f"{value:.1f}")


class Odds(NamedTuple):
    """A chance and its interval, in percent."""

    rate: int
    low: int
    high: int

    @classmethod
    def of(cls, chance: Chance) -> "Odds":
        return cls(*map(percent, chance))

    @property
    def gauge(self) -> SafeString:
        """A bar as long as the estimate, with the interval as a whisker across its end."""
        low, high = f"{self.low}%", f"{self.high}%"
        strokes = ((low, high, "50%", "50%"), (low, low, "15%", "85%"), (high, high, "15%", "85%"))
        return tag(
            "svg",
            tag("rect", width="100%", height="100%", rx=3, **{"class": "whole"}),
            tag("rect", width=f"{self.rate}%", height="100%", rx=3, **{"class": "share"}),
            *(tag("line", x1=x1, x2=x2, y1=y1, y2=y2) for x1, x2, y1, y2 in strokes),
            aria_hidden="true",
            **{"class": "gauge"},
        )


class Report(NamedTuple):
    win: Odds
    points: str
    rounds: str
    deaths: list[tuple[str, Odds]]
    plots: list[Plot]


def _points_plot(tally: Tally) -> Plot:
    shares = {n: percent(tally.points.get(n, 0) / tally.games) for n in range(max(3, *tally.points) + 1)}
    return Plot(
        _("Victory points, out of 100 games"),
        _("%(mean)s victory points on average.") % {"mean": decimal(tally.mean_points)},
        svg.bars(shares, 0),
        (_("Victory points"), _("Percent of the games")),
        list(shares.items()),
    )


def _rounds_plot(tally: Tally) -> Plot:
    shares = {
        n: percent(sum(times for last, times in tally.rounds.items() if last > n) / tally.games)
        for n in range(max(tally.rounds) + 1)
    }
    return Plot(
        _("Games out of 100 that outlast a round"),
        _("A game lasts %(mean)s rounds on average.") % {"mean": decimal(tally.mean_rounds)},
        svg.line(shares, 25),
        (_("Round"), _("Percent of the games")),
        list(shares.items()),
    )


def report(subject: Subject, tally: Tally) -> Report:
    return Report(
        Odds.of(tally.win),
        decimal(tally.mean_points),
        decimal(tally.mean_rounds),
        [(sheet.name, Odds.of(tally.death(sheet.key))) for sheet in subject.written.party],
        [_points_plot(tally), _rounds_plot(tally)],
    )


def left_out(subject: Subject) -> list[str]:
    return [_OMITTED[one.kind] % {"name": one.name} for one in unsimulated(subject)]


def modules_played(subject: Subject) -> list[str]:
    return [rule_name(module) for module in subject.written.house_rules.modules]


class Row(NamedTuple):
    """One row of enemies in a proposal.

    `now` and `proposed` are what this party meets, and `written` what the mission would say.
    """

    name: str
    round: int
    now: int
    proposed: int
    written: int


class Proposal(NamedTuple):
    rows: list[Row]
    now: Odds
    proposed: Odds
    changes: bool
    reached: bool
    # Whether the mission is written for a party of another size.
    scaled: bool
    left_out: list[str]


def proposal(forecast: Forecast) -> Proposal:
    subject, evening, trials = forecast.subject, Evening(forecast.evening), forecast.trials
    best = balance.best(evening, trials)
    names = {profile.key: profile.name for profile in subject.written.profiles}
    columns = zip(subject.waves(), subject.rewritten(best.counts).waves(), best.counts, strict=True)
    return Proposal(
        [
            Row(names[now.profile], now.round, now.count, then.count, written)
            for now, then, written in columns
        ],
        Odds.of(trials[0].tally.win),
        Odds.of(best.tally.win),
        changes=best.counts != subject.counts,
        reached=abs(best.miss(evening)) <= balance.NEAR_ENOUGH,
        scaled=subject.written_for not in (0, len(subject.written.party)),
        left_out=left_out(subject),
    )


def tried(forecast: Forecast) -> list[tuple[int, Odds]]:
    """How many enemy units each trial set on the table, and how the party fared."""
    return [
        (
            sum(wave.count for wave in forecast.subject.rewritten(trial.counts).waves()),
            Odds.of(trial.tally.win),
        )
        for trial in forecast.trials
        if trial.tally.games
    ]
