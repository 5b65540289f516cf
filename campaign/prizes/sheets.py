"""Writing prizes on the sheets, and taking them off again. The caller holds the campaign's lock."""

from django.db.models import F, Max
from msgspec.structs import asdict, replace

from campaign.models import Stage, StagePrize
from campaign.prizes.takers import Taker, chosen, scar_key
from characters.archive import award_record
from characters.drafts import WeaponValues, weapon_values
from characters.history_entries import Earned, Healed
from characters.models import Award, Character, Kind, Weapon
from characters.outings import Occasion
from characters.restore import unsaved_award
from characters.services import awards
from characters.services.history import record
from engine import formats
from engine.data.attached import EFFECTS
from missions.story.data import PrizeKind
from missions.story.words import row_of


def _changed(character: Character, **columns: object) -> None:
    """An editor that was opened before would otherwise save over the change."""
    Character.objects.filter(pk=character.pk).update(revision=F("revision") + 1, **columns)


def _earlier_sources(stage: Stage) -> dict[str, str]:
    """A source holds a database id, and an archive has to name it by the stage's number."""
    return {one.source: f"stage{one.number}" for one in stage.campaign.stages.only("number", "campaign")}


def _put_back(won: StagePrize, weapon: Weapon) -> None:
    """A weapon that is given again gets the modifications that it had.

    Those of its own stage have just been earned again, on the weapons that they were rolled for.
    """
    party = Award.objects.filter(character__slots__campaign=won.stage.campaign_id)
    for source, rule, label in won.carried:
        alike = party.filter(source=source, rule=rule, label=label)
        alike = alike if source == won.stage.source else alike.filter(weapon=None)
        award = alike.order_by(F("weapon").asc(nulls_first=True)).first()
        if award and source != won.stage.source and award.character_id == weapon.character_id:
            # Its history already says that it was moved there.
            alike.filter(pk=award.pk).update(weapon=weapon)
        elif award:
            awards.hand_over(award, weapon)


def _write(won: StagePrize, taker: Taker) -> None:
    stage, prize, character = won.stage, won.prize, taker.slot.character
    if prize.weapon:
        number = (character.weapons.aggregate(last=Max("number"))["last"] or 0) + 1
        made = character.weapons.create(number=number, **asdict(prize.weapon))
        _put_back(won, made)
        won.target, won.carried = made.key, []
        _changed(character)
    if prize.ability:
        character.abilities = (*character.abilities, prize.ability)
        _changed(character, ability_data=character.ability_data)
    if prize.weapon or prize.ability:
        record(character, Earned(EFFECTS, prize.name, origin=stage.name), source=stage.source)
    if prize.row:
        weapon = next(one for one in character.weapons.all() if one.key == taker.target)
        provenance = awards.Provenance(Occasion(stage.campaign.name, stage.number))
        awards.grant(
            character,
            row_of(prize),
            source=stage.source,
            origin=stage.name,
            weapon=weapon,
            provenance=provenance,
        )
    if prize.kind == PrizeKind.HEALING:
        scar = next(one for one in character.awards.filter(kind=Kind.SCAR) if scar_key(one) == taker.target)
        won.healed_data = formats.stored(award_record(scar, _earlier_sources(stage).get(scar.source, "")))
        record(character, Healed(scar.rule, scar.label, by=prize.name), source=stage.source)
        scar.delete()


def give(won: StagePrize) -> None:
    """One with nobody who can take it goes on waiting."""
    taker = chosen(won)
    if won.earned and not (won.given or won.declined) and (taker or won.is_for_all):
        if taker:
            _write(won, taker)
        won.given = True
        won.save()


def give_all(stage: Stage) -> None:
    """A weapon comes after the modifications that it takes back, and before any meant for it."""
    prizes = list(stage.prizes.all())
    modifications = [won for won in prizes if won.prize.row]
    for won in (*modifications, *(won for won in prizes if not won.prize.row), *modifications):
        give(won)


def _take_modification(won: StagePrize) -> None:
    """It goes on to the weapon that has it now, if that stays. One that the master removed stays so."""
    stage, row = won.stage, row_of(won.prize)
    party = {slot.character_id: slot for slot in stage.campaign.slots.all()}
    alike = Award.objects.filter(
        source=stage.source, character__in=party, rule=row.rule, label=row.label
    ).select_related("weapon")
    rolled = set(stage.rewards.filter(rule=row.rule).values_list("weapon", flat=True))

    def distance(award: Award) -> tuple[bool, bool]:
        where = (party[award.character_id].pk, award.weapon and award.weapon.key)
        return where != (won.slot_id, won.target), award.weapon_id in rolled

    award = min(alike, key=distance, default=None)
    if award and award.weapon:
        won.slot, won.target, won.target_name = party[award.character_id], award.weapon.key, award.weapon.name
    if award:
        award.delete()
    else:
        won.declined = True


def _take_weapon(won: StagePrize, character: Character) -> None:
    """Its modifications stay with its bearer, on no weapon.

    Its number may have passed to another weapon, so its name or its values must be the prize's too.
    """

    def is_it(weapon: Weapon) -> bool:
        renamed = replace(WeaponValues(**weapon_values(weapon)), name=won.prize.name)
        return weapon.key == won.target and (weapon.name == won.prize.name or renamed == won.prize.weapon)

    for weapon in filter(is_it, character.weapons.all()):
        won.carried = [[award.source, award.rule, award.label] for award in weapon.awards.all()]
        weapon.awards.update(weapon=None)
        weapon.delete()
    won.target = ""
    _changed(character)


def _take(won: StagePrize) -> None:
    prize, character = won.prize, won.slot.character if won.slot else None
    if prize.row:
        _take_modification(won)
    if character and prize.weapon:
        _take_weapon(won, character)
    if character and prize.ability:
        character.refresh_from_db()
        character.abilities = [one for one in character.abilities if one.of_class or prize.name != one.name]
        _changed(character, ability_data=character.ability_data)
    if character and (healed := won.healed):
        sources = {key: source for source, key in _earlier_sources(won.stage).items()}
        scar = unsaved_award(character, (), healed, sources.get(healed.source, ""))
        # A scar goes with its own stage, if that has been discarded since.
        if (scar.source or not healed.source) and not awards.already_has(character, scar):
            scar.save()
    won.given, won.healed_data = False, None
    won.save()


def take_back(stage: Stage) -> None:
    """Modifications go last, so that a weapon which is a prize too remembers those that it had."""
    for won in sorted(stage.prizes.filter(given=True), key=lambda won: won.prize.row is not None):
        _take(won)
