from battles.modules import Screen, Slot, fills
from battles.modules.sightlines import SightCard, answer, sight_card
from battles.pages.buttons import toggle
from engine.data import commands as do
from engine.modules.height_sight import BETWEEN, FLOOR, HEIGHT_SIGHT, TERRAIN, TOP_FLOOR
from rulebook.log_lines import name


@fills(HEIGHT_SIGHT, Slot.THROW, "sight.html")
def _line_of_sight(screen: Screen) -> SightCard | None:
    if not (card := sight_card(screen, HEIGHT_SIGHT, TERRAIN, "sight_exposed")):
        return None
    units, others = screen.view.units, card.asked(BETWEEN)
    for fact in others:
        on_its_floor = 1 + card.sight.standing.get(f"{FLOOR}:{fact.unit}", 0)
        flip = do.Measure({fact.key: 0 if fact.value else on_its_floor})
        card.between.append(toggle(name(units[fact.unit].who), flip, on=bool(fact.value)))
    for fact in (*card.asked(FLOOR), *(fact for fact in others if fact.value)):
        ground = int(fact.name == BETWEEN)
        floors = [answer(fact, ground + floor, str(floor)) for floor in range(TOP_FLOOR + 1)]
        card.floors.append((units[fact.unit].who, card.sight.heights[fact.unit], floors))
    return card
