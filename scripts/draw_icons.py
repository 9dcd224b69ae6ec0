"""Draw the home-screen icons from icon.svg. Run as `python scripts/draw_icons.py`; it needs Chromium."""

import re
import shutil
from io import BytesIO
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

FOLDER = Path(__file__).resolve().parents[1] / "scorekeeper" / "static" / "scorekeeper"

rounded = (FOLDER / "icon.svg").read_text()
# A phone cuts its own shape out of this one.
full = re.sub(r' rx="\d+"', "", rounded)

with sync_playwright() as playwright:
    page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
    for name, size, drawing in (("192", 192, rounded), ("512", 512, rounded), ("full", 512, full)):
        page.set_viewport_size({"width": size, "height": size})
        page.set_content(f'<body style="margin: 0">{drawing}')
        picture = Image.open(BytesIO(page.screenshot(omit_background=True)))
        picture.quantize(32).save(FOLDER / "icons" / f"{name}.png", optimize=True)
