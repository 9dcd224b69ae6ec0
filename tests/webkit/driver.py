"""Starting WebKitGTK, the engine of every iPhone, on a screen that nobody sees."""

import os
import shutil
import signal
import socket
import subprocess
import time
from contextlib import contextmanager, suppress
from pathlib import Path

from selenium import webdriver
from selenium.webdriver.common.proxy import Proxy, ProxyType
from selenium.webdriver.remote.client_config import ClientConfig
from selenium.webdriver.remote.remote_connection import RemoteConnection

from tests.processes import free_port

# Each program, with the Debian package that has it.
PROGRAMS = {"WebKitWebDriver": "webkit2gtk-driver", "Xvfb": "xvfb"}
# With a session bus, each browser would start a desktop's services.
BARE = {"NO_AT_BRIDGE": "1", "GTK_A11Y": "none", "GDK_BACKEND": "x11", "DBUS_SESSION_BUS_ADDRESS": "disabled:"}
# WebKitGTK 2.50 often fails an assertion of its own, in CheckedRef.h, when it collects a script's leftover DOM objects.
# No browser here lives long enough to miss the memory.
NO_COLLECTOR = {"JSC_useGC": "false"}
# Optimising Pyodide's WebAssembly costs more than it saves in a test.
UNOPTIMISED = {"JSC_useOMGJIT": "false"}
# With no graphics card, OpenGL is compiled and run on the processor. The search for video plug-ins is slow too.
PLAINLY_DRAWN = {
    "WEBKIT_DISABLE_COMPOSITING_MODE": "1",
    "WEBKIT_DISABLE_DMABUF_RENDERER": "1",
    "WEBKIT_SKIA_ENABLE_CPU_RENDERING": "1",
    "GST_PLUGIN_SYSTEM_PATH_1_0": "",
    "GST_REGISTRY_FORK": "no",
}


def missing_packages():
    return [package for program, package in PROGRAMS.items() if not shutil.which(program)]


@contextmanager
def screen():
    """Gives its name for DISPLAY. Xvfb chooses a free one itself, so two may start at once."""
    words = ["Xvfb", "-displayfd", "1", "-screen", "0", "800x1000x24", "-nolisten", "tcp", "-noreset"]
    with subprocess.Popen(words, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as process:
        try:
            yield f":{int(process.stdout.readline())}"
        finally:
            process.terminate()


@contextmanager
def browser(display, home, network):
    """A Selenium driver with an empty profile."""
    options = webdriver.WebKitGTKOptions()
    options.binary_location = _mini_browser()
    options.add_argument("--automation")
    options.proxy = Proxy({"proxyType": ProxyType.MANUAL, "httpProxy": network.address, "sslProxy": network.address})
    env = (
        os.environ
        | BARE
        | NO_COLLECTOR
        | UNOPTIMISED
        | PLAINLY_DRAWN
        | {"DISPLAY": display, "HOME": str(home), "LANG": "C.UTF-8"}
    )
    with _driver_process(env, home / "driver.log") as url:
        config = ClientConfig(url, proxy=Proxy({"proxyType": ProxyType.DIRECT}), timeout=60)
        with webdriver.Remote(RemoteConnection(client_config=config), options=options) as driver:
            driver.set_page_load_timeout(30)
            driver.set_window_size(447, 860)  # as narrow as it goes
            yield driver


def _mini_browser():
    found = [*Path("/usr/lib").glob("*/webkit2gtk-4.*/MiniBrowser"), *Path("/usr/libexec").glob("webkit*/MiniBrowser")]
    return str(max(found))


@contextmanager
def _driver_process(env, log):
    port = free_port()
    words = ["WebKitWebDriver", "--host=127.0.0.1", f"--port={port}"]
    with log.open("wb") as output:
        process = subprocess.Popen(words, env=env, stdout=output, stderr=output, start_new_session=True)
    try:
        while not _listens(port):
            assert process.poll() is None, f"WebKit's driver did not start:\n{log.read_text()}"
            time.sleep(0.02)
        yield f"http://127.0.0.1:{port}"
    finally:
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)  # the browser too
        process.wait()


def _listens(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0
