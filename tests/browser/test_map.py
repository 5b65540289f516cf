from playwright.sync_api import expect

from tests.browser.starter import sign_up


def test_the_set_up_map_stays_on_a_live_page_that_is_not_sent_it_again(new_room):
    master = sign_up(new_room).tap("Begin the starter campaign").tap("Start the stage").tap("Set-up map")
    drawing = master.page.locator("#fold-map .secret > svg")
    expect(drawing).to_be_visible()
    with master.page.expect_response(lambda response: response.request.method == "POST") as answer:
        master.tap("#roll")
    master.sees("now", "#order")
    assert "<svg" not in answer.value.text().partition('id="fold-map"')[2].partition("</details>")[0]
    expect(drawing).to_be_visible()
