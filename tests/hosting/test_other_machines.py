"""Windows, macOS, exFAT, tunnels and poolers. All but PgBouncer are stand-ins that act as their manuals say."""

import errno
import getpass
import ipaddress
import json
import os
import shutil
import socket
import subprocess
import sys
import time
import zoneinfo
from contextlib import closing
from types import SimpleNamespace
from urllib.parse import urlsplit

import ifaddr
import pytest
from django.core.files.base import ContentFile
from django.db import connection
from django.test import Client
from waitress.proxy_headers import proxy_headers_middleware

from scorekeeper.hosting import addresses, environment, pango, paths, routes, static_files, webserver
from scripts import bootstrap
from tests.app.pages import words
from tests.commands import call, call_on
from tests.hosting.club import NEW_GAME, new_game_form, on_postgresql, on_sqlite
from tests.processes import free_port
from tests.records import all_pass, record

WIFI = "10.0.0.7"
WINDOWS = {
    "VirtualBox Host-Only Ethernet Adapter": "192.168.56.1",
    "Hyper-V Virtual Ethernet Adapter": "192.168.16.1",
    "VMware Virtual Ethernet Adapter for VMnet8": "192.168.40.1",
    "Tailscale Tunnel": "100.101.102.103",
    "Software Loopback Interface 1": "127.0.0.1",
    "Intel(R) Wi-Fi 6 AX201 160MHz": WIFI,
}
MACOS = {"bridge100": "192.168.64.1", "utun4": "100.101.102.103", "en0": WIFI}
LINUX = {"docker0": "172.17.0.1", "tailscale0": "100.101.102.103", "wg0": "10.0.0.2", "wlp2s0": WIFI}
CYRILLIC = record(all_pass(2, 3, 5, note="Ёлки")) | {"title": "Пятница", "id": "friday"}


@pytest.fixture
def machine(monkeypatch):
    def has(adapters, route=""):
        found = [ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name)]) for name, ip in adapters.items()]
        monkeypatch.setattr(ifaddr, "get_adapters", lambda: found)
        monkeypatch.setattr(addresses, "default_route", lambda: route)

    return has


def pretend(monkeypatch, module, platform):
    monkeypatch.setattr(module, "sys", SimpleNamespace(**vars(sys) | {"platform": platform}))


@pytest.mark.parametrize("adapters", [WINDOWS, MACOS, LINUX], ids=["Windows", "macOS", "Linux"])
@pytest.mark.parametrize("route", [WIFI, "", "100.101.102.103"], ids=["online", "no internet", "through a VPN"])
def test_the_wifi_comes_before_virtual_adapters_and_tunnels(machine, adapters, route):
    machine(adapters, route)
    assert addresses.lan_addresses()[0] == WIFI


def test_the_default_route_decides_between_real_adapters_and_tells_a_bridged_one(machine):
    machine({"eth0": "192.168.1.5", "wlan0": WIFI}, "wlan0")
    assert addresses.lan_addresses() == [WIFI, "192.168.1.5"]
    machine(WINDOWS, "192.168.16.1")
    assert addresses.lan_addresses()[0] == "192.168.16.1"


def test_linux_s_routing_table_gives_the_cheapest_default_route(monkeypatch, tmp_path):
    pretend(monkeypatch, routes, "linux")
    monkeypatch.setattr(routes, "LINUX_TABLE", tmp_path / "route")
    assert routes.default_route() == ""
    routes.LINUX_TABLE.write_text(
        "Iface Destination Gateway Flags RefCnt Use Metric Mask MTU Window IRTT\n"
        "tun0 00000000 0100080A 0003 0 0 0 00000080 0 0 0\n"
        "eth0 00000000 0101A8C0 0003 0 0 1000 00000000 0 0 0\n"
        "wlan0 00000000 0100000A 0003 0 0 600 00000000 0 0 0\n"
    )
    assert routes.default_route() == "wlan0"


def test_elsewhere_a_socket_tells_the_route_and_has_no_way_to_send(monkeypatch):
    asked = []
    probe = SimpleNamespace(connect=asked.append, getsockname=lambda: (WIFI, 50000), close=lambda: None)
    pretend(monkeypatch, routes, "darwin")
    monkeypatch.setattr(routes, "socket", SimpleNamespace(socket=lambda *_: closing(probe), AF_INET=0, SOCK_DGRAM=0))
    assert (routes.default_route(), asked) == (WIFI, [("192.0.2.1", 9)])


