from collections.abc import Mapping

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _
from msgspec.structs import replace

from accounts.models import User
from characters.models import Character
from characters.own import campaigns_by_character, characters_of
from common.forms.fields import NumberField
from engine.data.goals import LAST_ROUND
from engine.data.setup import HouseRules
from rulebook.forms.switches import Switches
from skirmish.data import Choices, Difficulty, Lineup, Size
from skirmish.words import DIFFICULTIES, SIZES

# The shortest battle that leaves a card to draw, however slow the leader.
FEWEST_ROUNDS = 6


class ChoicesForm(forms.Form):
    squad = forms.ChoiceField(label=_("Squad"), widget=forms.RadioSelect)
    leader = forms.ModelChoiceField(
        Character.objects.none(),
        label=_("Leader"),
        required=False,
        empty_label=_("The squad’s own"),
        help_text=_("One of your characters can lead instead. Nothing that happens here changes its sheet."),
    )
    difficulty = forms.ChoiceField(
        label=_("Difficulty"), choices=list(DIFFICULTIES.items()), widget=forms.RadioSelect
    )
    size = forms.ChoiceField(label=_("Board"), choices=list(SIZES.items()), widget=forms.RadioSelect)
    round_limit = NumberField(FEWEST_ROUNDS, LAST_ROUND, label=_("Rounds at most"))

    def __init__(
        self, data: QueryDict | None, lineups: Mapping[str, Lineup], last: Choices | None, owner: User
    ) -> None:
        """It starts from the `last` choices that this person made."""
        self.lineups = lineups
        usual = last or Choices(next(iter(lineups.values())))
        same = (key for key, lineup in lineups.items() if lineup.name == usual.lineup.name)
        initial = {
            "squad": next(same, next(iter(lineups))),
            "difficulty": usual.difficulty,
            "size": usual.size,
            "round_limit": usual.house_rules.round_limit,
        }
        super().__init__(data, initial=initial)
        self.switches = Switches(self, usual.house_rules)
        leader = self.fields["leader"]
        assert isinstance(leader, forms.ModelChoiceField)
        leader.queryset = self.characters = characters_of(owner)
        where = campaigns_by_character(owner)
        leader.label_from_instance = lambda one: " · ".join(filter(None, (one.name, where.get(one.pk))))  # type: ignore[method-assign,assignment]
        squad = self.fields["squad"]
        assert isinstance(squad, forms.ChoiceField)
        squad.choices = [(key, lineup.name) for key, lineup in lineups.items()]

    def house_rules(self) -> HouseRules:
        return self.switches.added_to(HouseRules(round_limit=self.cleaned_data["round_limit"]))

    def choices(self) -> Choices:
        answers = self.cleaned_data
        lineup = self.lineups[answers["squad"]]
        if character := answers["leader"]:
            lineup = replace(lineup, leader=character.to_engine(lineup.leader.key))
        return Choices(lineup, Difficulty(answers["difficulty"]), Size(answers["size"]), self.house_rules())
