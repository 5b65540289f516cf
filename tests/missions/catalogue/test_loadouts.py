import pytest

from missions.catalogue.datasheets import Datasheet, Profile, WeaponLine
from missions.catalogue.loadouts import Loadout

WEAPONS = [
    "Carbine",
    "Twin carbine",
    "’Ook – jab",
    "’Ook – swing",
    "Net and trident",
    "Flare-caster",
    "Harpoons",
]


def loadout(prose="", composition=("1 Bosun", "4-9 Dock Hands"), profiles=("Dock Crew",)):
    profiles = [Profile(name=name, wounds=str(wounds)) for wounds, name in enumerate(profiles, start=1)]
    weapons = [WeaponLine(name=name) for name in WEAPONS]
    return Loadout(Datasheet("Dock Crew", "", prose, list(composition), profiles, weapons))


def carried(read):
    return [
        (kind.size, {read.wargear[place].name: each for place, each in kind.starts_with.items()})
        for kind in read.kinds
    ]


@pytest.mark.parametrize(
    ("items", "expected"),
    [
        ("carbine; 2 twin carbines.", {"Carbine": 1, "Twin carbine": 2}),
        ("twin carbine", {"Twin carbine": 1}),
        ("'ook; net and trident..", {"’Ook": 1, "Net and trident": 1}),
        ("carbine, harpoon and 3 flare casters.", {"Carbine": 1, "Harpoons": 1, "Flare-caster": 3}),
        ("flair caster; dock harpoons.", {"Flare-caster": 1, "Harpoons": 1}),
        ("nothing.", {}),
    ],
)
def test_the_prose_names_weapons_in_its_own_way(items, expected):
    read = loadout(f"<b>Every model is equipped with:</b> {items}")
    assert (carried(read), read.unmatched) == ([(5, expected)], [])


@pytest.mark.parametrize(
    ("prose", "expected"),
    [
        (
            "The Bosun is equipped with: harpoons. Each Hand is equipped with: carbine.",
            [(1, {"Harpoons": 1}), (4, {"Carbine": 1})],
        ),
        ("The Bosun and every Dock Hand are equipped with: carbine.", [(5, {"Carbine": 1})]),
        (
            "1 Dock Hand is equipped with: harpoons.<br>Every other model is equipped with: carbine.",
            [(4, {"Carbine": 1}), (1, {"Harpoons": 1})],
        ),
    ],
)
def test_each_kind_has_its_own_weapons(prose, expected):
    assert carried(loadout(prose)) == expected


def test_words_that_match_nothing_tick_nothing_and_are_kept():
    read = loadout("Every model is equipped with: carbine; oilskin. The Admiral is equipped with: harpoons.")
    assert (carried(read), read.unmatched) == ([(5, {"Carbine": 1})], ["oilskin", "The Admiral"])


@pytest.mark.parametrize(
    ("composition", "profiles", "expected"),
    [
        (["0‑1 Bosun", "5-10 Hands"], ["HAND", "BOSUN"], [(0, 1, "2"), (5, 10, "1")]),
        (["1 Bosun and 4 Hands", "OR", "2 Bosuns and 8 Hands"], ["", "Bosun"], [(1, 2, "2"), (4, 8, "1")]),
        (["1 Pier (2 posts and 3 planks)", "It has 5 models at most."], ["Jetty"], [(1, 1, "1")]),
        (["1 Bosun"], ["Bosun", "Gull"], [(1, 1, "1"), (0, None, "2")]),
        (["1 Bosun"], ["Crab", "Gull"], [(1, 1, None), (0, None, "1"), (0, None, "2")]),
        ([], ["Crab"], [(None, None, "1")]),
        (["2 Crabs"], [], [(2, 2, None)]),
    ],
)
def test_a_kind_has_only_the_size_and_profile_that_the_datasheet_gives(composition, profiles, expected):
    kinds = loadout("", composition, profiles).kinds
    assert [(kind.size, kind.most, kind.profile and kind.profile.wounds) for kind in kinds] == expected
