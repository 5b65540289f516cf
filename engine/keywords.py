"""Keywords as people type them: in any case and, for the common ones, in either language and number."""

import re
from collections.abc import Collection, Iterable
from functools import lru_cache

_COMMON = (
    "aircraft, aircrafts, velivolo, velivoli, aereo, aerei",
    "battleline, battle line, linea di battaglia",
    "beast, beasts, bestia, bestie",
    "brawler, brawlers, lottatore, lottatori",
    "character, characters, personaggio, personaggi",
    "daemon, daemons, demon, demons, demone, demoni",
    "fly, flying, flyer, flyers, volo, volante, volanti",
    "fortification, fortifications, fortificazione, fortificazioni",
    "infantry, infantries, fanteria, fanterie, fante, fanti",
    "machine, machines, macchina, macchine",
    "marksman, marksmen, tiratore, tiratori",
    "monster, monsters, mostro, mostri",
    "mounted, cavalry, cavalleria, montato, montati",
    "psyker, psykers, psionic, psionics, psionico, psionica, psionici, psioniche",
    "swarm, swarms, sciame, sciami",
    "titanic, titanico, titanica, titanici",
    "transport, transports, trasporto, trasporti",
    "undead, non morto, non morti",
    "vehicle, vehicles, veicolo, veicoli",
    "walker, walkers, camminatore, camminatori",
)
_MEANINGS = {word: line.partition(",")[0] for line in _COMMON for word in line.split(", ")}


def plain_words(text: str) -> str:
    return " ".join(re.sub(r"[-_‐‑–]", " ", text).split())


@lru_cache(maxsize=1024)
def meaning(keyword: str) -> str:
    """A form of a keyword that is the same for all the ways of writing it."""
    words = plain_words(keyword).casefold()
    return _MEANINGS.get(words, words)


def is_among(keyword: str, keywords: Iterable[str]) -> bool:
    return meaning(keyword) in map(meaning, keywords)


def named_in(condition: str) -> tuple[list[str], bool]:
    """The keywords of a list such as `non-monster/vehicle`, and whether it means the opposite."""
    words = [plain_words(word) for word in condition.split("/")]
    opposite = words[0].casefold().startswith("non ") and words[0].casefold() not in _MEANINGS
    return [words[0][4:] if opposite else words[0], *words[1:]], opposite


def satisfies(keywords: Collection[str], condition: str) -> bool:
    named, opposite = named_in(condition)
    return is_among(condition, keywords) or any(is_among(word, keywords) for word in named) != opposite
