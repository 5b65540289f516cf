import pytest
from markdown_it import MarkdownIt

from campaign.history.services import version_of, write_account
from campaign.models.stages import ACCOUNT_LENGTH
from common import prose
from common.refusals import Refused
from tests.campaign.history.reading import exported

HOSTILE = [
    "<script>alert(1)</script>",
    "<img src=//host.example/a.png>",
    "![x](https://host.example/a.png)",
    "![x][r]\n\n[r]: https://host.example/a.png",
    "[x](javascript:alert(1))",
    "[x](JaVa&#115;cript:alert(1))",
    "<javascript:alert(1)>",
    "[x](data:image/png;base64,AAAA)",
    "```\n<script>\n```",
    "&lt;script&gt;",
]


def first(world):
    return world.fresh().stages.get(number=1)


def write(world, account):
    write_account(first(world), account, version_of(first(world).account))


def save(world, account, seen="", **more):
    fields = {"account": account, "seen": version_of(seen), **more}
    return world.client(world.master).post(world.url("account", 1), fields)


def test_the_master_writes_and_players_read(played):
    assert save(played, '# Dawn\r\nWe **held** the 6" wall').url == played.url("history") + "#stage-1"
    story = played.client(played.anna).get(played.url("history")).text
    assert "<h4>Dawn</h4>\n<p>We <strong>held</strong> the 6&quot; wall</p>" in story


def test_a_preview_saves_nothing(played):
    assert ("<em>soon</em>" in save(played, "*soon*", preview="").text, first(played).account) == (True, "")


def test_a_stale_form_shows_both_texts_and_may_then_be_sent_again(played):
    save(played, "Sergio’s words")
    refused = save(played, "Marta’s words")
    assert ("Sergio’s words" in refused.text, "Marta’s words" in refused.text) == (True, True)
    assert (first(played).account, version_of("Sergio’s words") in refused.text) == ("Sergio’s words", True)
    save(played, "Marta’s words", seen="Sergio’s words")
    assert first(played).account == "Marta’s words"


def test_a_double_tap_is_not_stale(played):
    assert [save(played, "Once").status_code for _tap in range(2)] == [302, 302]


@pytest.mark.parametrize("account", ["x" * (ACCOUNT_LENGTH + 1), "a\0b"], ids=["long", "nul"])
def test_bad_text_is_refused(played, account):
    assert "errorlist" in save(played, account).text
    with pytest.raises(Refused):
        write(played, account)
    assert first(played).account == ""


def test_no_html_picture_or_script_link_gets_through_here_or_in_the_markdown(played):
    write(played, "\n\n".join(HOSTILE))
    trusting = MarkdownIt("commonmark")
    trusting.validateLink = lambda _url: True
    for page in (*map(prose.html, HOSTILE), trusting.render(exported(played.anna, "markdown"))):
        assert [bad for bad in ("<script", "<img", 'href="java', 'href="data') if bad in page.lower()] == []


def test_the_markdown_export_keeps_the_accounts_form(played):
    account = "# Dawn\n\nWe **held** *it*, [see](https://host.example/a_b).\n\n> Stay\n\n1. one\n\n    - two"
    write(played, account)
    story = exported(played.anna, "markdown").partition("account\n\n")[2].partition("#### Goals")[0]
    assert prose.html(story) == prose.html(account)


def test_any_account_can_be_typeset(played):
    deep = ["*" * 900 + "deep" + "*" * 900, "> - " * 50 + "x", f"[far](https://host.example/{'a' * 9000})"]
    write(played, "\n\n".join(['#panic("no") $x$ @ref \\', "#", "---", *HOSTILE, *deep]))
    assert '#panic("no") $x$ @ref \\' in exported(played.anna, "pdf")
