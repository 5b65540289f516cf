"""The engine's rule ids, in the reader's language."""

from __future__ import annotations

from typing import TYPE_CHECKING

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext_lazy

from engine.core.hooks import Family
from engine.data.abilities import OWN_CLASS
from engine.views.units import Tag
from rulebook import modules
from rulebook.abilities import describe_ability
from rulebook.effects import STATS, describe_condition, describe_effect

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

RULES: dict[str, tuple[StrOrPromise, StrOrPromise]] = {
    "tank": (pgettext_lazy("rule", "Tank"), gettext_lazy("AP does not affect its save.")),
    "sniper": (
        pgettext_lazy("rule", "Sniper"),
        gettext_lazy("Rolls one more die to hit when shooting, and drops the lowest."),
    ),
    "berserker": (
        pgettext_lazy("rule", "Berserker"),
        gettext_lazy('Charges with one more D6, and consolidates 2".'),
    ),
    "commando": (pgettext_lazy("rule", "Commando"), gettext_lazy("Never needs to reload.")),
    "medic": (
        pgettext_lazy("rule", "Medic"),
        gettext_lazy("Heals, once more during its move, and is never shocked."),
    ),
    "scout": (
        pgettext_lazy("rule", "Scout"),
        gettext_lazy("Evades with no roll, and may interact or carry once more during its move."),
    ),
    "own_class": (pgettext_lazy("rule", "A class of your own"), gettext_lazy("A name, and one ability.")),
    "ability": (pgettext_lazy("rule", "Ability"), gettext_lazy("Written on the sheet.")),
    "scenes": (
        pgettext_lazy("rule", "Scenes"),
        gettext_lazy("What the master has written happens by itself."),
    ),
    "aura": (pgettext_lazy("rule", "Aura"), gettext_lazy("It holds while the unit stays near its bearer.")),
    "fights_first": (
        pgettext_lazy("rule", "Fights first"),
        gettext_lazy("It has made this round’s melee attack before its turn."),
    ),
    "reroll": (pgettext_lazy("rule", "Reroll"), gettext_lazy("Throw any dice of one of your throws again.")),
    "counterattack": (
        pgettext_lazy("rule", "Counterattack"),
        gettext_lazy("Shoot or fight right after an enemy’s attack damages you."),
    ),
    "smoke": (
        pgettext_lazy("rule", "Smoke"),
        gettext_lazy("Until your next turn, shots at you have −1 to hit and you have +1 to save."),
    ),
    "grenade": (
        pgettext_lazy("rule", "Grenade"),
        gettext_lazy('A target within 8" takes a mortal wound on 4+.'),
    ),
    "go_to_ground": (
        pgettext_lazy("rule", "Go to ground"),
        gettext_lazy("+1 to save against a shot declared at you."),
    ),
    "covering_fire": (
        pgettext_lazy("rule", "Covering fire"),
        gettext_lazy('Shoot an enemy within 12" that declares a charge on somebody else.'),
    ),
    "interact": (
        pgettext_lazy("rule", "Interact"),
        gettext_lazy("Activate an objective, open a crate, place a barricade or climb."),
    ),
    "reload": (
        pgettext_lazy("rule", "Reload"),
        gettext_lazy('Fill a weapon. From the second time it needs ammunition within 1".'),
    ),
    "heal": (
        pgettext_lazy("rule", "Heal"),
        gettext_lazy('Restore half the full wounds of a friend within 1".'),
    ),
    "shelter": (
        pgettext_lazy("rule", "Take cover"),
        gettext_lazy('Needs a barricade or building within 1". Ends the turn, but for one more action.'),
    ),
    "carry": (pgettext_lazy("rule", "Pick up"), gettext_lazy('Pick up an object or a barricade within 1".')),
    "drop": (pgettext_lazy("rule", "Put down"), gettext_lazy("Put down what you carry.")),
    "escort": (pgettext_lazy("rule", "Escort"), gettext_lazy('Move together with a friend within 1".')),
    "half_hidden": (
        pgettext_lazy("rule", "Half hidden"),
        gettext_lazy("At least half covered: +1 to save against shooting."),
    ),
    "elevated": (
        pgettext_lazy("rule", "Elevated"),
        gettext_lazy('+1 to hit when shooting from 5" or more above the target.'),
    ),
    "near_ally": (
        pgettext_lazy("rule", "Next to an ally"),
        gettext_lazy("Rolls for initiative again at the start of the round."),
    ),
    "sheltered": (pgettext_lazy("rule", "In cover"), gettext_lazy("Cannot be shot until its next turn.")),
    "carrying": (
        pgettext_lazy("rule", "Carrying"),
        gettext_lazy("Cannot charge, fight or take another action."),
    ),
    "awaiting_escort": (
        pgettext_lazy("rule", "Waiting for the escort"),
        gettext_lazy("Moves when its friend takes the action too."),
    ),
    "escorting": (
        pgettext_lazy("rule", "Escorting"),
        gettext_lazy("Moves with its friend, and cannot charge or fight."),
    ),
    "in_smoke": (
        pgettext_lazy("rule", "In smoke"),
        gettext_lazy("Shots at it have −1 to hit, and it has +1 to save."),
    ),
    "on_the_ground": (pgettext_lazy("rule", "On the ground"), gettext_lazy("+1 to save against that shot.")),
    "injured": (
        pgettext_lazy("rule", "Injured"),
        gettext_lazy('Its skills need 1 more, and it moves 2" less.'),
    ),
    "automatic": (pgettext_lazy("rule", "Automatic"), gettext_lazy("Plays its turn by its behaviour.")),
    "stand_in": (
        pgettext_lazy("rule", "No master"),
        gettext_lazy("The deck plays itself, and ambushes spring by themselves."),
    ),
    "follower": (
        pgettext_lazy("rule", "Follower"),
        gettext_lazy("Acts on its order, and cannot control an objective."),
    ),
    "engage": (
        pgettext_lazy("rule", "Order: engage"),
        gettext_lazy("Moves toward an objective or an enemy, and attacks if it can."),
    ),
    "seek_cover": (
        pgettext_lazy("rule", "Order: cover"),
        gettext_lazy("Moves toward cover, and does not attack."),
    ),
    "dug_in": (
        pgettext_lazy("rule", "Dug in"),
        gettext_lazy("Cannot be shot until it is engaged or gets another order."),
    ),
    "balanced": (
        pgettext_lazy("rule", "Finely balanced"),
        gettext_lazy("The skill needs 1 less with this weapon."),
    ),
    "brutal": (
        pgettext_lazy("rule", "Brutal"),
        gettext_lazy("A melee weapon re-rolls a failed charge. A ranged one holds one more shot."),
    ),
    "piercing": (pgettext_lazy("rule", "Armour piercing"), gettext_lazy("+1 AP.")),
    "mastery": (pgettext_lazy("rule", "Mastery"), gettext_lazy("+1 damage.")),
    "heirloom": (pgettext_lazy("rule", "Heirloom"), gettext_lazy("A critical hit is a critical wound.")),
    "precise": (
        pgettext_lazy("rule", "Precision"),
        gettext_lazy("Re-roll one die that missed, once a turn."),
    ),
    "crippled": (pgettext_lazy("rule", "Crippling injury"), gettext_lazy('−1" to move.')),
    "battle_weary": (
        pgettext_lazy("rule", "Battle-weary"),
        gettext_lazy("The ballistic or the melee skill needs 1 more."),
    ),
    "fatigued": (pgettext_lazy("rule", "Fatigued"), gettext_lazy("−1 to the charge roll.")),
    "disgraced": (pgettext_lazy("rule", "Disgraced"), gettext_lazy("The save needs 1 more.")),
    "shamed": (pgettext_lazy("rule", "Mark of shame"), gettext_lazy("Cannot use tactics.")),
    "deep_scars": (
        pgettext_lazy("rule", "Deep scars"),
        gettext_lazy("A critical hit suffered is a critical wound."),
    ),
    "blooded": (pgettext_lazy("rule", "Blooded"), gettext_lazy("+1 wound.")),
    "hardened": (pgettext_lazy("rule", "Battle-hardened"), gettext_lazy("+1 strength or toughness.")),
    "heroic": (pgettext_lazy("rule", "Heroic"), gettext_lazy('+1" to move.')),
    "legendary": (
        pgettext_lazy("rule", "Legendary"),
        gettext_lazy("A personal stratagem card, playable once a battle."),
    ),
    "pistol": (pgettext_lazy("rule", "Pistol"), gettext_lazy("May shoot an enemy that it is engaged with.")),
    "heavy": (pgettext_lazy("rule", "Heavy"), gettext_lazy("+1 to hit if the bearer did not move.")),
    "rapid_fire": (pgettext_lazy("rule", "Rapid fire"), gettext_lazy("More attacks within half range.")),
    "melta": (pgettext_lazy("rule", "Melta"), gettext_lazy("More damage within half range.")),
    "torrent": (pgettext_lazy("rule", "Torrent"), gettext_lazy("Every attack hits, with no roll.")),
    "lethal_hits": (pgettext_lazy("rule", "Lethal hits"), gettext_lazy("A 6 to hit wounds with no roll.")),
    "sustained_hits": (pgettext_lazy("rule", "Sustained hits"), gettext_lazy("A 6 to hit adds more hits.")),
    "devastating_wounds": (
        pgettext_lazy("rule", "Devastating wounds"),
        gettext_lazy("A critical wound allows no save."),
    ),
    "twin_linked": (pgettext_lazy("rule", "Twin-linked"), gettext_lazy("Failed wound rolls are re-rolled.")),
    "lance": (pgettext_lazy("rule", "Lance"), gettext_lazy("+1 to wound after a charge.")),
    "ignores_cover": (
        pgettext_lazy("rule", "Ignores cover"),
        gettext_lazy("The target gets no save bonus for being half hidden or in smoke."),
    ),
    "blast": (
        pgettext_lazy("rule", "Blast"),
        gettext_lazy("More attacks for each full 5 models in the target: one, unless it gives a number."),
    ),
    "cleave": (
        pgettext_lazy("rule", "Cleave"),
        gettext_lazy("In melee, more attacks for each full 5 models in the target."),
    ),
    "hunter": (
        pgettext_lazy("rule", "Hunter"),
        gettext_lazy("It can attack only targets with those keywords."),
    ),
    "anti": (
        pgettext_lazy("rule", "Anti"),
        gettext_lazy("Against that keyword, that number or more to wound is critical."),
    ),
    "hazardous": (
        pgettext_lazy("rule", "Hazardous"),
        gettext_lazy("After attacking, on a D6 of 1, the bearer takes 3 mortal wounds."),
    ),
    "note": (
        pgettext_lazy("rule", "Other ability"),
        gettext_lazy("Drappello shows this ability, and leaves it to you to apply."),
    ),
    "effects": (pgettext_lazy("rule", "Effects"), gettext_lazy("Effects written by the master.")),
}
# Parts of the procedures that show by name, though nothing holds them.
PROCEDURES: dict[str, StrOrPromise] = {
    "ap": gettext_lazy("Armour penetration"),
    "cap": gettext_lazy("Bonuses are held to ±1"),
    "one_cover": gettext_lazy("Save bonuses give +1 in all"),
    "invulnerable": gettext_lazy("Invulnerable save"),
    "limit": gettext_lazy("The limit for this value"),
    "opportunity": gettext_lazy("Opportunity attack"),
    "friendly_fire": gettext_lazy("Friendly fire"),
    "evasion": gettext_lazy("Evasion"),
}


