"""The keywords of translated rosters that the rules act on, in the English that the rules read."""

import re

from common.search import fold

_KEYWORDS = {
    "Aircraft": "aeronave, aerodyne, flugzeug",
    "Beast": "bete, bestie",
    "Character": "personaje, personnage, charaktermodell",
    "Fly": "volar, vuela, vol, fliegen",
    "Fortification": "fortificacion, befestigung",
    "Infantry": "infanteria, infanterie",
    "Monster": "monstruo, monstre",
    "Mounted": "montado, montada, monte, beritten",
    "Psyker": "psiquico, psioniker",
    "Swarm": "enjambre, nuee, schwarm",
    "Transport": "transporte",
    "Vehicle": "vehiculo, vehicule, fahrzeug",
    "Walker": "bipode, marcheur, laufer",
}
_ABILITIES = {
    "blast": "area, deflagration, explosiv",
    "devastating wounds": "heridas devastadoras, blessures devastatrices, verheerende verwundungen",
    "hazardous": "de riesgo, a risque, riskant",
    "heavy": "pesada, lourd, lourde, schwer",
    "ignores cover": "ignora cobertura, ignore le couvert, ignoriert deckung",
    "lance": "lanza, lanze",
    "lethal hits": "impactos letales, touches fatales, todliche treffer",
    "melta": "fusion, melter",
    "pistol": "pistolet, pistole",
    "rapid fire": "fuego rapido, tir rapide, schnellfeuer",
    "sustained hits": "impactos sostenidos, golpes sostenidos, touches soutenues, trefferhagel",
    "torrent": "rafaga, schwall",
    "twin-linked": "acoplada, acoplado, jumele, synchronisiert",
}


def _by_word(table: dict[str, str]) -> dict[str, str]:
    return {word: english for english, words in table.items() for word in words.split(", ")}


_KEYWORD_OF, _ABILITY_OF = _by_word(_KEYWORDS), _by_word(_ABILITIES)


def keyword(text: str) -> str:
    return _KEYWORD_OF.get(fold(text[:80]), text)


def weapon_ability(text: str) -> str:
    if anti := re.fullmatch(r"anti[- ]?(\D+) ([2-6]\+?)", text):
        targets = "/".join(map(keyword, anti[1].split("/"))).lower()
        return text if targets == anti[1] else f"anti-{targets} {anti[2]}"
    name, _space, amount = text.rpartition(" ") if text[-1:].isdigit() else (text, "", "")
    english = _ABILITY_OF.get(fold(name[:80]))
    return f"{english} {amount}".strip() if english else text
