from django import forms
from django.utils.translation import gettext_lazy as _

from battles.dice import new_seed
from battles.forecasts.services import MOST_GAMES, MOST_SEED, USUAL_GAMES
from common.forms.fields import NumberField


def any_seed() -> int:
    return new_seed(MOST_SEED)


class ForecastForm(forms.Form):
    games = NumberField(
        1,
        MOST_GAMES,
        label=_("Games"),
        initial=USUAL_GAMES,
        help_text=_("At most 10,000. More games narrow the interval."),
    )
    seed = NumberField(
        0,
        MOST_SEED,
        label=_("Seed"),
        required=False,
        help_text=_("The same seed gives the same result. Leave it blank for new dice."),
    )

    def clean_seed(self) -> int:
        seed: int | None = self.cleaned_data["seed"]
        return any_seed() if seed is None else seed
