"""One scene in its editor: when, and then what."""

from collections.abc import Iterable, Mapping
from typing import Any, TypeVar

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from common.forms.fields import NameField, NumberField, ProseField, RevisionField
from common.forms.rows import BranchingForm
from common.owned import Reusable
from engine.data.goals import LAST_ROUND
from engine.data.scenes import ABOUT_A_GOAL, ABOUT_AN_ENEMY, Audience, When
from engine.data.stats import BOUNDS, Stat
from engine.planning import MOST_ENEMIES
from missions.models import MOST_MARKERS, PRIMARY
from missions.pictures.fields import KeptPictureField
from missions.scenes.models import HANDOUT_LENGTH, Deed, Scene
from missions.scenes.offered import Offered

T = TypeVar("T", bound=Reusable)
Kind = Deed.Kind

BATTLE_BEGINS = "battle_begins"
_ANY_SECONDARY = "any"
_WHENS = {
    BATTLE_BEGINS: _("The battle begins"),
    When.ROUND_BEGINS: _("A round begins"),
    When.ROUND_ENDS: _("A round ends"),
    When.ACTIVATED: _("An objective is activated"),
    When.OPENED: _("A crate is opened"),
    When.REVEALED: _("An enemy’s values are revealed"),
    When.WOUNDED: _("An enemy is badly wounded"),
    When.DIES: _("An enemy falls"),
    When.NO_ENEMY: _("No enemy is left"),
    When.CHARACTER_DIES: _("A character falls"),
    When.GOAL_DONE: _("A goal is achieved"),
    When.GOAL_FAILED: _("A goal is failed"),
    When.AFTER: _("Another scene has fired"),
    When.MASTER: _("I fire it myself"),
}
_KINDS = {
    Kind.SHOW: _("Show a text or a picture"),
    Kind.TRANSFORM: _("Turn an enemy into another"),
    Kind.BRING: _("Bring more enemies"),
    Kind.AMBUSH: _("Reveal lurkers"),
    Kind.PLAY: _("Play a card"),
    Kind.ADD_GOAL: _("Add a goal"),
    Kind.SET_MARK: _("Note a fact of the story"),
    Kind.FINISH: _("End the battle"),
}
_AUDIENCES = {
    Audience.EVERYONE: _("Everybody, on the TV too"),
    Audience.CAUSE: _("The player who set it off"),
    Audience.CHOSEN: _("One player, whom I pick then"),
    Audience.MASTER: _("Only me"),
}
# The field that holds a cue's `number`.
_NUMBERS: Mapping[str, str] = {
    When.ACTIVATED: "marker",
    When.OPENED: "marker",
    When.WOUNDED: "wounds",
    When.AFTER: "delay",
}


def _either(label: Any, yes: Any, no: Any, *, initial: bool) -> forms.Field:
    choices = {"True": yes, "False": no}
    return forms.TypedChoiceField(label=label, choices=choices, coerce="True".__eq__, initial=initial)


def _choices(things: Iterable[Reusable], blank: str = "") -> dict[str, str]:
    return {"": blank or gettext("Choose…")} | {str(thing.pk): thing.name for thing in things}


def _picked(things: Iterable[T], pk: str | None) -> T | None:
    return next((thing for thing in things if str(thing.pk) == pk), None)