def test_share_offers_the_other_addresses_and_no_stranger_s(client, start, machine, settings):
    settings.LISTENS_ON, settings.ALLOWED_HOSTS = addresses.EVERYWHERE, ["*"]
    machine(MACOS, WIFI)
    game = start()

    def share(query=""):
        return client.get(f"{game.keep_url}share/{query}", headers={"Host": "localhost:8000"}).text

    assert f"http://{WIFI}:8000{game.watch_url}" in share()
    assert 'href="?address=192.168.64.1"' in share()
    assert f"http://192.168.64.1:8000{game.watch_url}" in share("?address=192.168.64.1")
    assert f'href="?address={WIFI}"' in share("?address=192.168.64.1")
    assert "example.org" not in share("?address=example.org").split("<main")[1]


def through_old_powershell(output):
    return output.encode().decode("cp866").replace("\n", "\r\n").encode("utf-16")


@on_sqlite
def test_an_export_keeps_its_cyrillic_through_powershell_and_in_a_named_file(tmp_path):
    call_on(tmp_path, "import", "-", stdin=CYRILLIC)
    printed, file = call_on(tmp_path, "export").stdout, tmp_path / "games.jsonl"
    assert json.loads(through_old_powershell(printed))["title"] == "Пятница"
    assert call_on(tmp_path, "export", "-o", file).returncode == 0
    assert "Пятница" in file.read_text("utf-8")
    assert json.loads(file.read_bytes()) == json.loads(printed)
    assert "the database itself" in call_on(tmp_path, "export", "-o", tmp_path / "games.sqlite3").stderr
    assert "Cannot write" in call_on(tmp_path, "export", "-o", tmp_path / "no" / "folder").stderr


def test_on_windows_every_command_s_json_is_ascii(monkeypatch):
    monkeypatch.setattr(sys, "platform", "win32")
    printed = call("score", "-", "--json", stdin=record(players=["Аня", "Боря", "Вера"])).stdout
    assert printed.isascii()
    assert "Боря" in str(json.loads(printed))


@pytest.mark.skipif(os.name == "nt", reason="the stand-in for Python is a shell script")
def test_an_environment_whose_python_was_upgraded_is_made_anew(monkeypatch, tmp_path):
    python, steps = tmp_path / "python", []

    def answers(status):
        python.write_text(f"#!/bin/sh\nexit {status}\n")
        python.chmod(0o700)

    monkeypatch.setattr(bootstrap, "VENV", tmp_path)
    monkeypatch.setattr(bootstrap, "PYTHON", python)
    monkeypatch.setattr(bootstrap.venv, "create", lambda *_, **__: steps.append("made") or answers(0))
    monkeypatch.setattr(bootstrap, "succeeds", lambda *_: steps.append("installed") or True)
    for _start in range(2):
        bootstrap.install_project([])
    assert steps == ["made", "installed"]
    answers(1)
    bootstrap.install_project([])
    assert steps == ["made", "installed"] * 2


def test_on_windows_the_pacman_of_msys2_is_left_alone(monkeypatch):
    pretend(monkeypatch, bootstrap, "win32")
    monkeypatch.delattr(os, "geteuid", raising=False)
    monkeypatch.setattr(shutil, "which", lambda name: name == "pacman")
    assert bootstrap.install_packages(1) is False


def test_a_first_start_needs_neither_links_nor_permissions_which_exfat_lacks(monkeypatch, tmp_path):
    def unsupported(*_arguments, **_options):
        raise OSError(errno.EOPNOTSUPP, "Operation not supported")

    for name in ("link", "symlink", "chmod"):
        monkeypatch.setattr(os, name, unsupported)
    assert paths.secret_key(tmp_path / "data") == (tmp_path / "data" / "secret-key").read_text()
    static_files.Storage(tmp_path / "static").save("css/a.css", ContentFile(b"a {}"))
    assert (tmp_path / "static/css/a.css").read_bytes() == b"a {}"


def test_on_macos_libraries_are_sought_in_homebrew_too(monkeypatch):
    pretend(monkeypatch, pango, "darwin")
    monkeypatch.setenv("DYLD_FALLBACK_LIBRARY_PATH", "/own")
    for _time in range(2):
        pango.add_macos_folders()
    assert os.environ["DYLD_FALLBACK_LIBRARY_PATH"] == "/own:/opt/homebrew/lib:/usr/local/lib:/opt/local/lib:/usr/lib"


