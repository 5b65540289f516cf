import pytest
from django.core.exceptions import ValidationError

from common.forms.fields import InchesField


@pytest.mark.parametrize(("text", "inches"), [("60 cm", 24), ("7,5cm", 3), ("60", 60)])
def test_a_field_of_inches_takes_centimetres(text, inches):
    assert InchesField(1, 60).clean(text) == inches


def test_and_holds_them_to_its_bounds():
    with pytest.raises(ValidationError):
        InchesField(1, 60).clean("200 cm")
