"""Starting `scorekeeper serve`, and what it lets in."""

import re
import socket
import subprocess
import sys
from http.client import HTTPConnection

import pytest
import segno
from django.core.exceptions import ImproperlyConfigured

from scorekeeper.cli import serve
from scorekeeper.exports.pdf import NoPango
from scorekeeper.hosting import environment as variables
from tests.hosting.club import on_postgresql, phone_at, running, start_by_form
from tests.processes import ROOT, Server, environment, free_port, run_command

PUBLIC = "https://score.example.org"


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("serve")) as server:
        yield server


def test_the_start_shows_the_address_and_its_code(server):
    output = server.log.read_text(encoding="utf-8")
    assert f"Scorekeeper is at {server.url}/" in output
    rows = [row for row in output.splitlines() if row.startswith(("█", "▀"))]
    dark = [[sign not in light for sign in row] for row in rows for light in ("█▀", "█▄")]
    expected = [list(map(bool, row)) for row in segno.make_qr(f"{server.url}/").matrix_iter(border=4)]
    assert dark[: len(expected)] == expected


def test_a_second_start_leaves_the_static_files_alone(server):
    def written():
        return {file: file.stat().st_mtime_ns for file in (server.data / "static").rglob("*")}

    before = written()
    with Server(server.data):
        assert written() == before


def test_a_stop_signal_ends_the_server_cleanly(server):
    with Server(server.data) as second:
        second.process.terminate()
        assert second.process.wait(30) == 0


def test_a_request_over_20_mb_is_refused_before_its_body_is_sent(server):
    connection = HTTPConnection("127.0.0.1", server.port, timeout=30)
    connection.request("POST", "/new/hearts/", headers={"Content-Length": str(20 * 1024 * 1024 + 1)})
    assert connection.getresponse().status == 413
    connection.close()


def test_a_port_in_use_or_out_of_range_is_named(server):
    for port in (server.port, 70000):
        done = run_command(server.data, "serve", "--host", "127.0.0.1", "--port", port)
        assert done.returncode == 1
        assert f"Cannot listen on 127.0.0.1, port {port}" in done.stderr


@pytest.mark.storage
@on_postgresql
def test_processes_with_their_own_folders_start_together_on_one_database(tmp_path, database):
    with running(*(Server(tmp_path / name, **database) for name in "abc")) as servers:
        link = start_by_form(phone_at(servers[0])).headers["Location"]
        assert [phone_at(server).open(link).status for server in servers] == [200] * 3


def test_only_the_stated_proxy_is_believed(server):
    def status_from(source, **headers):
        phone = phone_at(public, Host="score.example.org", **headers)
        phone.connection.source_address = (source, 0)
        return phone.ask("/").status

    with socket.socket() as probe:
        try:
            probe.bind(("127.0.0.2", 0))
        except OSError:
            pytest.skip("this system has only one loopback address")
    with Server(server.data, SCOREKEEPER_URL=PUBLIC, SCOREKEEPER_PROXY="127.0.0.2") as public:
        assert status_from("127.0.0.2", **{"X-Forwarded-Proto": "https"}) == 200
        assert status_from("127.0.0.2") == 301
        assert status_from("127.0.0.1", **{"X-Forwarded-Proto": "https"}) == 301
        assert phone_at(public, Host="other.example.org").ask("/health/").status == 400


def test_each_address_behind_the_proxy_has_its_own_rate(server):
    def start_from(addresses):
        headers = {"X-Forwarded-For": addresses, "X-Forwarded-Proto": "https", "Origin": PUBLIC}
        return start_by_form(phone_at(public, Host="score.example.org", **headers))

    with Server(server.data, SCOREKEEPER_URL=PUBLIC, SCOREKEEPER_GAMES_PER_HOUR="1") as public:
        assert [start_from(address).status for address in ("192.0.2.1", "192.0.2.2", "2001:db8::1")] == [302] * 3
        # Only the last address is the proxy's own word.
        for address in ("192.0.2.3, 192.0.2.1", "2001:db8::2"):
            assert "which is the limit" in start_from(address).text


def test_at_home_nobody_is_a_proxy(server):
    assert phone_at(server, **{"X-Forwarded-Proto": "nonsense"}).ask("/").status == 200


def test_the_deployment_check_is_clean(tmp_path):
    settings = environment(tmp_path, SCOREKEEPER_URL=PUBLIC, DATABASE_URL="postgresql:///scorekeeper")
    words = [sys.executable, "manage.py", "check", "--deploy", "--fail-level", "WARNING"]
    done = subprocess.run(words, env=settings, cwd=ROOT, capture_output=True, text=True)
    assert done.stdout == "System check identified no issues (2 silenced).\n", done.stderr


@pytest.mark.parametrize(
    ("name", "value", "cause"),
    [
        ("DATABASE_URL", "postgresql://club:hush@127.0.0.1:{closed}/games", "Is PostgreSQL running"),
        ("DATABASE_URL", "club:hush@127.0.0.1/games", "must be like postgresql://"),
        ("SCOREKEEPER_URL", "https://example.org/score", "with no path"),
        ("SCOREKEEPER_PROXY", "nginx", "one IP address"),
        ("SCOREKEEPER_PDFS_PER_HOUR", "many", "a whole number"),
    ],
)
def test_a_wrong_setting_is_named_without_a_traceback_or_the_password(tmp_path, name, value, cause):
    settings = {name: value.format(closed=free_port())}
    done = run_command(tmp_path, "serve", "--host", "127.0.0.1", "--port", 0, **settings)
    assert done.returncode == 1
    assert name in done.stderr
    assert cause in done.stderr
    assert not re.search("Traceback|hush", done.stderr)


def test_a_missing_driver_says_what_to_install(monkeypatch, tmp_path):
    monkeypatch.setenv("DATABASE_URL", "postgresql:///scorekeeper")
    monkeypatch.setitem(sys.modules, "psycopg", None)
    with pytest.raises(ImproperlyConfigured, match="pip install"):
        variables.database(tmp_path)


def test_a_missing_pango_says_what_to_install(monkeypatch, capsys):
    def unloadable(name):
        raise OSError("cannot load library 'libpango-1.0-0'")

    advice = str(NoPango())
    monkeypatch.setattr(serve, "import_module", unloadable)
    monkeypatch.setattr("ctypes.util.find_library", lambda name: "libpangoft2-1.0.so.0")
    serve.check_pango(advice)
    assert capsys.readouterr().err == ""
    monkeypatch.setattr("ctypes.util.find_library", lambda name: None)
    serve.check_pango(advice)
    assert re.search("Install it with: .*pango", capsys.readouterr().err)