@on_sqlite
def test_sqlite_is_told_to_flush_a_mac_s_drive(db):
    assert connection.cursor().execute("PRAGMA fullfsync").fetchone() == (1,)


def test_on_windows_a_busy_port_is_reported_though_waitress_would_share_it(monkeypatch):
    pretend(monkeypatch, webserver, "win32")
    monkeypatch.setattr(webserver.waitress, "create_server", lambda *_, **__: "listening")
    with socket.create_server(("127.0.0.1", 0)) as other:
        port = other.getsockname()[1]
        with pytest.raises(OSError, match="in use"):
            webserver.listen("127.0.0.1", port)
    assert webserver.listen("127.0.0.1", port) == "listening"


def test_behind_a_tunnel_a_refused_form_names_the_missing_setting(db):
    client = Client(enforce_csrf_checks=True)
    form, origin = new_game_form(client.get(NEW_GAME)), {"Origin": "https://cards.example.org"}
    assert "SCOREKEEPER_URL=https://cards.example.org" in words(client.post(NEW_GAME, form, headers=origin))
    from_another_site = client.post(NEW_GAME, form, headers=origin | {"Sec-Fetch-Site": "cross-site"})
    assert (from_another_site.status_code, "example.org" in from_another_site.text) == (403, False)


@pytest.mark.parametrize(
    ("peer", "forwarded", "client"),
    [
        ("127.0.0.1", "::ffff:192.0.2.7", "::ffff:192.0.2.7"),
        ("127.0.0.1", "192.0.2.9, ::ffff:192.0.2.7", "::ffff:192.0.2.7"),
        ("127.0.0.1", "192.0.2.7:50000", "192.0.2.7"),
        ("192.0.2.1", "::ffff:192.0.2.7", "192.0.2.1"),
    ],
)
def test_a_dual_stack_proxy_s_clients_keep_their_own_addresses(peer, forwarded, client):
    application = webserver._with_whole_addresses(lambda environ, _start: environ["REMOTE_ADDR"])
    served = proxy_headers_middleware(application, "127.0.0.1", 1, {"x-forwarded-for"}, clear_untrusted=True)
    seen = served({"REMOTE_ADDR": peer, "HTTP_X_FORWARDED_FOR": forwarded}, None)
    assert ipaddress.ip_address(seen) == ipaddress.ip_address(client)


def test_a_zone_s_old_name_is_known_on_a_system_without_zones():
    zoneinfo.reset_tzpath([])
    try:
        assert zoneinfo.ZoneInfo.no_cache("Europe/Kiev").key == "Europe/Kiev"
    finally:
        zoneinfo.reset_tzpath()


def test_no_options_are_sent_that_pgbouncer_refuses(monkeypatch, tmp_path):
    monkeypatch.setenv("DATABASE_URL", "postgresql:///scorekeeper")
    assert set(environment.database(tmp_path)["OPTIONS"]) == {"connect_timeout"}


@pytest.mark.storage
@on_postgresql
@pytest.mark.skipif(not shutil.which("pgbouncer"), reason="needs pgbouncer")
@pytest.mark.parametrize("mode", ["session", "transaction"])
def test_games_are_stored_and_listed_through_pgbouncer(tmp_path, database, mode):
    url, port = urlsplit(database["DATABASE_URL"]), free_port()
    (tmp_path / "pool.ini").write_text(
        f"[databases]\n* = host={url.hostname} port={url.port} user={url.username} password={url.password}\n"
        f"[pgbouncer]\nlisten_addr=127.0.0.1\nlisten_port={port}\nunix_socket_dir=\nauth_type=any\npool_mode={mode}\n"
    )
    user = "nobody" if os.geteuid() == 0 else getpass.getuser()  # it refuses to run as root
    pooled = url._replace(netloc=f"{url.username}@127.0.0.1:{port}").geturl()
    with subprocess.Popen(["pgbouncer", "--quiet", "--user", user, tmp_path / "pool.ini"]) as pooler:
        try:
            for _try in range(100):
                if "Cannot connect" not in (done := call_on(tmp_path, "links", url=pooled)).stderr:
                    break
                time.sleep(0.1)
            assert done.returncode == 0, done.stderr
            assert call_on(tmp_path, "import", "-", stdin=CYRILLIC, url=pooled).returncode == 0
            assert "Пятница" in call_on(tmp_path, "links", url=pooled).stdout
        finally:
            pooler.terminate()
