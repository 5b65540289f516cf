"""The editor's ready-made abilities, known by their names or by the words that say what they do."""

from functools import cache

from django.conf import settings
from django.utils import translation
from msgspec.structs import replace

from engine.data.abilities import Ability
from engine.names import folded
from rulebook.abilities import describe_ability
from rulebook.forms.ability_presets import ready_made_abilities


def what_it_does(ability: Ability) -> str:
    return " · ".join(describe_ability(ability))


@cache
def _in_every_language() -> tuple[dict[str, Ability], dict[str, Ability]]:
    """By name, and by what each does."""
    by_name, by_text = {}, {}
    for language, _title in settings.LANGUAGES:
        with translation.override(language):
            for ability in ready_made_abilities():
                by_name[folded(ability.name)] = by_text[folded(what_it_does(ability))] = ability
    return by_name, by_text


def named(name: str) -> Ability | None:
    return _in_every_language()[0].get(folded(name.rstrip(".: ")))


def described(name: str, text: str) -> Ability | None:
    """The one that does just what the text says, under this name."""
    ability = _in_every_language()[1].get(folded(text))
    return ability and replace(ability, name=name)
