import pytest
from django.urls import reverse
from django.utils import translation

from battles.store import state_of
from engine.core.hooks import RULES, Family, Rule
from engine.core.modules import MODULES, Bearer, Module, Trait
from rulebook.families import families
from rulebook.modules import named, phrase
from skirmish.models import Fighter, Skirmish
from tests.stratagems.library import fields_of, submit

CLASH = "“Nearest model first” and “Wounds spread over the squad” replace the same rule."


def test_each_module_has_a_switch_with_its_words_and_a_link_to_its_rules(world, master):
    page, rules = master.get(world.url("settings")).text, master.get("/rules/").text
    assert sorted(id_ for family in families() for id_ in family.modules) == sorted(MODULES)
    for id_, module in MODULES.items():
        chapter = RULES[id_].ref.partition("-")[0]
        assert f'name="modules" value="{id_}"' in page
        assert f'href="/rules/#{chapter}"' in page
        assert rules.index('id="modules"') < rules.index(f'id="{chapter}"')
        with translation.override("en"):
            assert all(named(key) for key in (id_, *(trait.name for trait in module.traits)))
            choices = [
                f"{t.name}.{value}" for t in module.traits for value in t.values if isinstance(value, str)
            ]
            assert [key for key in choices if phrase(key) == key] == []
    assert rules.index('id="ATK"') < rules.index('id="modules"')


def test_modules_and_their_settings_are_saved_and_outlast_being_switched_off(world, master):
    url = world.url("settings")
    fields = fields_of(master.get(url).text)
    del fields["trait_debris_spares_characters"]
    master.post(
        url, fields | {"modules": ["buildings", "nearest_first"], "trait_casualties_beyond_range": "on"}
    )
    settings = (("casualties_beyond_range", 1), ("debris_spares_characters", 0))
    rules = world.fresh().house_rules
    assert (rules.modules, rules.settings) == (("nearest_first", "buildings"), settings)
    submit(master, url)
    assert world.fresh().house_rules == rules
    submit(master, url, {"modules": []})
    rules = world.fresh().house_rules
    assert (rules.modules, rules.settings) == ((), settings)


@pytest.mark.parametrize(
    ("modules", "message"), [(["nearest_first", "spread"], CLASH), (["chess"], "no module called “chess”")]
)
def test_a_bad_choice_is_refused_by_name_and_what_was_ticked_stays(world, master, modules, message):
    page = submit(master, world.url("settings"), {"modules": [*modules, "reserves"]}).text
    assert message in page
    assert "reserves" in fields_of(page)["modules"]
    assert world.fresh().house_rules.modules == ()


def test_a_battle_in_progress_keeps_its_modules(world, master):
    submit(master, world.url("settings"), {"modules": ["spread"]})
    world.start()
    submit(master, world.url("settings"), {"modules": ["open_assault"]})
    assert world.state.house_rules.modules == ("spread",)
    world.fight()
    world.close()
    world.start(2)
    assert world.state.house_rules.modules == ("open_assault",)


def test_a_new_module_needs_only_its_declaration(world, master, monkeypatch):
    monkeypatch.setitem(MODULES, "zealots", Module("zealots", (Trait("zeal", Bearer.UNIT, range(4), 1),)))
    monkeypatch.setitem(RULES, "zealots", Rule("zealots", "ZEAL-1", Family.MODULE, module="zealots"))
    assert "Other modules" in master.get(world.url("settings")).text
    submit(master, world.url("settings"), {"modules": ["zealots"]})
    submit(master, world.url("edit_character", 1), {"trait_zeal": "3"})
    assert "zeal: 3" in master.get(world.url("character", 1)).text


def test_a_skirmish_has_the_same_switches_and_its_squads_the_same_values(master):
    index, new_squad = reverse("skirmish:index"), reverse("skirmish:new_squad")

    def draw(modules, **more):
        choices = {"squad": "own", "difficulty": "easy", "size": "30x22", "round_limit": 20}
        return master.post(index, choices | {"modules": modules, **more}, follow=True).text

    assert "trait_agility" not in master.get(new_squad).text
    submit(master, new_squad, {"squad-name": "Few", "name": "Ada", "class_id": "scout"})
    leader = Fighter.objects.get()
    own = f"own{leader.squad_id}"
    assert CLASH in draw(["nearest_first", "spread"], squad=own)
    assert "Modules in play: Running and flight." in draw(["open_movement"], squad=own)
    assert fields_of(master.get(index).text)["modules"] == ["open_movement"]

    submit(master, reverse("skirmish:edit_fighter", args=[leader.pk]), {"trait_agility": "5"})
    assert "Agility: 5" in draw(["open_movement"], squad=own)
    skirmish = Skirmish.objects.first()
    master.post(reverse("skirmish:start", args=[skirmish.pk]), {"seed": skirmish.seed})
    state = state_of(Skirmish.objects.first().battle)
    assert (state.house_rules.modules, state.units["leader"].traits) == (
        ("open_movement",),
        (("agility", 5),),
    )
