import socket

import pytest


@pytest.fixture
def laptop(make_server):
    return make_server(DRAPPELLO_LANGUAGE="en")


def refusal(server, *args):
    result = server.command(*args, check=False)
    assert result.returncode != 0
    [line] = result.stderr.splitlines()
    return line


def test_help_lists_the_products_commands_only(laptop):
    text = laptop.command("--help").stdout
    assert "  serve " in text
    assert "  worker " in text
    assert "makemigrations" not in text


def test_options_with_no_command_go_to_serve(laptop):
    assert "0 to 65535" in refusal(laptop, "--port", "70000")


@pytest.mark.parametrize(
    ("args", "words"),
    [
        (["sevre"], "no command “sevre”"),
        (["serve", "--port", "many"], "--port"),
        (["worker"], "needs REDIS_URL"),
    ],
)
def test_a_mistake_gets_one_line(laptop, args, words):
    assert words in refusal(laptop, *args)


@pytest.mark.parametrize("name", ["DATABASE_URL", "REDIS_URL", "DRAPPELLO_LANGUAGE"])
def test_a_bad_variable_gets_one_line(laptop, name):
    laptop.env[name] = "nonsense"
    assert name in refusal(laptop, "worker")


def test_a_port_in_use_gets_one_line(laptop):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"Port {port} is in use" in refusal(laptop, "serve", "--host", "127.0.0.1", "--port", port)


def test_a_second_copy_gets_one_line_and_the_first_goes_on(laptop):
    laptop.start()
    assert "already running" in refusal(laptop, "serve", "--host", "127.0.0.1", "--port", laptop.port)
    assert laptop.health() == 200


def test_a_file_in_place_of_the_data_folder_gets_one_line(laptop):
    laptop.data.write_text("notes")
    assert laptop.data.name in refusal(laptop, "worker")


def test_a_damaged_database_gets_one_line(laptop):
    laptop.data.mkdir()
    (laptop.data / "drappello.sqlite3").write_text("notes" * 100)
    assert "is damaged" in refusal(laptop, "serve", "--host", "127.0.0.1", "--port", "0")


def test_a_narrow_code_page_does_not_stop_the_server(laptop):
    laptop.env["PYTHONIOENCODING"] = "cp850"
    assert "master?s account" in laptop.start().output
