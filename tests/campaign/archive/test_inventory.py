"""Every model and field is either in the archive or left out of it on purpose.

docs/developing/archive.md says why.
"""

from django.apps import apps
from django.conf import settings

from campaign.archive.services import import_archive

SHEET = (
    "name move strength toughness wounds melee_skill ballistic_skill armour invulnerable ignore_wounds "
    "keywords ability_data traits"
)
WEAPON = "number name range attacks damage ap strength skill abilities count mode_of traits"
RESULT = "rule label text effects"
LIBRARY = "owner revision starter_key"

# Model: (the fields that it carries or that follow from it, those left out).
ARCHIVED = {
    "campaign.Campaign": (
        "name rules modifications scars prestige admits_each finished created_at masterless takeovers_data",
        "owner invitation code screen revision settings_revision form_key deleted_at prequel spotlight",
    ),
    "campaign.PlannedMission": (
        "campaign mission chapter position skipped if_won if_lost ending_if_won ending_if_lost from_chapter "
        "after after_result mark unmarked unlocked",
        "",
    ),
    "campaign.Passage": ("campaign kind chapter title text picture shown_after secret reader", "revision"),
    "campaign.Mark": ("campaign name on after_stage", ""),
    "campaign.StagePrize": (
        "stage key data added earned declined slot target target_name given healed_data",
        "carried",
    ),
    "campaign.PartySlot": ("campaign character number resting retired current", "player lent_to veteran"),
    "campaign.Stage": (
        "campaign number form status mission name briefing battle ending rounds goal_data points account "
        "secondaries_drawn finale started_at board prestige_when handouts marks story_data "
        "handout_pictures unit_pictures shown_data last_passage",
        "attempt job telling agreed",
    ),
    "campaign.Participant": ("stage slot died crates logged line felled_by", ""),
    "campaign.Reward": (
        f"{RESULT} stage slot kind number weapon weapon_name faces by_server choice card handed_to removed "
        "given_to note",
        "asked job offered set_aside",
    ),
    "battles.Battle": ("closed", "revision settled held created_at"),
    "battles.Entry": (
        "battle number kind by_master inputs events format state undone created_at",
        "user key sealed",
    ),
    "battles.Pause": ("battle note photo created_at", ""),
    "missions.EnemyProfile": (f"{SHEET} unit_size fires_everything picture", LIBRARY),
    "missions.EnemyWeapon": (f"{WEAPON} profile", ""),
    "missions.Secondary": ("name task_data text", LIBRARY),
    "missions.Mission": (
        "name task_data briefing notes board written_for quarry primary primary_text objectives crates "
        "secondaries secondaries_drawn deck traits story_data",
        f"{LIBRARY} edited",
    ),
    "missions.Wave": ("mission profile count round lurking", ""),
    "missions.Scene": (
        "mission key name when round every number enemy secondary any_secondary after mark unmarked",
        "",
    ),
    "missions.Deed": (
        "scene kind to title text picture card profile count into afresh secondary mark on won",
        "",
    ),
    "missions.Ally": ("mission profile name", ""),
    "characters.Character": (f"{SHEET} class_id class_name portrait_tag biography notes", "owner revision"),
    "characters.Weapon": (f"{WEAPON} character", ""),
    "characters.Portrait": ("character jpeg whole frame", ""),
    "characters.Table": ("name kind standard", "owner revision"),
    "characters.TableRow": (f"{RESULT} table face", ""),
    "characters.Award": (f"{RESULT} character weapon kind choice card source origin occasion_data note", ""),
    "characters.HistoryLine": ("character data source at", ""),
    "stratagems.Card": ("name definition", LIBRARY),
    "stratagems.Deck": ("name", LIBRARY),
    "stratagems.DeckEntry": ("deck card copies", ""),
}
PEOPLE = {"accounts.User", "campaign.Member", "campaign.Proposal", "battles.Seat", "battles.Habit"}
KEYS = {
    "accounts.SetupLink",
    "accounts.Token",
    "accounts.GuestKey",
    "campaign.Pass",
    "accounts.Invitation",
    "accounts.ResetLink",
    "accounts.Attempt",
}
WORK_UNDER_WAY = {"jobs.Job", "campaign.Export", "battles.Forecast", "accounts.Receipt"}
SKIRMISHES = {f"skirmish.{name}" for name in ("Skirmish", "Player", "Squad", "Fighter", "FighterWeapon")}
# An archive carries those that it names. An install holds each once, so an import may add no row.
PICTURES = {"missions.Picture"}
CATALOGUES = {"missions.Catalogue", "missions.CatalogueEntry"}
# An import keeps only the last state, names its own stages, and stores earlier play as the start.
NOT_COMPARED = {"state", "source", "kind"}


def test_every_model_and_field_is_exported_or_listed_as_left_out():
    ours = {m._meta.label: m._meta for m in apps.get_models() if m._meta.app_label in settings.PROJECT_APPS}
    assert set(ours) == set(ARCHIVED) | PEOPLE | KEYS | WORK_UNDER_WAY | SKIRMISHES | CATALOGUES | PICTURES
    for label, listed in ARCHIVED.items():
        fields = {field.name for field in (*ours[label].fields, *ours[label].many_to_many)} - {"id"}
        assert fields == set(" ".join(listed).split()), label


def test_the_fields_listed_as_exported_do_come_back(data):
    models = {label: apps.get_model(label) for label in ARCHIVED}
    last = {label: model.objects.order_by("pk").last().pk for label, model in models.items()}
    import_archive(None, data)
    for label, model in models.items():
        named = set(ARCHIVED[label][0].split()) - NOT_COMPARED
        plain = [field.name for field in model._meta.fields if field.name in named and not field.is_relation]
        old = list(model.objects.filter(pk__lte=last[label]).values(*plain))
        new = list(model.objects.filter(pk__gt=last[label]).values(*plain))
        assert new, label
        assert [row for row in new if row not in old] == [], label
