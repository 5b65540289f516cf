from playwright.sync_api import expect

from tests.browser.audit import faults
from tests.browser.room import TV
from tests.browser.starter import join, path_of, sign_up


def test_a_result_and_its_reward_are_told_on_every_screen_and_the_road_moves_on(new_room):
    master = sign_up(new_room).tap("Begin the starter campaign")
    screen = new_room.person(TV)
    screen.page.goto(path_of(master, "Open the shared screen"))
    player = join(new_room, master, "Anna", "Bruna Ferrante")
    found = faults(master) + faults(player)
    master.tap("We played it on paper").tap("Mark as achieved", "#goal-primary").tap("#pace-next")
    master.tap("#pace-next")
    screen.sees("Nives Carraro")
    player.sees("Nives Carraro")
    master.tap("#pace-all")
    player.page.locator("#prizes .prize-takers button").first.click()
    master.sees("Bruna Ferrante", "#prizes .chip")
    found += faults(master) + faults(player)
    master.tap("Confirm, and update the sheets").tap("Back to the campaign")
    player.tap("My characters", "#closing").sees("The Road of Wrecks", "#road")
    expect(player.page.locator("body")).not_to_contain_text("Double Entry")
    assert found == []


def test_two_phones_play_a_stage_with_no_master_and_confirm_it_together(new_room):
    owner = sign_up(new_room.dice_show(3)).tap("Play it with no master").tap("Invite the players")
    anna = join(new_room, owner, "Anna", "Bruna Ferrante")
    found = faults(anna)
    anna.tap("Start the stage").sees("Put these on the table", "#setting-up")
    found += faults(anna)
    owner.tap("#roll")
    anna.sees("If it sees nobody", "#instruction")
    found += faults(anna)
    anna.page.locator(".candidates .picks button").first.click()
    expect(anna.page.locator("#card .turn-head")).to_contain_text("2", timeout=15_000)
    anna.tap("#fold-goals summary").tap("#end-battle").tap("#finish").tap("#pace-next").tap("#pace-all")
    anna.tap("Confirm, and update the sheets").sees("Yet to confirm: Marta")
    found += faults(anna)
    owner.tap("Confirm, and update the sheets")
    anna.sees("The sheets are up to date.")
    assert found == []
