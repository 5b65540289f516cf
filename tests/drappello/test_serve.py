import os
import signal

import httpx
import pytest

from tests.support.waiting import at_once


def test_the_link_and_the_session_survive_a_kill(any_server):
    link = any_server.setup_url
    any_server.kill()
    assert any_server.start().setup_url == link

    with httpx.Client(trust_env=False) as web:
        token = web.get(link).cookies["drappello_csrf"]
        form = {"name": "Ada", "password": "tre dadi rossi", "csrfmiddlewaretoken": token}
        assert web.post(link, data=form).headers["location"] == "/"
        any_server.kill()
        assert any_server.start().setup_url is None
        assert web.get(link).status_code == 404

    code = (
        "from django.contrib.sessions.models import Session;"
        "print(list(Session.objects.get().get_decoded().values())[0])"
    )
    assert any_server.command("shell", "--no-imports", "-c", code).stdout.strip() == "1"


def test_commands_started_together_migrate_once(make_server, club):
    server = make_server(club=club)
    code = "from drappello.database import migrate; migrate()"
    results = at_once(*[lambda: server.command("shell", "--no-imports", "-c", code)] * 2)
    assert [result.stderr for result in results] == ["", ""]


def test_static_files_need_no_collecting(server):
    response = httpx.get(f"{server.url}/static/django_htmx/htmx-2.min.js", trust_env=False)
    assert response.status_code == 200
    assert "javascript" in response.headers["content-type"]


@pytest.mark.skipif(os.name == "nt", reason="Windows cannot send Ctrl+C to one process")
def test_ctrl_c_stops_it_quietly(server):
    before = server.output
    server.process.send_signal(signal.SIGINT)
    assert server.process.wait(timeout=60) == 0
    assert server.output == before


def test_the_master_makes_an_account_in_a_browser(server, browser):
    page = browser.new_page()
    page.goto(server.setup_url)
    page.fill("[name=name]", "Ada")
    page.fill("[name=password]", "tre dadi rossi")
    page.press("[name=password]", "Enter")
    page.wait_for_url(lambda url: "/setup/" not in url)
    assert "drappello_session" in [cookie["name"] for cookie in page.context.cookies()]
