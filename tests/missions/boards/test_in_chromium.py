import json

from playwright.sync_api import expect

from tests.browser.audit import faults
from tests.browser.room import Room
from tests.browser.starter import sign_up

MAKE_A_MISSION = """
from accounts.models import User
from missions.models import Mission
Mission.objects.create(pk=900, owner=User.objects.get(), name="Il ponte", primary="Tenere")
"""
EDITOR = "/missions/900/board/?next=/missions/900/board/map/"
ON_SCREEN = """([x, y]) => {
    const table = document.querySelector("#canvas [data-scale]"), scale = table.dataset.scale;
    const point = new DOMPoint(x * scale, y * scale).matrixTransform(table.getScreenCTM());
    return [point.x, point.y];
}"""


class Editor:
    def __init__(self, page):
        self.page = page
        page.goto(EDITOR)

    def press(self, name):
        self.page.get_by_role("button", name=name, exact=True).click()

    def at(self, x, y):
        expect(self.page.locator("#canvas")).to_have_attribute("aria-busy", "false")
        self.page.locator("#canvas").scroll_into_view_if_needed()
        return self.page.evaluate(ON_SCREEN, [x, y])

    def handle(self, does):
        self.at(0, 0)
        box = self.page.locator(f"[data-handle={does}]").bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def drag(self, start, end):
        self.page.mouse.move(*start)
        self.page.mouse.down()
        self.page.mouse.move(*end, steps=3)
        self.page.mouse.up()

    def swipe(self, start, end):
        touch = self.page.context.new_cdp_session(self.page)
        for kind, points in (("touchStart", [start]), ("touchMove", [end]), ("touchEnd", [])):
            fingers = [{"x": x, "y": y} for x, y in points]
            touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})

    def keys(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def last(self, *names):
        piece = json.loads(self.page.locator("[name=board]").input_value())["pieces"][-1]
        return tuple(piece[name] for name in names)


def by_mouse(editor):
    editor.press("Stepped strips")
    editor.press("Building")
    editor.drag(editor.at(15, 11), editor.at(12.1, 7.4))
    assert editor.last("x", "y") == (12, 7.5)
    (x, y), inch = editor.handle("resize"), editor.at(1, 0)[0] - editor.at(0, 0)[0]
    editor.drag((x, y), (x + inch, y - inch / 2))
    editor.drag(editor.handle("turn"), editor.at(20, 7.5))
    assert editor.last("width", "depth", "rotation") == (8, 3, 90)
    editor.page.get_by_label("Height").fill("50")
    editor.keys("Tab")
    expect(editor.page.locator("#piece")).to_contain_text("Enter a number from 0.5 to 24.")
    editor.page.get_by_label("Height").fill("5")
    editor.keys("Enter")
    editor.press("Duplicate")
    assert editor.last("x", "height") == (14, 5)
    editor.press("Delete")
    editor.press("Undo")
    assert editor.last("x") == (14,)
    editor.press("Redo")
    assert editor.last("x") == (12,)


def by_keyboard(editor):
    editor.page.get_by_role("button", name="Barricade", exact=True).focus()
    editor.keys("Enter", "ArrowRight", "ArrowDown", "ArrowDown", "Shift+ArrowRight", "r", "r")
    assert editor.last("kind", "x", "y", "width", "rotation") == ("barricade", 15.5, 12, 3.5, 30)
    editor.keys("d", "Delete", "Control+z")
    assert editor.last("x") == (17.5,)
    editor.keys("Shift+N", "Delete")
    assert editor.last("x") == (15.5,)


def by_touch(editor):
    tap = editor.page.touchscreen.tap
    editor.page.get_by_role("button", name="Enemy start", exact=True).tap()
    tap(*editor.at(27, 4))
    assert editor.last("x", "y", "secret") == (27, 4, True)
    tap(*editor.at(27, 4))
    tap(*editor.at(20, 18))
    assert editor.last("x", "y") == (20, 18)
    editor.swipe(editor.at(20, 18), editor.at(26, 15))
    expect(editor.page.get_by_label("From the left")).to_have_value("26")


def test_a_board_is_drawn_by_mouse_keyboard_and_touch(browser, server):
    master = sign_up(Room(browser, server))
    server.command("shell", "-c", MAKE_A_MISSION)
    laptop = Editor(master.page)
    by_mouse(laptop)
    by_keyboard(laptop)
    master.tap("Set-up map").sees("Barricade 1", "#maps")
    assert faults(master) == []
    master.page.reload()
    master.sees("Barricade 1", "#pieces").tap("Discard the changes")
    expect(master.page.locator("#pieces")).not_to_contain_text("Barricade 1")
    laptop.press("Objective")

    small = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "locale": "en"}
    context = browser.new_context(base_url=server.url, storage_state=master.context.storage_state(), **small)
    phone = Editor(context.new_page())
    by_touch(phone)
    phone.press("Save")
    expect(phone.page.locator(".board-map")).to_contain_text('4" from the right · 7" from the bottom')

    laptop.press("Save")
    master.sees("changed somewhere else").sees("Objective 1", "#pieces")
    laptop.press("Save my board instead")
    master.sees("Objective 1", ".board-map")
    assert master.faults == []
