"""What the master has ticked otherwise than the battle left it. Going back to the battle drops these."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from battles.store import state_of
from campaign.aftermath.results import crates_opened
from campaign.models import Participant, Stage
from characters.models import Kind
from engine.data.battle import Battle


def _of_a_character(stage: Stage, participant: Participant, state: Battle) -> Iterator[str]:
    slot = participant.slot
    opened = crates_opened(stage, state, slot)
    thrown = stage.rewards.filter(slot=slot).exclude(rule="")

    def with_awards(line: str, **which: object) -> str:
        names = ", ".join(reward.name for reward in thrown.filter(**which))
        return f"{line} ({names})" if names else line

    words = {"character": slot, "now": participant.crates, "opened": opened}
    if participant.died == state.units[slot.key].alive:
        wording = (
            _("%(character)s: marked as dead") if participant.died else _("%(character)s: marked as alive")
        )
        yield with_awards(wording % words, kind=Kind.SCAR)
    if participant.crates != opened:
        line = _("%(character)s: crates from %(opened)s to %(now)s") % words
        yield with_awards(line, kind=Kind.MODIFICATION, number__gt=opened)


def corrections(stage: Stage) -> list[str]:
    if stage.battle is None:
        return []
    state = state_of(stage.battle)
    scored = {goal.key for goal in state.goals if goal.done}
    lines = [
        f"{goal.name}: {_('Achieved') if goal.done else _('Not achieved')}"
        for goal in stage.goals
        if bool(goal.done) != (goal.key in scored)
    ]
    for participant in stage.participants.select_related("slot__character"):
        if participant.slot.key in state.units:
            lines += _of_a_character(stage, participant, state)
    return [*lines, _("This stage ends the campaign")] if stage.finale else lines
