import pytest
from django.urls import reverse

from missions.models import Mission
from tests.stratagems.library import submit

PAGES = {
    "mission": ("missions:copy", "missions:edit"),
    "profile": ("missions:copy_profile", "missions:edit_profile"),
    "card": ("stratagems:copy_card", "stratagems:edit_card"),
    "deck": ("stratagems:copy_deck", "stratagems:edit_deck"),
    "table": ("characters:copy_table", "characters:edit_table"),
}


@pytest.mark.parametrize("kind", PAGES)
def test_copies_are_numbered_and_cannot_take_the_originals_name(master, things, kind):
    original, (copy, edit) = getattr(things, kind), PAGES[kind]
    for _ in range(2):
        master.post(reverse(copy, args=[original.pk]))
    second, first = type(original).objects.order_by("-pk")[:2]
    assert len({original.name, first.name, second.name}) == 3
    assert second.name.endswith(("(3)", "(4)"))

    page = submit(master, reverse(edit, args=[second.pk]), {"name": original.name.lower()})

    assert "already taken" in page.text
    assert type(original).objects.get(pk=second.pk).name == second.name


def test_namesakes_that_are_stored_can_still_be_edited(master, things):
    Mission.objects.update(name="Twin")
    assert submit(master, reverse("missions:edit", args=[things.mission.pk])).status_code == 302