def rule_name(rule: str) -> str:
    words = RULES.get(rule) or modules.named(rule)
    return str(words[0] if words else PROCEDURES.get(rule, rule))


def rule_text(rule: str) -> str:
    words = RULES.get(rule) or modules.named(rule)
    return str(words[1]) if words else ""


def class_title(class_: str, class_name: str) -> str:
    """The name of a class, which a master may have written."""
    return class_name if class_ == OWN_CLASS and class_name else rule_name(class_)


def trait_name(name: str, value: int | str) -> str:
    return f"{rule_name(name)}: {modules.phrase(f'{name}.{value}') if isinstance(value, str) else value}"


def choice_name(choice: str) -> str:
    return next((str(name) for stat, name in STATS.items() if stat == choice), choice)


def tag_name(tag: Tag) -> str:
    name = tag.label or rule_name(tag.rule)
    if tag.family == Family.ABILITY:
        x = tag.dice.plus(tag.amount) if tag.dice else tag.amount
        name = f"{name}-{tag.arg} {x}+" if tag.arg else f"{name} {x}" if x else name
        return f"{name}: {tag.against}" if tag.against else name
    if tag.family in (Family.SCAR, Family.PRESTIGE) and (tag.card or tag.arg):
        return f"{name} ({tag.card.name if tag.card else choice_name(tag.arg)})"
    return name


def tag_lines(tag: Tag) -> list[str]:
    if tag.ability:
        return [line for line in (tag.ability.text, *describe_ability(tag.ability)) if line]
    if not tag.effects:
        return [rule_text(tag.rule)]
    return [
        line
        for line in (describe_condition(tag.condition, tag.arg), *map(describe_effect, tag.effects))
        if line
    ]


def weapon_name(name: str) -> str:
    return name or _("Bare hands")
