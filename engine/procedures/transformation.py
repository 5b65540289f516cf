"""A unit turning into another profile (SCENE-4)."""

from msgspec.structs import replace

from engine.core.hooks import RULES, Family
from engine.core.play import Play
from engine.data.commands import Role
from engine.data.events import Kind
from engine.data.sheet import Sheet
from engine.data.unit import Model, Unit
from engine.procedures.arrivals import outfitted, unit_of
from engine.procedures.engagement import set_near
from engine.procedures.harm import set_models


def _as_hurt_as(old: Unit, models: tuple[Model, ...]) -> list[Model]:
    """As many models and PF short, though never so many that it would die of the change."""
    fallen = min(len(old.models) - len(old.living_models), len(models) - 1)
    front = replace(models[fallen], lost=min(old.front.lost, models[fallen].stats.wounds - 1))
    gone = [replace(model, lost=model.stats.wounds, dead=True) for model in models[:fallen]]
    return [*gone, front, *models[fallen + 1 :]]


def _back_in_its_place(play: Play, old: Unit) -> None:
    battle = play.battle
    for key in old.fell_beside:
        if marker := battle.marker(key):
            set_near(play, old.key, marker, on=True)
        elif play.unit(key).in_play:
            battle.engaged += ((old.key, key),)


def transform(play: Play, key: str, sheet: Sheet, *, afresh: bool) -> None:
    """What play has done to it stays: its place, its toggles and the cards on it. One that was dead rises."""
    battle, old = play.battle, play.unit(key)
    new = outfitted(battle, unit_of(sheet, Role.ENEMY, key, old.number))
    from_play = (
        h for h in old.rules if h.source or RULES[h.rule].family in (Family.TOGGLE, Family.CONDITION)
    )
    if not (battle.is_hidden(key) or sheet.key in battle.revealed):
        battle.revealed += (sheet.key,)
    of_its_sheet = ("name", "profile", "weapons", "keywords", "traits", "fires_everything", "kits")
    play.change(
        key,
        **{name: getattr(new, name) for name in of_its_sheet},
        rules=(*new.rules, *(held for held in from_play if held not in new.rules)),
        was=(*old.was, old.profile),
    )
    set_models(play, key, new.models if afresh else _as_hurt_as(old, new.models))
    _back_in_its_place(play, old)
    play.tell(Kind.TRANSFORMED, key, label=old.name, success=not old.alive)
