from dataclasses import dataclass, field, replace

from django.utils.translation import gettext as _

from battles.modules import Screen, Slot, fills
from battles.pages.buttons import Button, button
from engine.data.battle import Phase
from engine.data.commands import Use
from engine.modules.open_movement.flight import TO_THE_SKIES
from engine.modules.open_movement.jumping import JUMP, JUMP_LENGTH
from engine.modules.open_movement.running import LONGEST_RUN, RUN
from engine.modules.open_movement.traits import OPEN_MOVEMENT
from engine.modules.open_movement.view import MovementView
from engine.views.prompts import InstructionView
from engine.views.units import Who
from rulebook.log_lines import inches, name
from rulebook.modules import phrase
from rulebook.names import rule_name


@dataclass
class Moves:
    """The acting unit's extra ways to move.

    `passes` are for the enemies that a run may have gone by. `secret` hides the run from onlookers.
    """

    movement: MovementView
    secret: bool
    downstairs: bool
    run: Button | None = None
    others: list[Button] = field(default_factory=list)
    passes: list[Button] = field(default_factory=list)

    @property
    def ref(self) -> str:
        return "MOVE-4" if self.movement.run and self.movement.run.value > LONGEST_RUN else "MOVE-1"


def _movement(screen: Screen) -> MovementView:
    movement: MovementView = screen.view.modules[OPEN_MOVEMENT]
    return movement


@fills(OPEN_MOVEMENT, Slot.TURN, "open_moves.html")
def _moves(screen: Screen) -> Moves | None:
    view, movement = screen.view, _movement(screen)
    if view.turn is None:
        return None
    unit = view.units[view.turn.unit]
    may_move = view.turn.phase <= Phase.MOVE and not unit.engaged
    moves = Moves(
        movement, bool(view.master) and unit.hidden, may_move and unit.who.key in movement.downstairs
    )
    for option in screen.options:
        if not (isinstance(use := option.command, Use) and use.rule in (RUN, JUMP, TO_THE_SKIES)):
            continue
        plain = button(view, option, "small")
        if use.target:
            moves.passes.append(replace(plain, label=name(view.units[use.target].who), hint=""))
        elif use.choice:
            moves.others.append(replace(plain, label=phrase(use.choice), hint=""))
        elif use.rule == RUN:
            moves.run = replace(plain, label=_("Turbo") if movement.turbo else rule_name(RUN))
        elif use.rule == JUMP:
            moves.others.append(replace(plain, label=f"{plain.label} {inches(JUMP_LENGTH)}"))
        else:
            moves.others.append(plain)
    return moves


@fills(OPEN_MOVEMENT, Slot.PANEL, "open_flyers.html")
def _reminders(screen: Screen) -> dict[str, list[Who]] | None:
    """A unit that decides for itself has no turn's card, so it is reminded of the floors here."""
    view, movement = screen.view, _movement(screen)
    flying = [view.units[key].who for key in movement.flying]
    told = view.prompt.instruction if isinstance(view.prompt, InstructionView) else None
    kept_down = (
        [view.units[told.unit].who] if told and told.inches and told.unit in movement.downstairs else []
    )
    return {"flying": flying, "downstairs": kept_down} if flying or kept_down else None


@fills(OPEN_MOVEMENT, Slot.DRAWER, "open_downstairs.html")
def _no_upper_floors(screen: Screen) -> bool:
    return screen.opened in _movement(screen).downstairs
