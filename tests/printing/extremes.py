"""The most that the editors and tables let people put on a sheet, a card or a profile."""

from io import BytesIO

from PIL import Image

from characters.models import Kind, Weapon
from characters.models.bases import MOST_WEAPONS
from characters.services.awards import grant
from characters.services.sheets import save_character, set_portrait
from characters.services.tables import standard_table
from engine.data.base import Side
from engine.data.cards import Card, Timing
from engine.data.dice import Dice
from engine.data.effects import Arms, Change, Condition, Forbid, Harm
from engine.data.powers import Duration, Scope
from engine.data.stats import Activity, Stat
from missions.models import EnemyProfile, EnemyWeapon
from missions.services import save_profile

NAME = "Niccolò Massimiliano Dell'Ombra di Montefeltro, detto T’au"
ABILITIES = "heavy, rapid fire 2, sustained hits 1, devastating wounds, twin-linked, anti-infantry 4+"
CHOICES = {"battle_weary": "melee_skill", "hardened": "strength"}

WORDY_CARD = Card(
    name=f"{NAME} X",
    text=("La marea sale oltre le paratie e nessuno sa più dove finisca il molo. " * 6)[:394] + " Fine.",
    timing=Timing.ATTACK,
    from_round=12,
    scope=Scope.AREA,
    side=Side.SQUAD,
    radius=12,
    condition=Condition.KEYWORD,
    keyword=NAME,
    effects=(
        Change(Stat.BALLISTIC_SKILL, 1, arms=Arms.RANGED),
        Change(Stat.ATTACKS, -1, arms=Arms.MELEE),
        Change(Stat.INVULNERABLE, 4, replaces=True),
        Change(Stat.HIT, -1, arms=Arms.RANGED),
        Forbid(Activity.FIGHT),
        Harm(Dice.parse("2D6+1"), 4),
    ),
    delay=3,
    repeats=True,
    duration=Duration.ROUNDS,
    rounds=10,
)


def _weapons(model):
    return [
        model(
            number=n,
            name=f"Fucile a canne mozze della Terza Compagnia dei Liquidatori {n}",
            range=0 if n > 6 else 120,
            attacks="2D6+1",
            damage="2D6+1",
            abilities=ABILITIES,
        )
        for n in range(1, MOST_WEAPONS + 1)
    ]


def make_veteran(character):
    """Eight weapons with every modification, every scar and prestige, and a portrait."""
    character.name, character.wounds = f"{NAME} {character.pk % 10}", 30
    save_character(character, _weapons(Weapon), character.revision)
    for row in standard_table(Kind.MODIFICATION).rows.all():
        for weapon in Weapon.objects.filter(character=character):
            grant(character, row, source="test", weapon=weapon)
    for row in (*standard_table(Kind.SCAR).rows.all(), *standard_table(Kind.PRESTIGE).rows.all()):
        card = WORDY_CARD if row.rule == "legendary" else None
        grant(character, row, source="test", choice=CHOICES.get(row.rule, ""), card=card)
    jpeg = BytesIO()
    Image.radial_gradient("L").save(jpeg, "JPEG")
    set_portrait(character, jpeg.getvalue())


def make_monster(owner):
    values = dict.fromkeys(("move", "strength", "toughness", "wounds"), 30)
    values |= dict.fromkeys(("melee_skill", "ballistic_skill", "armour", "invulnerable"), 2)
    profile = EnemyProfile(
        owner=owner, name=NAME, keywords="abisso, " * 24 + "ultima", unit_size=20, **values
    )
    return save_profile(profile, _weapons(EnemyWeapon))
