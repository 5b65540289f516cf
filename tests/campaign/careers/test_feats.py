import pytest

from campaign.aftermath.feats import best_feat
from campaign.history.tallies import deeds
from characters.outings import Deeds
from engine.data.base import Side
from engine.data.events import Kind
from engine.data.setup import MarkerKind
from engine.views.events import EventView
from engine.views.units import Who

pytestmark = pytest.mark.rule("CAREER-2")

ADA, BO, CY = (Who(name.lower(), name, side=Side.SQUAD) for name in ("Ada", "Bo", "Cy"))
ORC, OGRE = Who("e1", "Orc", 1, Side.ENEMY), Who("e2", "Ogre", 2, Side.ENEMY)
RELAY = Who("objective1", "Relay", 1, marker=MarkerKind.OBJECTIVE)


def event(kind, unit=ADA, target=None, **more):
    return EventView(kind, 1, unit, target, **more)


def kill(target, amount=1, slain=1, by=ADA):
    return [event(Kind.DAMAGED, by, target, amount=amount, slain=slain), event(Kind.DIED, target)]


def scored(label):
    return event(Kind.SCORED, None, label=label, success=True)


@pytest.mark.parametrize(
    ("events", "line"),
    [
        ([], "Holds the line for 3 rounds"),
        (kill(ORC, by=BO), "Holds the line for 3 rounds"),
        (kill(BO), "Holds the line for 3 rounds"),
        ([event(Kind.USED, rule="smoke")], "Backs the squad up: Smoke"),
        ([event(Kind.ATTACK_DECLARED, ORC, ADA)] * 3, "Draws 3 enemy attacks"),
        ([event(Kind.DAMAGED, ADA, OGRE, amount=4)], "Deals the enemy 4 wounds"),
        (kill(ORC), "Fells Orc 1"),
        (kill(ORC, 10, 5), "Fells 5 enemies"),
        (
            [event(Kind.DAMAGED, BO, OGRE, amount=9), *kill(OGRE), *kill(ORC, 5, 5)],
            "Deals Ogre 2 the killing blow",
        ),
        ([*kill(ORC), scored("The hunt")], "Lands the blow that wins “The hunt”"),
        ([*kill(ORC), scored("Steady nerves")], "Fells Orc 1"),
        ([*kill(ORC), event(Kind.TOOK, ADA, RELAY, rule="objective")], "Activates “Relay”"),
        ([event(Kind.HEALED, ADA, who, amount=2) for who in (ADA, BO, CY, BO)], "Patches up 2 comrades"),
        ([event(Kind.BROUGHT_TO_SAFETY, ADA, RELAY, units=(BO,))], "Brings Bo to safety"),
    ],
)
def test_the_best_thing_that_a_character_did(events, line):
    own = deeds(events).get("ada", Deeds())
    assert str(best_feat(events, "ada", own, hunts={"The hunt"}, held=None, rounds=3)) == line


def test_holding_an_objective_for_a_goal_counts_for_more_than_a_kill():
    assert str(best_feat(kill(ORC), "ada", Deeds(kills=1), hunts=(), held=RELAY, rounds=3)) == "Holds “Relay”"
