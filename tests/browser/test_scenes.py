from playwright.sync_api import expect

from tests.browser.audit import faults
from tests.browser.room import TV
from tests.browser.starter import join, path_of, sign_up


def test_a_second_phase_is_written_in_under_ten_taps_and_told_on_every_screen(new_room):
    master = sign_up(new_room).tap("Begin the starter campaign")
    home, screen = master.page.url, new_room.person(TV)
    screen.page.goto(path_of(master, "Open the shared screen"))
    player = join(new_room, master, "Anna", "Bruna Ferrante")
    master.page.goto(f"{new_room.origin}/missions/1/")
    master.count_taps()

    master.tap("Scenes", within="[aria-labelledby=go-on]").tap("second phase")
    master.page.locator("[name=deeds-0-text]").fill("The salt *cracks*, and something climbs out.")
    master.page.locator("[name=deeds-1-into]").select_option(label="Borer")
    master.sees("turns into Borer, at full wounds", "#scene-preview")
    found = faults(master)
    master.tap("Save", ".save-bar").sees("down to half wounds")
    assert master.count_taps() + 3 < 10
    found += faults(master)

    master.page.goto(home)
    master.tap("Start the stage").tap("#roll").tap("Scenes to come").tap(
        "Fire it now", "#fold-scenes [id^=scene-]:has-text('Borer')"
    )
    screen.sees("something climbs out", "#held")
    player.sees("something climbs out", "#handouts")
    master.sees("Borer", ".desk-units")
    assert found + faults(master) + faults(player) == []
    master.tap("#undo")
    expect(player.page.locator("#handouts")).to_have_count(0)
    expect(screen.page.locator("#held")).to_be_hidden()
