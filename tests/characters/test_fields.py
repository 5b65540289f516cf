import pytest
from django.core.exceptions import ValidationError
from django.utils import translation

from characters.fields import stat_field
from characters.templatetags.characters import EXAMPLES
from engine.data.dice import ONE, Dice
from engine.data.stats import Stat
from engine.rules.weapon_abilities import read_ability
from engine.views.units import tag
from rulebook.names import tag_name


@pytest.mark.rule("SHEET-1", "SHEET-2", "SHEET-3")
@pytest.mark.parametrize(
    ("stat", "spellings", "value"),
    [
        (Stat.MELEE_SKILL, ["3", "3+", " 3 + "], 3),
        (Stat.MOVE, ["6", '6"', "6”", "6''", "6’’", "6 ″"], 6),
        (Stat.DAMAGE, ["d6 + 1", "1D6+1"], Dice(1, 6, 1)),
        (Stat.ATTACKS, ["", " ", "1"], ONE),
        (Stat.AP, ["2", "+2", "-2"], 2),
        (Stat.RANGE, ["", "0", "Mischia", "melee"], 0),
        (Stat.INVULNERABLE, ["", "-", "7+"], 7),
    ],
)
def test_values_are_read_as_people_write_them(stat, spellings, value):
    assert [stat_field(stat).clean(text) for text in spellings] == [value] * len(spellings)


@pytest.mark.parametrize(
    ("stat", "text", "message"),
    [
        (Stat.MELEE_SKILL, "9+", "from 2+ to 6+"),
        (Stat.WOUNDS, "0", "from 1 to 99"),
        (Stat.WOUNDS, "", "required"),
        (Stat.WOUNDS, "9" * 5000, "from 1 to 99"),
        (Stat.MOVE, "6.5", "whole number of inches"),
        (Stat.AP, "-7", "from 0 to 6"),
        (Stat.DAMAGE, "lots", "D6+1"),
        (Stat.DAMAGE, "D6-1", "from 1 to 40"),
        (Stat.ATTACKS, "7D6", "from 1 to 40"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_bad_value_says_what_is_wanted(stat, text, message):
    with pytest.raises(ValidationError) as refusal:
        stat_field(stat).clean(text)
    assert message in refusal.value.messages[0]


@pytest.mark.parametrize("language", ["it", "en"])
def test_an_ability_can_be_typed_as_the_pages_show_it(language):
    with translation.override(language):
        assert tuple(read_ability(tag_name(tag(example))) for example in EXAMPLES) == EXAMPLES
