"""A master and six phones, on an evening when things go wrong."""

from playwright.sync_api import expect

from engine.data.commands import Correct
from tests.engine.table import pg

NAMES = ["ada", "bo", "cy", "di", "ed", "flo"]
END = "End the turn"


def seven(room):
    room.set_up(*map(pg, NAMES), commands=[Correct("initiative", 1, "e1"), Correct("revealed", 1, "e1")])
    return room.seat("master"), *map(room.seat, NAMES)


def freeze(person):
    """The page stops hearing of changes, as it does between a tap elsewhere and the news of it."""
    person.page.route_web_socket("**/live/**", lambda socket: None)
    person.page.reload()


def test_seven_pages_get_through_a_lost_connection_and_a_killed_server(new_room):
    master, ada, bo, cy, di, *_others = table = seven(new_room)
    place = di.page.locator("#order").bounding_box()
    di.context.set_offline(True)
    assert di.sees("No connection").page.locator("#order").bounding_box() == place
    for person in (ada, bo, cy):
        person.tap(END)
    di.context.set_offline(False)
    di.tap("#shoot-e1").tap("Faces", "#card").tap('#faces [data-face="5"]').sees("Wound roll: 1D6").tap(
        "Faces"
    )
    expect(di.page.locator("#offline")).to_be_hidden()

    new_room.server.kill()
    di.tap('#faces [data-face="6"]').sees("No answer came")
    expect(di.page.locator("#offline")).to_be_hidden()
    for person in set(table) - {di}:
        person.sees("No connection")
    new_room.server.start()
    di.sees("Saving throw: 1D6")
    master.sees("Saving throw: 1D6").tap("Faces", "#card").tap('#faces [data-face="1"]')
    for person in table:
        person.sees("Orc 1 loses 1 wound")
        expect(person.page.locator("#offline")).to_be_hidden()


def test_seven_pages_never_act_twice_or_overwrite_each_other(room):
    master, ada, bo, *_others = seven(room)
    ada.tap("#shoot-e1")

    # The request arrives, but its answer is lost, so the phone sends it again.
    ada.page.route("**/battles/*/", lambda route: (route.fetch(), route.abort()), times=1)
    ada.tap("1", "#results").sees("Orc 1 loses 1 wound")
    master.sees("5/6", "#unit-e1")

    master.find(END).dblclick(delay=60)
    bo.sees(END).tap("#shoot-e1")
    master.sees("Bo", "#card h2")

    freeze(master)
    bo.tap("1", "#results")
    master.tap("0", "#results").sees("Somebody else played first").sees("4/6", "#unit-e1")
    expect(master.page.locator(".log .turn_ended")).to_have_count(1)


def test_pages_poll_when_there_are_no_websockets(room):
    master, bo = room.set_up().seat("master"), room.seat("bo")
    bo.page.route_web_socket("**/live/**", lambda socket: socket.close())
    bo.page.reload()
    master.tap(END)
    bo.sees(END)


def test_pages_do_not_poll_while_the_websocket_works(room):
    master, bo = room.set_up().seat("master"), room.seat("bo")
    bo.page.clock.install()
    bo.page.reload()
    polls = []
    bo.page.on("request", lambda request: "/live/" in request.url and polls.append(request.url))
    master.tap(END)
    bo.sees(END)
    polls.clear()

    bo.page.clock.run_for(10_000)
    bo.tap(END).sees("It is the turn of")

    assert polls == []
