"""The built app on a plain host, in browsers that keep it on a disk."""

import shutil

import pytest
from django.conf import settings
from playwright.sync_api import sync_playwright

from benchmarks.phone.host import Host
from scorekeeper.hosting.paths import alone_in
from tests.commands import call
from tests.phone.handset import Handset
from tests.processes import free_port


@pytest.fixture(scope="session")
def built():
    """Built once for a whole run, however many processes share the tests."""
    if not (shutil.which("node") and shutil.which("npm")):
        pytest.skip("building the app for phones needs Node.js and npm")
    folder = settings.SHARED_FOLDER / "phone" / "built"
    with alone_in(folder.parent):
        if not (folder / "index.html").exists():
            done = call("build-app", folder)
            assert done.returncode == 0, done.stderr
    return folder


@pytest.fixture(scope="package")
def playwright():
    with sync_playwright() as playwright:
        yield playwright


@pytest.fixture
def host(built):
    return Host(built, free_port())


@pytest.fixture
def new_handset(playwright, tmp_path_factory):
    """A script error, a blocked resource or a request to any other host fails the test."""
    made = []

    def make(url, **options):
        made.append(Handset(playwright, tmp_path_factory.mktemp("profile"), url, **options))
        return made[-1]

    yield make
    for handset in made:
        handset.throw_away()
    assert [fault for handset in made for fault in handset.faults] == []


@pytest.fixture
def handset(host, new_handset):
    """A phone that has visited once. The host is off from then on."""
    handset = new_handset(host.url)
    with host.serving():
        handset.install()
    return handset


@pytest.fixture(scope="package")
def _kept_running(playwright, built, tmp_path_factory):
    host = Host(built, free_port())
    handset = Handset(playwright, tmp_path_factory.mktemp("profile"), host.url)
    try:
        with host.serving():
            handset.install()
        yield host, handset
    finally:
        handset.throw_away()


@pytest.fixture
def used_handset(_kept_running):
    """Like `handset`, but it saves a start of Python: other tests have left their games on it, and more will follow."""
    _host, handset = _kept_running
    yield handset
    handset.leave_one_blank_page()
    faults, handset.faults = handset.faults, []
    assert faults == []


@pytest.fixture
def its_host(_kept_running):
    """That of `used_handset`."""
    return _kept_running[0]
