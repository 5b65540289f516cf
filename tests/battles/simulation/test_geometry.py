import pytest

from battles.simulation.manoeuvres import follow
from battles.simulation.paths import NO_WAY
from engine.data.prompts import Ask, Instruction, Manoeuvre
from tests.battles.simulation.scenes import Picture, setup
from tests.engine.table import pg


def test_a_building_blocks_sight_both_ways_and_a_barricade_does_not():
    picture = Picture("""
        ....#....
        a...#...b
        ....#....
        .........
        c...|...d
    """)

    assert not picture.sees("a", "b")
    assert not picture.sees("b", "a")
    assert picture.sees("c", "d")


def test_from_a_roof_one_sees_over_a_low_building_but_not_a_tall_one():
    picture = Picture("""
        A...=...b
        .........
        .........
        C...#...d
    """)

    assert picture.sees("A", "b")
    assert picture.sees("b", "A")
    assert not picture.sees("C", "d")


@pytest.mark.rule("ATK-6")
def test_a_barricade_hides_only_those_close_behind_it():
    picture = Picture("""
        ......|....c
        a.....|b...e
        ......|.....
        ............
        .......d....
    """)

    assert picture.hides("b", "a")
    assert not picture.hides("b", "d")
    assert not picture.hides("e", "a")
    assert not picture.hides("a", "b")


def test_a_crater_and_a_higher_roof_hide_from_every_side():
    picture = Picture("a.....O.....b.....C")

    assert picture.hides("O", "a")
    assert picture.hides("O", "b")
    assert picture.hides("C", "b")
    assert not picture.hides("b", "C")


def test_a_range_runs_from_base_to_base_and_counts_height():
    picture = Picture("a.....b.....C")

    assert picture.terrain.gap(picture["a"], picture["b"]) == 5
    assert picture.terrain.gap(picture["a"], picture["C"]) == 12


def test_a_walk_goes_round_a_building():
    picture = Picture("""
        .........
        ....#....
        ....#....
        a...#...b
        ....#....
        ....#....
    """)
    a, b = picture["a"], picture["b"]

    assert 10 <= picture.paths.walks(a)[b] < 12.5
    assert not picture.paths.reachable(a, 9)[b]
    assert len(picture.paths.route(a, b)) > 2


def test_a_roof_is_climbed_only_from_beside_it_and_a_closed_yard_is_out_of_reach():
    picture = Picture("""
        .....#####
        a...bC...#
        .....#.d.#
        .....#...#
        .....#####
    """)
    paths, roof = picture.paths, picture["C"]

    assert not paths.reachable(picture["a"], 6, climbing=True)[roof]
    assert not paths.reachable(picture["b"], 6)[roof]
    assert paths.reachable(picture["b"], 6, climbing=True)[roof]
    assert paths.walks(picture["a"])[picture["d"]] > NO_WAY


@pytest.mark.rule("ENG-4")
def test_rubble_parts_two_fighters_and_a_charge_goes_round_it_if_it_can():
    picture = Picture("""
        .......
        a...b:c
        .......
    """)
    table = picture.table(setup(), ada="a", e1="c")
    landing, inches = table.landing("ada", "e1")

    assert picture.terrain.rough_between(picture["b"], picture["c"])
    assert not picture.terrain.rough_between(landing, picture["c"])
    assert inches > 4


@pytest.mark.rule("ENG-2")
def test_a_walk_names_those_that_it_passes_in_order():
    picture = Picture("""
        ........y...
        a..........b
        ....x.......
        ............
        ......z.....
    """)
    table = picture.table(setup(count=3), ada="a", e1="y", e2="x", e3="z")

    assert list(table.passes("ada", picture["b"], ["e1", "e2", "e3"])) == ["e2", "e1"]


@pytest.mark.rule("SKIRM-7")
def test_sight_finds_the_nearest_that_is_seen_in_the_first_rank_that_has_one():
    picture = Picture("""
        ...#.a.......
        x..#.........
        .............
        .......b...c.
        .d...........
    """)
    party = [pg(key) for key in "abcd"]
    table = picture.table(setup(party=party), e1="x", a="a", b="b", c="c", d="d")

    def found(within, *ranks):
        return follow(table, Instruction("e1", (), Manoeuvre.STAY, ask=Ask.SIGHT, within=within, ranks=ranks))

    picture_sees = [key for key in "abcd" if table.sees("e1", key)]
    assert picture_sees == ["b", "d"]
    assert found(24, ("a",), ("c", "b"), ("d",)) == ("b",)
    assert found(4, ("a",), ("c", "b"), ("d",)) == ("d",)
    assert found(1, ("a", "b", "c", "d")) == ()


@pytest.mark.rule("SKIRM-5", "TURN-3")
def test_closing_in_stops_short_of_engagement():
    picture = Picture("x....a")
    table = picture.table(setup(), e1="x", ada="a")
    told = Instruction("e1", (), Manoeuvre.CLOSE_IN, 6, ask=Ask.REACH, within=6, ranks=(("ada",),))

    assert follow(table, told) == ("ada",)
    assert 1 < table.gap("e1", "ada") < 2
