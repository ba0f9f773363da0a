"""Whom the server answers, and which files it touches."""

import http.client
import re
import socket
import subprocess
import sys
from urllib.parse import quote, urlsplit

import psutil
import pytest

from martians_sim.errors import InputError
from martians_sim.workbench.workspace import Workspace

SOCKET = "_nicegui_ws/socket.io/?EIO=4&transport="
UPGRADE = {
    "Connection": "Upgrade",
    "Upgrade": "websocket",
    "Sec-WebSocket-Version": "13",
    "Sec-WebSocket-Key": "AAAAAAAAAAAAAAAAAAAAAA==",
}


def ask(server, path="", headers=None, method="GET", *, token=None):
    """Always of the test's own server. Only the headers say otherwise."""
    url = urlsplit(server.url)
    connection = http.client.HTTPConnection(url.hostname, url.port, timeout=60)
    connection.request(method, (url.path if token is None else token) + path, None, headers or {})
    answer = connection.getresponse()
    body = "" if answer.status == 101 else answer.read().decode(errors="replace")
    connection.close()
    return answer.status, body


def own_origin(server):
    return {"Origin": f"http://{urlsplit(server.url).netloc}"}


def test_it_listens_on_loopback_only(server):
    assert ask(server)[0] == 200
    sockets = psutil.Process(server.pid).net_connections()
    assert [each.laddr.ip for each in sockets if each.status == "LISTEN"] == ["127.0.0.1"]


@pytest.mark.parametrize("token", ["/", "/" + "0" * 32 + "/", "/%C3%A9/", "//"])
def test_nothing_is_served_without_the_token(server, token):
    script = re.search(r'src="/\w+/(_nicegui/[^"]+)"', ask(server)[1])[1]
    assert ask(server, script)[0] == 200
    for path in ("", script, SOCKET + "polling", "favicon.ico", "docs"):
        assert ask(server, path, own_origin(server), token=token)[0] == 403
    assert ask(server, SOCKET + "websocket", UPGRADE | own_origin(server), token=token)[0] == 403


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "designs.example"},
        {"Host": "127.0.0.1:1"},
        {"Origin": "http://designs.example"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
    ],
)
def test_another_host_or_origin_is_refused_despite_the_token(server, headers):
    assert ask(server, "", headers)[0] == 403
    assert ask(server, SOCKET + "websocket", UPGRADE | own_origin(server) | headers)[0] == 403


def test_a_socket_or_a_post_needs_our_own_origin(server):
    assert ask(server, SOCKET + "websocket", UPGRADE | own_origin(server))[0] == 101
    assert ask(server, SOCKET + "websocket", UPGRADE)[0] == 403
    assert ask(server, SOCKET + "polling", method="POST")[0] == 403


def test_the_page_opens_only_scenarios_of_the_folder(server):
    folder, secret = server.folder, 'sols = 3\nname = "Top secret"\n'
    (outside := folder.parent / "outside.toml").write_text(secret)
    (folder / "notes.txt").write_text(secret)
    (folder / "settings.toml").write_text('password = "Top secret"\n')
    (folder / "link.toml").symlink_to(outside)
    for name in ("../outside.toml", outside, "notes.txt", "settings.toml", "link.toml", "a\0.toml"):
        status, page = ask(server, f"?file={quote(str(name))}")
        assert (status, "Top secret" in page) == (200, False), name
        assert r"role=\"alert\"" in page, name
    (folder / "inside.toml").write_text(secret)
    assert "Top secret" in ask(server, "?file=inside.toml")[1]
    (folder / "inside.toml").unlink()


def test_an_output_is_never_written_through_a_link(write, tmp_path):
    folder = write("sols = 3", "open/mine.toml").parent
    for ending, target in (("report.pdf", tmp_path / "thesis.pdf"), ("cards.pdf", "mine.toml")):
        (folder / f"mine-{ending}").symlink_to(target)
        with pytest.raises(InputError, match=r"outside the folder|is a link"):
            Workspace(folder).output("mine.toml", ending)


def test_a_port_in_use_and_a_missing_file_are_plain_errors(cli):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        result = cli("open", "--no-browser", "--port", taken.getsockname()[1])
    assert (result.exit_code, "cannot be used" in result.stderr) == (2, True)
    result = cli("open", "dust-seasn", "--no-browser")
    assert (result.exit_code, 'Did you mean "dust-season"?' in result.stderr) == (2, True)


def test_other_commands_load_none_of_the_workbench():
    script = (
        "import sys; from martians_sim.cli import main\n"
        "main(['run', 'famine', '--games', '1', '--crew', 'idle'], standalone_mode=False)\n"
        "print(sorted({'nicegui', 'uvicorn', 'martians_sim.workbench'} & sys.modules.keys()))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).endswith("[]\n")
