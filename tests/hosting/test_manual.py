"""The configuration and the commands of docs/hosting/server.md, run as they are printed there."""

import json
import re
import shutil
import socket
import sqlite3
import ssl
import subprocess
import sys
import time
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from pathlib import Path

import psycopg
import pytest

from benchmarks.server.phone import Phone
from tests.commands import call_on
from tests.hosting.club import POSTGRESQL, exported, notes, on_postgresql, phone_at, running, start_by_form
from tests.processes import ROOT, Server, environment, free_port
from tests.records import all_pass, record

pytestmark = pytest.mark.storage
MANUAL = (ROOT / "docs" / "hosting" / "server.md").read_text(encoding="utf-8")
HOST = "score.example.org"


def printed(start):
    [block] = [block for block in re.findall(r"```\w+\n(.*?)```", MANUAL, re.DOTALL) if block.startswith(start)]
    return block


def program(name):
    return shutil.which(name) or shutil.which(name, path="/usr/sbin") or pytest.skip(f"{name} is not installed")


@contextmanager
def nginx(folder, servers, plain_port, secure_port):
    """The manual's configuration, with only its ports and the certificate's place changed."""
    request = f"req -x509 -newkey rsa:2048 -nodes -keyout privkey.pem -out fullchain.pem -subj /CN={HOST} -addext"
    words = [program("openssl"), *request.split(), f"subjectAltName=DNS:{HOST}"]
    subprocess.run(words, cwd=folder, check=True, capture_output=True)
    site = printed("upstream")
    for theirs, ours in {
        "listen 80": f"listen 127.0.0.1:{plain_port}",
        "listen 443": f"listen 127.0.0.1:{secure_port}",
        ":8001;": f":{servers[0].port};",
        ":8002;": f":{servers[1].port};",
        f"/etc/letsencrypt/live/{HOST}": str(folder),
    }.items():
        assert theirs in site
        site = site.replace(theirs, ours)
    scratch = "".join(f"{use}_temp_path {use};" for use in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
    main = f"daemon off; master_process off; pid nginx.pid; events {{}} http {{ {scratch} {site} }}"
    (folder / "nginx.conf").write_text(main)
    with subprocess.Popen([program("nginx"), "-p", folder, "-c", "nginx.conf", "-e", "stderr"]) as process:
        try:
            while not (folder / "nginx.pid").exists():
                assert process.poll() is None
                time.sleep(0.05)
            yield ssl.create_default_context(cafile=folder / "fullchain.pem")
        finally:
            process.terminate()


def test_a_table_plays_through_nginx_and_goes_on_when_one_process_dies(tmp_path, database):
    program("nginx")
    plain_port, secure_port = free_port(), free_port()
    address = f"https://{HOST}:{secure_port}"

    def new_phone(trust):
        # Connected by hand, so that the name is checked against the certificate and never looked up.
        connection = HTTPConnection("127.0.0.1", secure_port)
        connection.sock = trust.wrap_socket(socket.create_connection(("127.0.0.1", secure_port)), server_hostname=HOST)
        return Phone(connection, {"Host": f"{HOST}:{secure_port}", "Origin": address})

    both = [Server(tmp_path / "data", SCOREKEEPER_URL=address, **database) for _process in range(2)]
    with running(*both), nginx(tmp_path, both, plain_port, secure_port) as trust:
        plain = Phone(HTTPConnection("127.0.0.1", plain_port)).ask("/new/hearts/")
        assert (plain.status, plain.headers["Location"]) == (301, f"https://{HOST}/new/hearts/")

        keeper, watcher = new_phone(trust), new_phone(trust)
        page = keeper.open(start_by_form(keeper).headers["Location"])
        assert page.headers["Strict-Transport-Security"] == "max-age=31536000"
        assert {"Secure" in cookie for cookie in page.headers.get_all("Set-Cookie")} == {True}
        files = re.findall('"(/static/[^"]+)"', page.text)
        assert {keeper.ask(file).status for file in [*files, "/app-worker.js?no-python", "/health/"]} == {200}
        shared = re.findall(rf"{address}(/g/[\w-]+/)", keeper.ask(f"{keeper.link}share/").text)
        [watch_link] = set(shared) - {keeper.link}
        watcher.open(watch_link)

        for number in range(6):
            if number == 3:
                both[0].kill()
            assert keeper.save(keeper.next_deal(f"deal {number}")).status == 200
            assert f"deal {number}" in watcher.poll().text
        assert notes(both[1]) == [f"deal {number}" for number in range(6)]


def test_a_backup_taken_during_play_brings_the_game_back_under_its_old_link(tmp_path, database):
    program("pg_dump" if POSTGRESQL else "sqlite3")
    sqlite = 'sqlite3 "$SCOREKEEPER_DATA/games.sqlite3" "'
    backup, restore = ("pg_dump", "pg_restore") if POSTGRESQL else (f"{sqlite}.backup", f"{sqlite}.restore")

    def run(start):
        subprocess.run(printed(start), shell=True, check=True, cwd=tmp_path, env=environment(server.data, **database))

    with Server(tmp_path / "data", **database) as server:
        phone = phone_at(server, server.store(record())[0])
        phone.save(phone.next_deal("before the backup"))
        run(backup)
        assert phone.save(phone.next_deal("after the backup")).status == 200
    run(restore)
    with server:
        phone = phone_at(server, phone.link)
        phone.save(phone.next_deal("after the restore"))
        assert notes(server) == ["before the backup", "after the restore"]


@on_postgresql
def test_going_back_to_a_dump_from_before_the_companys_tables(tmp_path, database):
    program("pg_dump")

    def run(command):
        return subprocess.run(command, shell=True, cwd=tmp_path, env=environment(tmp_path, **database)).returncode

    def tables():
        with psycopg.connect(database["DATABASE_URL"]) as connection:
            return sorted(connection.execute("SELECT tablename FROM pg_tables WHERE schemaname = 'public'"))

    assert run(f"{sys.executable} {ROOT / 'manage.py'} migrate scorekeeper 0004 --verbosity 0") == 0
    assert run(printed("pg_dump")) == 0
    before = tables()
    server = Server(tmp_path, **database)
    server.store(record())
    upgraded = tables()
    assert ("company_company",) in set(upgraded) - set(before)

    dump = tmp_path / "scorekeeper.dump"
    whole = dump.read_bytes()
    dump.write_bytes(whole[: len(whole) // 2])
    assert run(printed("pg_restore")) != 0
    assert (tables(), len(exported(server))) == (upgraded, 1)

    dump.write_bytes(whole)
    assert run(printed("pg_restore")) == 0
    assert tables() == before
    assert exported(server) == []  # which upgrades it again


@on_postgresql
@pytest.mark.parametrize("release", ["preference-1.sql", "preference-2.sql"])
def test_an_older_releases_file_moves_to_postgresql_and_is_left_as_it_was(tmp_path, database, release):
    file = tmp_path / "games.sqlite3"
    with closing(sqlite3.connect(file)) as old:
        old.executescript((ROOT / "tests/fixtures" / release).read_text("utf-8"))
    content = file.read_bytes()
    assert call_on(tmp_path, "restore", file, url=database["DATABASE_URL"]).returncode == 0
    assert file.read_bytes() == content
    assert exported(Server(tmp_path, **database)) == exported(Server(tmp_path)) != []


@on_postgresql
def test_moving_to_postgresql_keeps_every_row_and_play_goes_on_under_the_old_link(tmp_path, database):
    def rows(**env):
        command = [sys.executable, ROOT / "manage.py", "dumpdata", "--exclude", "scorekeeper.usage"]
        dumped = subprocess.run(command, env=environment(tmp_path, **env), check=True, capture_output=True)
        return json.loads(dumped.stdout)

    def move():
        env = environment(tmp_path, **database)
        env["PATH"] = f"{Path(sys.executable).parent}:{env['PATH']}"
        return subprocess.run(printed("scorekeeper restore"), shell=True, env=env, capture_output=True, text=True)

    with Server(tmp_path) as server:  # killed at the end, so the latest deals are only in the log
        paid = {"type": "paid", "from": "Anna", "to": "Boris", "amount": "5"}
        server.store({"company": "Fridays", "games": [record(all_pass(2, 3, 5), {"type": "end"})], "money": [paid]})
        phone = phone_at(server, server.store(record())[0])
        phone.save(phone.next_deal("on SQLite"))
    before = rows()
    assert {"company.moneyline", "scorekeeper.revision", "scorekeeper.bookmark"} <= {row["model"] for row in before}
    assert move().returncode == 0
    assert rows(**database) == before
    assert "not empty" in move().stderr

    with Server(tmp_path, **database) as server:
        phone = phone_at(server, phone.link)
        assert phone.save(phone.next_deal("on PostgreSQL")).status == 200
        server.store(record())
        entries = json.loads(phone.ask(f"{phone.link}record.json").text)["entries"]
        assert [entry["note"] for entry in entries] == ["on SQLite", "on PostgreSQL"]


def test_every_setting_is_in_the_manual():
    source = "".join(
        file.read_text(encoding="utf-8")
        for file in [ROOT / "scorekeeper/settings.py", *ROOT.glob("scorekeeper/hosting/*.py")]
    )
    assert set(re.findall(r'"(SCOREKEEPER_\w+)"', source)) == set(re.findall(r"`(SCOREKEEPER_\w+)`", MANUAL))
