from collections import Counter

import pytest
from django.utils import translation

from characters.models import Character
from characters.services.sheets import save_character
from characters.starter import templates

pytestmark = pytest.mark.django_db


def test_each_class_has_two_templates():
    classes = Counter(template.class_id for template in templates())
    assert classes == dict.fromkeys(("tank", "sniper", "berserker", "commando", "medic", "scout"), 2)


def test_building_saves_nothing(owner):
    character, weapons = templates()[0].build(owner)
    assert (character.owner, character.pk, weapons[0].pk) == (owner, None, None)
    assert not Character.objects.exists()


def test_a_template_plays_the_same_in_both_languages(owner):
    sheets = {}
    for language in ("it", "en"):
        with translation.override(language):
            sheets[language] = [save_character(*one.build(owner)).to_engine("pg") for one in templates()]
    for italian, english in zip(sheets["it"], sheets["en"], strict=True):
        assert italian.name != english.name
        assert italian.stats == english.stats
        assert [[held.rule for held in weapon.rules] for weapon in italian.weapons] == [
            [held.rule for held in weapon.rules] for weapon in english.weapons
        ]
