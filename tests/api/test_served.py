import os
import re
import subprocess
import sys

import pytest

from tests.support.server import ROOT

SETUP = """
from django.test import Client
from accounts import services, tokens
user, client = services.create_account("Marta", "a long password"), Client()
client.force_login(user)
print(tokens.issue(user, "example"), client.session.session_key)
"""


@pytest.fixture
def keys(server):
    return server.command("shell", "-v", "0", "-c", SETUP).stdout.split()[-2:]


def test_the_example_in_the_docs_plays_a_turn(server, keys):
    [example] = re.findall(
        r"```python\n(.*?)```", (ROOT / "docs/developing/api.md").read_text(encoding="utf-8"), re.DOTALL
    )
    env = {name: value for name, value in os.environ.items() if not name.lower().endswith("_proxy")}
    env |= {"DRAPPELLO_URL": server.url, "DRAPPELLO_TOKEN": keys[0], "PYTHONIOENCODING": "utf-8"}
    proof = "\nassert unit in get(battle)['view']['done']"
    ran = subprocess.run(
        [sys.executable, "-c", example + proof], env=env, capture_output=True, encoding="utf-8", check=False
    )
    assert ran.returncode == 0, ran.stderr
    assert ran.stdout.startswith(("Chance to kill: 0.", "Chance to kill: 1."))


def test_the_reference_works_offline_under_the_content_security_policy(server, keys, browser):
    page, errors = browser.new_page(), []
    page.context.add_cookies([{"name": "drappello_session", "value": keys[1], "url": server.url}])
    page.on("console", lambda message: message.type == "error" and errors.append(message.text))
    page.goto(f"{server.url}/api/v1/docs/")
    page.locator("#operations-campaigns-create_campaign .opblock-summary-control").click()
    page.get_by_role("button", name="Try it out").click()
    page.locator("textarea").fill('{"name": "From the reference"}')
    with page.expect_response("**/api/v1/campaigns/") as answer:
        page.get_by_role("button", name="Execute").click()
    assert (answer.value.status, errors) == (201, [])