class SceneForm(BranchingForm):
    revision = RevisionField()
    name = NameField(label=_("The scene’s name"), help_text=_("Only masters see it."))
    when = forms.ChoiceField(label=_("When"))
    round = NumberField(1, LAST_ROUND, label=_("Which round?"))
    every = NumberField(1, LAST_ROUND, label=_("Again every how many rounds?"), blank=0, hint=_("never"))
    marker = NumberField(1, MOST_MARKERS, label=_("Which number?"), blank=0, hint=_("any"))
    enemy = forms.ChoiceField(label=_("Which enemy?"))
    wounds = NumberField(*BOUNDS[Stat.WOUNDS], label=_("Down to how many wounds?"), blank=0, hint=_("half"))
    goal = forms.ChoiceField(label=_("Which goal?"))
    after = forms.ChoiceField(label=_("Which scene?"))
    delay = NumberField(1, LAST_ROUND, label=_("How many rounds later?"), blank=0, hint=_("at once"))
    mark = NameField(
        label=_("A fact of the story"),
        required=False,
        help_text=_("One that a scene notes, in this mission or an earlier one, such as “The pilot lives”."),
    )
    unmarked = _either(
        _("The scene fires"), _("Only if it does not hold"), _("Only if it holds"), initial=False
    )

    asked_when = {
        **{name: ("when", Scene.READ_BY[name]) for name in ("round", "every", "after")},
        **{
            name: ("when", [when for when in _NUMBERS if _NUMBERS[when] == name])
            for name in _NUMBERS.values()
        },
        "enemy": ("when", ABOUT_AN_ENEMY),
        "goal": ("when", ABOUT_A_GOAL),
    }

    def __init__(self, *args: Any, offered: Offered, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._offered = offered
        mission, others = offered.mission, offered.other_scenes
        needs: Mapping[str, object] = {
            When.ACTIVATED: mission.objectives,
            When.OPENED: mission.crates,
            When.AFTER: others,
        }
        self.offer("when", {when: words for when, words in _WHENS.items() if needs.get(when, True)})
        self.offer("enemy", _choices(offered.fielded))
        goals = {str(goal.pk): goal.name for goal in offered.added_goals}
        self.offer("goal", {PRIMARY: mission.primary, _ANY_SECONDARY: gettext("Any secondary"), **goals})
        self.offer("after", others)
        self.fields["mark"].widget.attrs["list"] = "marks"

    def cue(self) -> list[forms.BoundField]:
        return [field for field in self if field.name == "when" or field.name in self.asked_when]

    @staticmethod
    def answers_for(scene: Scene) -> dict[str, Any]:
        opens = (scene.when, scene.round, scene.every) == (When.ROUND_BEGINS, 1, 0)
        answers = {
            name: getattr(scene, name) for name in ("name", "round", "every", "after", "mark", "unmarked")
        }
        return answers | {
            "when": BATTLE_BEGINS if opens else scene.when,
            "enemy": scene.enemy_id,
            "goal": _ANY_SECONDARY if scene.any_secondary else scene.secondary_id or PRIMARY,
            **({_NUMBERS[scene.when]: scene.number} if scene.when in _NUMBERS else {}),
        }

    def scene(self, key: str) -> Scene:
        answers = self.cleaned_data
        when = When.ROUND_BEGINS if answers["when"] == BATTLE_BEGINS else answers["when"]
        plain = ("name", "round", "every", "after", "mark", "unmarked")
        return Scene(
            key=key,
            when=when,
            number=answers.get(_NUMBERS.get(when, ""), 0),
            enemy=_picked(self._offered.fielded, answers.get("enemy")),
            secondary=_picked(self._offered.added_goals, answers.get("goal")),
            any_secondary=answers.get("goal") == _ANY_SECONDARY,
            **{name: answers[name] for name in plain if name in answers},
        )


class DeedForm(BranchingForm):
    kind = forms.ChoiceField(label=_("Then"))
    to = forms.ChoiceField(label=_("To whom?"), choices=_AUDIENCES)
    title = NameField(label=_("Title"))
    text = ProseField(
        label=_("Text"), max_length=HANDOUT_LENGTH, rows=4, help_text=_("Write *italic* or **bold**.")
    )
    picture: forms.Field = KeptPictureField(None)
    card = forms.ChoiceField(label=_("Which card?"))
    changed = forms.ChoiceField(label=_("Which enemy?"))
    into = forms.ChoiceField(label=_("Into what?"))
    afresh = _either(_("Its wounds"), _("Start afresh"), _("Keep the damage"), initial=True)
    brought = forms.ChoiceField(label=_("Which enemies?"))
    count = NumberField(1, MOST_ENEMIES, label=_("Units"), initial=1)
    reinforcements = forms.ChoiceField(label=_("Which enemies does it bring?"))
    lurker = forms.ChoiceField(label=_("Which lurkers?"))
    secondary = forms.ChoiceField(label=_("Which secondary?"))
    mark = NameField(label=_("The fact"))
    on = _either(_("From now on"), _("It holds"), _("It no longer holds"), initial=True)
    won = _either(_("How?"), _("In victory"), _("As it stands"), initial=False)

    # The field that holds a deed's `profile`.
    _PROFILES: Mapping[str, str] = {
        Kind.TRANSFORM: "changed",
        Kind.BRING: "brought",
        Kind.PLAY: "reinforcements",
        Kind.AMBUSH: "lurker",
    }
    optional = ("text", "picture", "lurker")

    def __init__(self, *args: Any, offered: Offered, sender: User | None, **kwargs: Any) -> None:
        self._offered = offered
        read = {name: kinds for name, kinds in Deed.READ_BY.items() if name != "profile"}
        read |= {name: [kind] for kind, name in self._PROFILES.items()}
        bringing = [str(card.pk) for card in offered.cards if card.to_engine().reinforces]
        self.asked_when = {name: ("kind", kinds) for name, kinds in read.items()} | {
            "reinforcements": ("card", bringing)
        }
        super().__init__(*args, **kwargs)
        picture = KeptPictureField(sender, self.initial.get("picture", ""))
        picture.widget.attrs |= self.fields["picture"].widget.attrs
        self.fields["picture"] = picture
        needs: Mapping[str, object] = {
            Kind.PLAY: offered.cards,
            Kind.AMBUSH: offered.lurkers,
            Kind.ADD_GOAL: offered.secondaries,
        }
        self.offer("kind", {kind: words for kind, words in _KINDS.items() if needs.get(kind, True)})
        self.offer("card", _choices(offered.cards))
        self.offer("changed", _choices(offered.fielded))
        self.offer("lurker", _choices(offered.lurkers, gettext("All of them")))
        self.offer("secondary", _choices(offered.secondaries))
        for name in ("into", "brought", "reinforcements"):
            self.offer(name, _choices(offered.profiles))
        self.fields["mark"].widget.attrs["list"] = "marks"

    def has_changed(self) -> bool:
        """A row that is left blank is asked about, since it would otherwise vanish unsaid."""
        return True

    @classmethod
    def answers_for(cls, deed: Deed) -> dict[str, Any]:
        answers = {name: deed.serializable_value(name) for name in ("kind", *Deed.READ_BY)}
        return answers | {cls._PROFILES.get(deed.kind, "profile"): answers["profile"]}

    def deed(self) -> Deed:
        answers, offered = self.cleaned_data, self._offered
        plain = ("kind", "to", "title", "text", "picture", "count", "afresh", "mark", "on", "won")
        return Deed(
            card=_picked(offered.cards, answers.get("card")),
            profile=_picked(offered.profiles, answers.get(self._PROFILES.get(answers["kind"], ""))),
            into=_picked(offered.profiles, answers.get("into")),
            secondary=_picked(offered.secondaries, answers.get("secondary")),
            **{name: answers[name] for name in plain if name in answers},
        )
