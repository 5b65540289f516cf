"""A dead character's player runs an ally or an enemy for the rest of the battle (CAREER-8)."""

from engine.core.dispatch import check, find, find_in_play, master_only, perform
from engine.core.play import Play
from engine.data.battle import Battle
from engine.data.commands import Lend, Seat
from engine.data.events import Kind
from engine.data.refusals import Code, insist
from engine.data.unit import Unit


def lendable(battle: Battle) -> list[Unit]:
    taken = battle.loans.values()
    return [unit for unit in battle.on_table if not (unit.character or unit.lurking or unit.key in taken)]


@check.register
def _check(command: Lend, battle: Battle, seat: Seat) -> None:
    master_only(battle, seat)
    character = find(battle, command.character)
    insist(character.character and not character.alive, Code.BAD_TARGET)
    if command.unit:
        insist(find_in_play(battle, command.unit) in lendable(battle), Code.BAD_TARGET)
    else:
        insist(command.character in battle.loans, Code.NOT_NOW)


@perform.register
def _perform(command: Lend, play: Play) -> None:
    loans = play.battle.loans | {command.character: command.unit}
    play.battle.lent = tuple((character, unit) for character, unit in loans.items() if unit)
    play.tell(Kind.LENT, command.character, command.unit)
