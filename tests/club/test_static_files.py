import asyncio
import re
from pathlib import Path

import httpx
from django.contrib.staticfiles import finders
from django.templatetags.static import static

from drappello.asgi import application


def get(path, **headers):
    async def fetch():
        transport = httpx.ASGITransport(application)
        async with httpx.AsyncClient(transport=transport, base_url="http://testserver") as web:
            return await web.get(path, headers={k.replace("_", "-"): v for k, v in headers.items()})

    return asyncio.run(fetch())


def test_a_file_and_what_it_imports_are_compressed_and_kept_for_good():
    for name in ("live.js", "feed.js"):
        answer = get(static("drappello/live.js").replace("live.js", name))
        source = Path(finders.find(f"drappello/{name}"))
        assert answer.content == source.read_bytes()
        assert answer.num_bytes_downloaded < len(answer.content)
        assert "immutable" in answer.headers["Cache-Control"]
        assert answer.headers["Vary"] == "Accept-Encoding"


def test_a_client_that_takes_no_gzip_gets_none():
    answer = get(static("drappello/base.css"), Accept_Encoding="identity")
    assert answer.num_bytes_downloaded == len(answer.content) > 0


def test_an_address_of_another_version_is_not_kept():
    for path in ("/static/000000000000/drappello/base.css", "/static/drappello/base.css"):
        answer = get(path)
        assert answer.headers["Cache-Control"] == "max-age=60, public"
        assert get(path, If_None_Match=answer.headers["ETag"]).status_code == 304


def test_all_that_a_first_page_loads_is_versioned_and_light(db, client):
    files = set(re.findall(r'"(/static/[^"]+)"', client.get("/join/").text))
    answers = [get(file) for file in files]
    assert all("immutable" in answer.headers["Cache-Control"] for answer in answers)
    assert 0 < sum(answer.num_bytes_downloaded for answer in answers) < 50_000
