import re

import pytest

from engine.data import commands as do
from engine.data.stats import SHEET_STATS
from tests.battles.evening import Evening
from tests.engine.table import pg

pytestmark = [pytest.mark.django_db, pytest.mark.rule("LEARN-3")]


def terms_on(page):
    return {term for terms in re.findall(r'data-terms="([^"]*)"', page) for term in terms.split()}


@pytest.mark.parametrize("language", ["it", "en"])
def test_every_value_on_the_phone_has_a_caption_and_a_meaning(client, language):
    evening = Evening(pg("ada", invulnerable=5, ignore_wounds=6))
    pages = [evening.page(evening.ada).text]
    assert len(re.findall(r'data-caption="\w', pages[0])) == len(SHEET_STATS)
    evening.play(do.Correct("revealed", 1, "e1"), do.Attack("ada", "gun", "e1"))
    pages.append(evening.page(evening.ada).text)
    evening.play(do.CallOff(), do.Charge("ada", "e1"))
    pages.append(evening.page(evening.ada).text)
    named = terms_on("".join(pages))
    assert named >= {*SHEET_STATS, "magazine", "ap", "hit", "wound", "charge", "half_hidden", "shelter"}
    assert named <= client.get("/rules/terms/", headers={"accept-language": language}).json().keys()
    numbers = re.findall(r'<\w+ [^>]*class="num\b[^"]*"[^>]*>', "".join(pages))
    assert [number for number in numbers if "data-terms" not in number] == []


def test_a_tactic_is_spent_only_from_inside_its_explanation(evening):
    tactics = re.search(
        r'<section[^>]* id="tactics".*?</section>', evening.page(evening.ada).text, re.DOTALL
    )[0]
    explanations = re.findall(r"<details.*?</details>", tactics, re.DOTALL)
    assert tactics.count('name="c"') == sum(one.count('name="c"') for one in explanations) > 0
    [smoke] = [one for one in explanations if "tactic-smoke" in one]
    assert "−1 to hit" in smoke
    assert "The whole squad has it once" in smoke


def test_its_explanation_follows_the_house_rule():
    evening = Evening(tactic_uses="character")
    assert "Each character has it once" in evening.page(evening.ada).text
