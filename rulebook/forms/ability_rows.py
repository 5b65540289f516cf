"""All of a sheet's abilities: as rows of its editor, or as they come from a file or the API."""

from collections.abc import Sequence

from django.http import QueryDict
from django.utils.translation import gettext as _
from django.utils.translation import pgettext
from msgspec.structs import replace

from common.forms.rows import kept, rows_of, too_many
from common.validation import InvalidRecord, at_most, cleaned
from engine.card_meaning import ability_as_played
from engine.data.abilities import MOST_ABILITIES, Ability
from rulebook.forms.abilities import POSTED_TO_A_ROW, AbilityForm, ability_answers, idle_problem
from rulebook.forms.ability_presets import presets
from rulebook.forms.effects import check_effects, overlap_problem

_PREFIX = "abilities"


class AbilityRows:
    """For `rulebook/_abilities_form.html`. Data with no such rows, as the API's, keeps the stored ones."""

    presets = staticmethod(presets)

    def __init__(
        self,
        data: QueryDict | None,
        stored: Sequence[Ability],
        *,
        with_class: bool,
        most: int = MOST_ABILITIES,
    ) -> None:
        self._stored = tuple(stored)
        posted = data if data and f"{_PREFIX}-TOTAL_FORMS" in data else None
        shown = () if posted else map(ability_as_played, stored)
        self.rows = rows_of(AbilityForm, most=most, most_posted=POSTED_TO_A_ROW * MOST_ABILITIES)(
            posted,
            prefix=_PREFIX,
            initial=[ability_answers(ability) | {"ability": ability} for ability in shown],
            form_kwargs={"with_class": with_class},
            error_messages=too_many(_("A sheet has room for %(num)d abilities at most.")),
        )

    def is_valid(self) -> bool:
        return not self.rows.is_bound or self.rows.is_valid()

    def wanted(self) -> tuple[Ability, ...]:
        if not self.rows.is_bound:
            return self._stored
        return tuple(row.cleaned_data["ability"] for row in kept(self.rows))


def _clean_ability(bearer: str, ability: Ability) -> Ability:
    thing = f"{bearer} · {ability.name}"
    check_effects(thing, ability.effects)
    given = {name: value for name in ("text", "keyword") if (value := getattr(ability, name))}
    return replace(ability, **cleaned(AbilityForm, thing, name=ability.name, **given))


def clean_abilities(bearer: str, abilities: Sequence[Ability], *, own_class: bool) -> tuple[Ability, ...]:
    """The abilities, checked against the bounds that the editor adds to the engine's own."""
    at_most(MOST_ABILITIES, len(abilities), bearer, pgettext("sheet", "Abilities"))
    if sum(ability.of_class for ability in abilities) != own_class:
        problem = _("A class of your own has exactly one ability, and no other sheet has a class’s ability.")
        raise InvalidRecord(bearer, pgettext("sheet", "Abilities"), problem)
    return tuple(_clean_ability(bearer, ability) for ability in abilities)


def check_savable(bearer: str, ability: Ability) -> None:
    """Refuses effects that are harmless in play, but that the editor would not save."""
    if problem := idle_problem(ability) or overlap_problem(ability.effects):
        raise InvalidRecord(f"{bearer} · {ability.name}", _("Effects"), problem)
