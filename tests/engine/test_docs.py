import json
import re
from pathlib import Path

from drappello.odds.cases import read_cases
from drappello.odds.duel import odds_of

PAGE = (Path(__file__).parents[2] / "docs/developing/engine.md").read_text(encoding="utf-8")


def examples(language):
    return re.findall(rf"```{language}\n(.*?)```", PAGE, re.DOTALL)


def test_the_example_of_the_four_calls_runs():
    [example], names = examples("python"), {}
    exec(example, names)
    assert names["battle"].turn.unit == "ada"


def test_the_example_of_the_odds_gives_what_it_shows():
    attacks, results = examples("json")
    assert [odds_of(case) for case in read_cases(attacks.encode())] == json.loads(results)
