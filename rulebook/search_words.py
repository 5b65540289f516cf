"""The other words by which the rules page's search finds a rule."""

from collections import defaultdict

from common.content import read_content
from engine.core.hooks import RULES
from rulebook.names import rule_name, rule_text


def search_words() -> dict[str, str]:
    """By a rule's id: its synonyms, and what the playing screens call the things that it covers."""
    words = defaultdict[str, list[str]](list)
    for id_, synonyms in read_content("rulebook", "how_to_play")["synonyms"].items():
        words[id_].append(synonyms)
    for id_, rule in RULES.items():
        if rule_text(id_):
            words[rule.ref].append(rule_name(id_))
    return {id_: " ".join(found) for id_, found in words.items()}
