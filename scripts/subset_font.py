"""Cuts the bundled font from DejaVu Sans: `python scripts/subset_font.py FOLDER_WITH_THE_TTF_FILES`."""

import sys
from pathlib import Path

from fontTools import subset

TARGET = Path(__file__).resolve().parents[1] / "scorekeeper" / "static" / "scorekeeper" / "fonts"
# Latin with its first extension, Cyrillic, punctuation, and the signs that the sheets use.
LETTERS = "20-7E,A0-17F,400-45F,490-491,2010-2026,20AC,20B4,20BD,2116,2153-2154,2212"
SIGNS = "←→↶↷≤≥⌫●★☼☾♠♣♥♦⚠✓✗"

if __name__ == "__main__":
    for source, name in (("DejaVuSans.ttf", "pad.woff2"), ("DejaVuSans-Bold.ttf", "pad-bold.woff2")):
        options = [f"--unicodes={LETTERS}", f"--text={SIGNS}", "--flavor=woff2", "--no-hinting", "--layout-features="]
        options.append("--notdef-outline")  # a letter that no font has prints as a box, not as nothing
        subset.main([str(Path(sys.argv[1]) / source), *options, f"--output-file={TARGET / name}"])
