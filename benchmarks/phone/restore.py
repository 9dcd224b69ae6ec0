"""Restoring the largest backup in the app on a phone, and saving it again: `python -m benchmarks.phone.restore`.

Chromium stops a service worker that is busy for 30 seconds, but not while a debugger is attached to it, as Playwright's
always is. So this speaks the DevTools protocol itself, to the page alone. It fails unless every game comes back.
"""

import argparse
import base64
import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import Any

import django
import websocket

from benchmarks.phone.host import Host
from benchmarks.server.club import evening

PATIENCE = 120  # seconds with no change on the page
LONGEST_PAUSE = 30
_SEEN = """[location.search.includes("job="), document.querySelector("#job p")?.innerText ?? "",
    document.querySelector("#job progress")?.value ?? 0, document.querySelector("#messages")?.innerText ?? ""]"""


class Tab:
    def __init__(self, socket: websocket.WebSocket) -> None:
        self._socket, self._numbers = socket, count(1)
        self._session = ""
        [page] = (target for target in self.targets() if target["type"] == "page")
        self._session = self.send("Target.attachToTarget", targetId=page["targetId"], flatten=True)["sessionId"]
        self.send("Emulation.setDeviceMetricsOverride", width=360, height=740, deviceScaleFactor=1, mobile=True)

    def send(self, method: str, **given: object) -> Any:
        """Empty if the page was changing."""
        number = next(self._numbers)
        to_page = {"sessionId": self._session} if not method.startswith(("Target.", "Browser.")) else {}
        self._socket.send(json.dumps({"id": number, "method": method, "params": given} | to_page))
        while (answer := json.loads(self._socket.recv())).get("id") != number:
            pass
        return answer.get("result", {})

    def targets(self) -> list[dict[str, Any]]:
        return list(self.send("Target.getTargets")["targetInfos"])

    def value(self, script: str) -> Any:
        return self.send("Runtime.evaluate", expression=script, returnByValue=True).get("result", {}).get("value")

    def wait_for(self, script: str) -> None:
        deadline = time.monotonic() + PATIENCE
        while not self.value(f"document.readyState === 'complete' && Boolean({script})"):
            if time.monotonic() > deadline:
                raise SystemExit(f"Waited in vain for {script}: {self.value('document.body.innerText')}")
            time.sleep(0.1)

    def picture(self, file: Path) -> None:
        file.write_bytes(base64.b64decode(self.send("Page.captureScreenshot").get("data", "")))


@contextmanager
def chromium(profile: Path) -> Iterator[Tab]:
    program = os.environ.get("CHROMIUM") or shutil.which("chromium") or shutil.which("google-chrome") or "chromium"
    options = ["--headless", "--no-sandbox", "--no-first-run", "--no-proxy-server", "--remote-debugging-port=0"]
    options += ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", f"--user-data-dir={profile}", "--lang=en"]
    announced = profile / "DevToolsActivePort"
    announced.unlink(missing_ok=True)
    with subprocess.Popen([program, *options, "about:blank"], stderr=subprocess.DEVNULL) as browser:
        try:
            while not (announced.exists() and len(announced.read_text().split()) == 2):
                if browser.poll() is not None:
                    raise SystemExit("Chromium did not start.")
                time.sleep(0.1)
            port, path = announced.read_text().split()
            address = f"ws://127.0.0.1:{port}{path}"
            socket = websocket.create_connection(address, PATIENCE, suppress_origin=True, http_no_proxy=["127.0.0.1"])
            with closing(socket):
                yield Tab(socket)
        finally:
            browser.terminate()


