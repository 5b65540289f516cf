import io
import json
import random
from pathlib import Path

import pytest
from django.core.management import CommandError, call_command
from django.utils import translation

from tests.drappello.odds.enumeration import enumerate_odds

CASES_FILE = Path(__file__).with_name("cases.json")
CASES = json.loads(CASES_FILE.read_text())
PLAIN = CASES[0]


@pytest.fixture
def odds(tmp_path):
    def run(content, stderr=None):
        file, out = tmp_path / "attacks.json", io.StringIO()
        file.write_bytes(content if isinstance(content, bytes) else json.dumps(content).encode())
        with translation.override("en"):
            call_command("odds", str(file), stdout=out, stderr=stderr)
        return json.loads(out.getvalue())

    return run


def changed(part, **values):
    return PLAIN | {part: PLAIN[part] | values}


def random_case(rng):
    def some(*names):
        return [name for name in names if rng.random() < 0.3]

    def fighter():
        class_ = rng.choice([None, "tank", "sniper", "sniper", "medic"])
        return {"class": class_, "scars": some("battle_weary", "disgraced", "deep_scars", "crippled")}

    abilities = some("heavy", "lethal hits", "devastating wounds", "twin-linked", "lance", "ignores cover")
    abilities += some("rapid fire 1", "melta 2", f"sustained hits {rng.randint(1, 2)}", "blast", "hazardous")
    return {
        "attacker": fighter() | {"strength": rng.randint(1, 10), "skill": rng.randint(2, 6)},
        "weapon": {
            "type": rng.choice(["ranged", "ranged", "melee"]),
            "attacks": rng.choice(["1", "2", "3", "D3", "D2+1"]),
            "ap": rng.randint(0, 4),
            "damage": rng.choice(["1", "2", "D3", "D3+1", "2D2"]),
            "mods": some("balanced", "brutal", "piercing", "mastery", "heirloom", "precise"),
            "abilities": abilities + ["torrent"] * (rng.random() < 0.1),
        },
        "target": fighter()
        | {
            "toughness": rng.randint(1, 10),
            "save": rng.randint(2, 7),
            "invulnerable": rng.choice([None, None, 3, 5]),
            "wounds": rng.randint(1, 12),
        },
        "situation": some("elevated", "stationary", "half_range", "charged", "injured")
        + some("half_hidden", "smoke", "go_to_ground"),
    }


def test_the_command_gives_the_worked_cases_exactly_and_needs_no_database(make_server):
    printed = make_server().command("odds", str(CASES_FILE))
    assert json.loads(printed.stdout) == [case["expected"] for case in CASES]
    assert printed.stderr == ""


def test_random_attacks_match_an_enumeration_of_every_face(odds):
    rng = random.Random(1)
    cases = [random_case(rng) for _ in range(60)]
    assert odds(cases) == [enumerate_odds(case) for case in cases]


@pytest.mark.rule("SKIRM-4")
def test_an_injured_attacker_needs_one_more(odds):
    assert [result["hit"] for result in odds([PLAIN, PLAIN | {"situation": ["injured"]}])] == [3, 4]


def test_anti_needs_the_targets_keyword(odds):
    case = changed("weapon", abilities=["Anti-Beast 2+"])
    beast = case | {"target": case["target"] | {"keywords": ["beast"]}}
    assert [result["wound"] for result in odds([case, beast])] == [4, 2]


def test_more_dice_than_a_page_shows_are_still_worked_out(odds):
    [result] = odds([changed("weapon", attacks="40", abilities=["sustained hits 1"])])
    assert list(result["damage"]) == ["0", "1", "2", "3", "4", "5", "6"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_files_saved_on_windows_are_read(odds, encoding):
    assert odds(json.dumps([PLAIN]).encode(encoding)) == [PLAIN["expected"]]


def test_an_unknown_ability_is_named_and_changes_nothing(odds):
    stderr = io.StringIO()
    assert odds([changed("weapon", abilities=["letal hits"])], stderr) == [PLAIN["expected"]]
    assert "letal hits" in stderr.getvalue()


def test_an_empty_list_has_no_results(odds):
    assert odds([]) == []


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (b"", "not JSON"),
        (b"\xff[]", "not JSON"),
        (PLAIN, "expected a list"),
        ([PLAIN, {}], "attack 2: .*attacker"),
        ([changed("attacker", skill=9)], "skill must be from 2 to 6, not 9"),
        ([changed("attacker", sklil=3)], "sklil"),
        ([changed("attacker", **{"class": "bard"})], "“bard”, which is not one of: tank"),
        ([changed("target", wounds=0)], "wounds must be from 1 to 99"),
        ([changed("weapon", attacks="100D6")], "from 1 to 40, not “100D6”"),
        ([changed("weapon", damage="lots")], "a number or dice"),
        ([changed("weapon", mods=["mastery", "mastery"])], "twice"),
        ([changed("weapon", abilities=["rapid fire lots"])], "must end in a number"),
        ([PLAIN | {"situation": ["foggy"]}], "foggy"),
    ],
)
def test_a_mistake_is_named(odds, content, words):
    with pytest.raises(CommandError, match=words):
        odds(content)


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(CommandError, match="absent"):
        call_command("odds", str(tmp_path / "absent.json"))
