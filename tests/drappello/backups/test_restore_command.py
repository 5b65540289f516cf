import io
import shutil

import pytest
from django.core.management import CommandError, call_command

from campaign.models import Campaign


@pytest.mark.slow
def test_the_command_takes_a_database_that_was_copied_with_its_log(world, live, tmp_path):
    Campaign.objects.update(name="In the log")
    for part in (live, live.with_name(f"{live.name}-wal")):
        shutil.copy(part, tmp_path)
    Campaign.objects.update(name="Later")
    call_command("restore", tmp_path / live.name, yes=True)
    assert world.fresh().name == "In the log"


@pytest.mark.slow
def test_at_a_terminal_the_command_says_what_will_go_and_asks(world, backup, monkeypatch):
    def answer(text):
        (keyboard := io.StringIO(text)).isatty = lambda: True
        monkeypatch.setattr("sys.stdin", keyboard)
        call_command("restore", backup, stdout=said)

    Campaign.objects.update(name="Later")
    said = io.StringIO()
    with pytest.raises(CommandError, match="Nothing was restored"):
        answer("\n")
    assert ("Campaigns: Later" in said.getvalue(), world.fresh().name) == (True, "Later")
    answer("Sì\n")
    assert world.fresh().name == world.campaign.name
