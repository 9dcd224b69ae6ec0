"""The outside cases with known answers, read from a folder beside the checkout."""

import json
import os
from pathlib import Path

import pytest

FOLDER = Path(os.environ.get("SCOREKEEPER_CASES", Path(__file__).resolve().parents[2] / "shared" / "cases"))


def cases(*files):
    """Parameters for a test, one for each case; a single skipped one where a file is absent."""
    found = []
    for file in files:
        path = FOLDER / f"{file}.jsonl"
        if not path.exists():
            found.append(pytest.param(None, id=file, marks=pytest.mark.skip(reason=f"no outside cases at {path}")))
            continue
        for line in path.read_text(encoding="utf-8").splitlines():
            case = json.loads(line)
            found.append(pytest.param(case, id=case["name"]))
    return found
