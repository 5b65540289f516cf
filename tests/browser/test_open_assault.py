from tests.browser.audit import faults
from tests.engine.table import enemy, pg


def test_a_fleet_runner_charges_through_overwatch_and_presses_on(room):
    ada, orcs = pg(traits={"fleet": 1}), [enemy(wounds=1)] * 2
    room.set_up(ada, enemies=orcs, modules=["open_movement", "open_assault"])
    player, master = room.seat("ada"), room.seat("master")

    player.tap("Run", "#moves").tap("Charge").tap("#charge-e1").sees("with no roll")
    assert faults(player) == []
    master.tap("Overwatch", "#overwatch").tap("Miss", "#results")
    player.tap("Reaches").tap("#results .harm:has(.i-skull)")
    assert player.count_taps() == 5

    player.tap("Orc 2", "#press-on").sees("7 or less").tap("Failed", "#results").sees("Ada falters")
