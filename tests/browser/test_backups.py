"""A restore from the page, under a real server and worker, with a battle open on a phone."""

from tests.browser.audit import faults
from tests.browser.starter import join, sign_up


def test_a_downloaded_backup_is_restored_while_a_phone_plays(new_room, tmp_path):
    master = sign_up(new_room).tap("Begin the starter campaign")
    player = join(new_room, master, "Anna", "Bruna Ferrante")
    master.tap("Start the stage")
    player.sees("Roll for initiative", "#card")
    battle = master.page.url
    master.tap("Backups", "footer").tap("Make one now").sees("Made on request", "#latest")
    with master.page.expect_download() as download:
        master.tap("Download it")
    download.value.save_as(file := tmp_path / download.value.suggested_filename)
    found = faults(master)

    player.tap("6", "#card")
    master.page.goto(battle)
    master.tap("#roll").sees("app’s dice", ".log")
    master.page.goto("/backups/")
    master.page.set_input_files("[name=backup]", file)
    master.tap("See what would change").sees("which loses 2 steps of the battle")
    found += faults(master)
    with player.page.expect_event("load"):
        master.tap("Restore this backup").sees("is restored")

    player.sees("Roll for initiative", "#card").tap("5", "#card")
    # The dice tray needs the worker, which the restore stopped.
    master.page.goto(battle)
    master.tap("Dice tray").page.get_by_label("Dice", exact=True).fill("3d6+1")
    master.tap("Throw", "#tray").sees("Dice tray (3D6+1)", ".log")
    assert (found, new_room.server.health()) == ([], 200)
