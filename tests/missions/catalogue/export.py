"""An invented export, in the shapes of Wahapedia's."""

from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

from django.core.files.uploadedfile import SimpleUploadedFile

from missions.catalogue.models import CatalogueEntry
from missions.catalogue.services import load_catalogue

EVERY = "<b>Every model is equipped with:</b>"
TABLES = {
    "Datasheets.csv": [
        "id|name|faction_id|legend|loadout",
        '000000001|Harbour Guard|HG|"Salt" is all they fear.|<b>The Bosun is equipped with:</b> '
        "flare pistol; boat hook. <br><br><b>Every Harbour Guard is equipped with:</b> carbine; boat hook.",
        "000000002|Dredger|HG||<b>This model is equipped with:</b> 4 repeaters; silt cannon; dredging claws.",
        "000000003|Tide Warden|HG||<b>This model is equipped with:</b> eel staff; pearl amulet.",
        "000000004|Net Crew|HG||<b>The Netter is equipped with:</b> net gun; gaff.<br><br>"
        "<b>Every Deckhand is equipped with:</b> carbine; gaff.",
        f"000000005|Tide Warden|RF||{EVERY} reed pike.",
        "000000006|Niccolò’s Wreck|RF||",
    ],
    "Datasheets_models.csv": [
        "datasheet_id|line|name|M|T|Sv|inv_sv|inv_sv_descr|W|Ld|OC",
        '000000001|1|HARBOUR GUARD|6"|3|5+|-||1|7+|2',
        '000000001|2|BOSUN|6"|4*|4+|-||2|7+|2',
        '000000002|1||8"|9|3+|5*|* Against ranged attacks only.|12|7+|3',
        '000000003|1|Tide Warden|5"|4|3+|4|You cannot re-roll this save.|5|6+|1',
        '000000004|1|Net Crew|6"|3|5+|-||1|7+|1',
        '000000005|1|Tide Warden|7"|3|7+|-||3|6+|1',
    ],
    "Datasheets_wargear.csv": [
        "datasheet_id|line|line_in_wargear|dice|name|description|range|type|A|BS_WS|S|AP|D",
        '000000001|1|1||Carbine|<a href="/r#a">rapid fire 1</a>, <a href="/r#b">Assault</a>'
        "|24|Ranged|1|4|3|-0|1",
        "000000001|2|1||Flare pistol|pistol|12|Ranged|1|4|3|0|1",
        "000000001|3|1||Rocket tube|blast|36|Ranged|D3|5|9|-2|D6",
        "000000001|4|1||Boat hook||Melee|Melee|1|4|3|0|1",
        "000000002|1|1||Repeater||18|Ranged|2|4|5|0|1",
        "000000002|2|1||Silt cannon – spray|torrent|12|Ranged|D6|N/A|4|0|1",
        "000000002|2|2||Silt cannon – slug||36|Ranged|1|4|10|-3|D6+1",
        "000000002|3|1||Anchor launcher||24|Ranged|1|4|8|-1|*",
        "000000002|4|1||Dredging claw||Melee|Melee|3|4|8|-2|2",
        "000000003|1|1||Eel staff||18|Ranged|3|2|5|-1|1",
        "000000003|2|1||Eel staff||Melee|Melee|4|3|5|-1|2",
        "000000004|1|1||Carbine||24|Ranged|1|4|3|0|1",
        "000000004|2|1||Net gun||12|Ranged|2|4|2|0|1",
        "000000004|3|1||Gaff||Melee|Melee|1|4|3|0|1",
        "000000005|1|1||Reed pike||Melee|Melee|2|3|4|0|1",
        "000000006||1||||||0|-|-|0|-",
    ],
    "Datasheets_unit_composition.csv": [
        "datasheet_id|line|description",
        "000000001|1|1 Bosun",
        "000000001|2|4-9 Harbour Guards",
        "000000002|1|1 Dredger",
        '000000003|1|1 Tide Warden – <span class="kwb">EPIC</span> <span class="kwb">HERO</span>',
        "000000004|1|1 Netter and 4 Deckhands",
        "000000004|2|OR",
        "000000004|3|2 Netters and 8 Deckhands",
        "000000005|1|1 Tide Warden",
    ],
    "Datasheets_keywords.csv": [
        "datasheet_id|keyword|model|is_faction_keyword",
        "000000001|Infantry|ALL MODELS|false",
        "000000001|Officer|BOSUN MODEL|false",
        "000000002|Vehicle||false",
        "000000003|Character||false",
        "000000004|Infantry||false",
    ],
    "Datasheets_abilities.csv": [
        "datasheet_id|line|ability_id|model|name|description|type|parameter",
        "000000003|1|000000011||||Core|5+",
        '000000003|2|000000012||||Core|6"',
        "000000003|3|||High Water|Once a battle:<ul><li>raise the <b>tide</b>;</li>"
        "<li>sing &amp; wade.</li></ul>|Datasheet|",
        "000000003|4|||Pearl Amulet|The bearer glows.|Wargear|",
        "000000005|1|||Reed Shield|The bearer has a 5+ invulnerable save.|Wargear|",
    ],
    "Abilities.csv": [
        "id|name|legend|faction_id|description",
        "000000011|Feel No Pain|||Some shrug off wounds.",
        "000000012|Waders|||They start in the shallows.",
    ],
    "Factions.csv": ["id|name|link", "HG|Harbour Guild|", "RF|Reed Folk|"],
}
UNUSED = {
    "Datasheets_options.csv": ["datasheet_id|line|button|description", "000000001|1|•|One may take a tube."],
    "Datasheets_models_cost.csv": ["datasheet_id|line|description|cost", "000000001|1|5 models|65"],
    "Detachment_abilities.csv": ["id|faction_id|name|legend|description|detachment", "1|HG|Ebb|||Docks"],
}


def written(lines):
    return "".join(f"{line}|\r\n" for line in lines).encode("utf-8-sig")


def export(**more_rows):
    """By the files' names. `Factions=[...]` adds rows to that file."""
    return {
        name: written([*lines, *more_rows.get(name[:-4], ())]) for name, lines in (TABLES | UNUSED).items()
    }


def zipped(files):
    with ZipFile(packed := BytesIO(), "w", ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(f"export/{name}", data)
    return packed.getvalue()


def uploads(files):
    return [SimpleUploadedFile(name, data) for name, data in files.items()]


def loaded(owner):
    load_catalogue(owner, list(export().values()))


def entry(name, faction="Harbour Guild"):
    return CatalogueEntry.objects.get(name=name, faction=faction)
