"""What a stage owes each character, and what each of those rewards is waiting for."""

from enum import StrEnum

from django.db.models import Q, QuerySet

from campaign.models import Participant, Reward, Stage
from campaign.stages.points import Track, track_after, track_before
from characters.models import Character, Kind, TableRow, Weapon
from characters.services.awards import already_has, asks, open_rows
from jobs.models import Job


class Step(StrEnum):
    WEAPON = "weapon"
    DIE = "die"
    ROLLING = "rolling"
    CHOICE = "choice"
    CARD = "card"
    READY = "ready"
    NOTHING = "nothing"

    @property
    def settled(self) -> bool:
        return self in (Step.READY, Step.NOTHING)


def holder_of(reward: Reward) -> Character | Weapon:
    return reward.weapon or reward.slot.character


def bearer_and_name(weapon: Weapon | None) -> str:
    return f"{weapon.character} · {weapon}" if weapon else ""


def row_of(reward: Reward) -> TableRow:
    """The row as it was when rolled, whatever has become of the table since."""
    table = reward.stage.campaign.table(reward.kind)
    return TableRow(
        table=table, rule=reward.rule, label=reward.label, text=reward.text, effects=reward.effects
    )


def set_row(reward: Reward, row: TableRow) -> None:
    reward.rule, reward.label, reward.text, reward.effects = row.rule, row.label, row.text, row.effects


def _taken_in_this_stage(reward: Reward) -> set[tuple[str, str]]:
    """By the others that are bound for the same weapon or character."""
    own = Q(slot=reward.slot, kind=reward.kind, weapon=None)
    weapon = reward.handed_to or reward.weapon
    others = reward.stage.rewards.filter(
        Q(handed_to=weapon) | Q(handed_to=None, weapon=weapon) if weapon else own
    )
    return {other.identity for other in others.exclude(pk=reward.pk).exclude(rule="")}


def is_free_for(weapon: Weapon, reward: Reward) -> bool:
    """Whether the weapon neither has this modification, nor is about to get it from another crate."""
    bound = reward.stage.rewards.filter(Q(handed_to=weapon) | Q(handed_to=None, weapon=weapon))
    twins = (other for other in bound.exclude(pk=reward.pk) if other.identity == reward.identity)
    return not (already_has(weapon, reward) or any(twins))


def rows_left(reward: Reward) -> list[TableRow]:
    """The rows that a reward could still give.

    Another crate of this stage may have gone on the same weapon.
    """
    taken = _taken_in_this_stage(reward)
    rows = open_rows(holder_of(reward), reward.stage.campaign.table(reward.kind))
    return [row for row in rows if row.identity not in taken]


def is_spare(reward: Reward) -> bool:
    """A modification that its finder has no weapon for. It is kept, to be handed over (MOD-7)."""
    if reward.kind != Kind.MODIFICATION or reward.weapon:
        return False
    return bool(reward.faces) or not reward.slot.character.weapons.exists()


def step_of(reward: Reward) -> Step:
    if reward.rule:
        asked = asks(row_of(reward))
        if asked.choices and not reward.choice:
            return Step.CHOICE
        return Step.CARD if asked.card and not reward.card else Step.READY
    if reward.kind == Kind.MODIFICATION and not (reward.weapon or is_spare(reward)):
        return Step.WEAPON
    if reward.kind == Kind.PRESTIGE or not rows_left(reward):
        return Step.NOTHING
    return Step.ROLLING if reward.job and reward.job.status != Job.Status.FAILED else Step.DIE


def forget_die(reward: Reward) -> None:
    set_row(reward, TableRow())
    reward.handed_to, reward.removed, reward.given_to, reward.note = None, False, "", ""
    reward.faces, reward.by_server, reward.choice, reward.card, reward.job = [], False, "", None, None


def start_afresh(reward: Reward) -> None:
    """Clears a reward, then fills in whatever leaves no choice: an only weapon, or the next prestige."""
    forget_die(reward)
    weapons = list(reward.slot.character.weapons.all()) if reward.kind == Kind.MODIFICATION else []
    reward.weapon, reward.weapon_name = (weapons[0], weapons[0].name) if len(weapons) == 1 else (None, "")
    if reward.kind == Kind.PRESTIGE and (rows := rows_left(reward)):
        set_row(reward, rows[0])
    reward.save()


def first_toward_prestige(played: QuerySet[Stage], when: str) -> int:
    """The number of the first stage whose deaths count against the next prestige, after those played."""
    if when == "campaign":
        return 1
    first, track = 1, Track(0)
    for number, points in played.values_list("number", "points"):
        chapter, track = track.chapter, Track(track.points + points)
        first = number + 1 if track.chapter > chapter else first
    return first


def _stages_that_count(stage: Stage) -> list[Stage]:
    """Those over which prestige is being earned now (PRE-1)."""
    by_chapter = stage.prestige_when == "chapter"
    if not (stage.finale or (by_chapter and track_after(stage).chapter > track_before(stage).chapter)):
        return []
    first = first_toward_prestige(stage.campaign.stages.filter(number__lt=stage.number), stage.prestige_when)
    return list(stage.campaign.stages.filter(number__range=(first, stage.number)))


def _dues(stage: Stage) -> set[tuple[int, str, int]]:
    participants = list(stage.participants.all())
    fought = list(Participant.objects.filter(stage__in=_stages_that_count(stage), slot__retired=False))
    unbowed = {participant.slot_id for participant in fought} - {
        participant.slot_id for participant in fought if participant.died
    }
    return {
        *((participant.slot_id, Kind.SCAR.value, 1) for participant in participants if participant.died),
        *(
            (participant.slot_id, Kind.MODIFICATION.value, n + 1)
            for participant in participants
            for n in range(participant.crates)
        ),
        *((slot, Kind.PRESTIGE.value, 1) for slot in unbowed),
    }


def _no_longer_fits(reward: Reward) -> bool:
    """Sheets can change between a stage's awards and the master's taking them back."""
    if reward.handed_to or reward.removed:
        return reward.handed_to is not None and already_has(reward.handed_to, reward)
    lost_its_weapon = bool(reward.weapon_name) and reward.weapon is None
    return lost_its_weapon or (bool(reward.rule) and already_has(holder_of(reward), reward))


def set_aside(rewards: QuerySet[Reward]) -> None:
    rewards.update(set_aside=True, job=None)


def reconcile(stage: Stage) -> None:
    """Makes the rewards those that the results call for. A die that was thrown is never forgotten."""
    dues = _dues(stage)
    for reward in Reward.with_set_aside.filter(stage=stage):
        due = (reward.slot_id, reward.kind, reward.number)
        if due not in dues:
            set_aside(stage.rewards.filter(pk=reward.pk))
        elif reward.set_aside:
            _bring_back(reward)
        elif _no_longer_fits(reward):
            start_afresh(reward)
        dues.discard(due)
    for slot, kind, number in sorted(dues):
        start_afresh(stage.rewards.create(slot_id=slot, kind=kind, number=number))


def _bring_back(reward: Reward) -> None:
    reward.set_aside = False
    # Another crate may have given the same result meanwhile.
    twin = reward.identity in _taken_in_this_stage(reward)
    if twin or _no_longer_fits(reward) or not (reward.faces or reward.rule):
        start_afresh(reward)
    reward.save()
