"""The wheel, installed away from the checkout."""

import re
import subprocess
import sys
import urllib.request
import zipfile

from tests.processes import ROOT, Server, direct
from tests.records import all_pass, record


def test_the_wheel_serves_pages_fonts_translations_and_pdfs(tmp_path):
    build = [sys.executable, "-m", "build", "--no-isolation", "--outdir", tmp_path, ROOT]
    subprocess.run(build, check=True, capture_output=True)
    site = tmp_path / "site"
    zipfile.ZipFile(next(tmp_path.glob("*.whl"))).extractall(site)
    # First on the path, the wheel's packages hide the checkout's.
    launch = f"import sys; sys.path.insert(0, {str(site)!r}); import scorekeeper.cli, referee; "
    launch += f"assert referee.__file__.startswith({str(site)!r}); sys.exit(scorekeeper.cli.main())"

    with Server(tmp_path / "data", command=[sys.executable, "-c", launch], collects=True, migrates=True) as server:

        def get(url):
            with direct.open(urllib.request.Request(url, headers={"Accept-Language": "ru"})) as response:
                return response.read()

        keep, _watch = server.store(record(all_pass(2, 3, 5)))
        page = get(keep).decode()
        assert "Распасы" in page
        styles = get(server.url + re.search(r'href="([^"]*base\.[^"]*css)"', page)[1]).decode()
        font = re.search(r'url\("\.\./(fonts/[^"]*)"', styles)[1]
        assert get(f"{server.url}/static/scorekeeper/{font}").startswith(b"wOF2")
        assert get(f"{keep}record.pdf").startswith(b"%PDF")
    assert server.url in server.log.read_text()
