"""Puts the templates, the licence and the compiled translations into the wheel."""

import runpy
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class BundleHook(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version == "editable":  # a checkout reads them all where they are
            return
        root = Path(self.root)
        runpy.run_path(str(root / "scorekeeper" / "hosting" / "translations.py"))["compile_catalogues"](root / "locale")
        for path in [
            root / "templates",
            root / "LICENSE",
            root / "NOTICE",
            *root.glob("locale/*/LC_MESSAGES/django.mo"),
        ]:
            build_data["force_include"][str(path)] = f"scorekeeper/{path.relative_to(root).as_posix()}"