def follow(tab: Tab, name: str, until: str, pictures: Path | None) -> bool:
    """Watch a job's page. True if it never stood still for as long as Chromium allows."""
    began = changed = printed = time.monotonic()
    last, steps, longest = None, 0, 0.0
    while not tab.value(f"Boolean({until})"):
        seen, now = tab.value(_SEEN), time.monotonic()
        if seen != last:
            last, steps, longest, changed = seen, steps + 1, max(longest, now - changed), now
        if now - changed > PATIENCE:
            raise SystemExit(f"{name} hangs at: {tab.value('document.body.innerText')}")
        if seen and now - printed > 20:
            print(f"  {now - began:.0f} s: {seen[1]}", flush=True)
            printed = now
            if pictures:
                tab.picture(pictures / f"{name}.png")
        if any(target["attached"] for target in tab.targets() if target["type"] == "service_worker"):
            raise SystemExit("A debugger is attached to the worker.")
        time.sleep(0.25)
    longest = max(longest, time.monotonic() - changed)
    print(f"{name}: {time.monotonic() - began:.0f} s, {steps} changes of the page, at most {longest:.1f} s apart")
    return longest < LONGEST_PAUSE


def measure(folder: Path, built: Path, games: int, pictures: Path | None) -> bool:
    game, host, backup = evening(50), Host(built), folder / "backup.json"
    backup.write_text(json.dumps([game | {"id": str(number)} for number in range(games)], separators=(",", ":")))
    with chromium(folder / "profile") as tab:
        with host.serving():
            tab.send("Page.navigate", url=host.url)
            tab.wait_for("document.querySelector('#on-phone')")
        tab.send("Page.navigate", url=f"{host.url}data/")
        tab.wait_for("document.querySelector('[type=file]')")
        field = tab.send("Runtime.evaluate", expression="document.querySelector('[type=file]')")["result"]["objectId"]
        tab.send("DOM.setFileInputFiles", files=[str(backup)], objectId=field)
        time.sleep(1)  # the page reads the picked file
        tab.value("document.querySelector('[type=file]').form.requestSubmit()")
        restored = follow(tab, "restoring", "document.querySelector('#messages')?.innerText", pictures)
        print(tab.value("document.querySelector('#messages').innerText"))

    # In a new browser, which has only what was stored.
    downloads = folder / "downloads"
    with chromium(folder / "profile") as tab:
        tab.send("Browser.setDownloadBehavior", behavior="allow", downloadPath=str(downloads))
        tab.send("Page.navigate", url=f"{host.url}data/")
        tab.wait_for("document.querySelector('[href*=\"backup.json\"]')")
        saved, ids = True, set[str]()
        parts = [f"{host.url}data/backup.json"]
        while parts:
            tab.send("Page.navigate", url=parts.pop(0))
            listed = "document.querySelector('[href*=\"?part=\"]')"
            saved &= follow(tab, "saving", f"document.querySelector('#job.ended') || {listed}", pictures)
            ids |= _downloaded(downloads, tab, listed, parts)
    print(f"the phone's own backup has {len(ids)} of the {games} games")
    return restored and saved and len(ids) == games


def _downloaded(downloads: Path, tab: Tab, listed: str, parts: list[str]) -> set[str]:
    """The ids in the file that comes. If a list of parts comes instead, they are added to `parts`."""
    deadline = time.monotonic() + PATIENCE
    while time.monotonic() < deadline:
        for file in downloads.glob("*.json"):
            with suppress(ValueError):  # still being written
                ids = {game["id"] for game in json.loads(file.read_bytes())}
                file.unlink()
                return ids
        if tab.value(f"document.readyState === 'complete' && Boolean({listed})"):
            parts += tab.value("[...document.querySelectorAll('[href*=\"?part=\"]')].map((link) => link.href)")
            return set()
        time.sleep(0.25)
    raise SystemExit("No file came.")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=2000, help="of 50 deals each; a few hundred at least")
    parser.add_argument("--built", type=Path, help="a build of this version, to save making one")
    parser.add_argument("--pictures", type=Path, help="a folder for pictures of the progress")
    arguments = parser.parse_args()
    os.environ.update(DJANGO_SETTINGS_MODULE="scorekeeper.settings", SCOREKEEPER_SECRET_KEY="unused")
    django.setup()
    from scorekeeper.phone.builder import site

    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        folder, built = Path(scratch), arguments.built
        if built is None:
            site.build(built := folder / "app")
        return 0 if measure(folder, built, arguments.games, arguments.pictures) else 1


if __name__ == "__main__":
    sys.exit(main())
