"""What the Python suites of this folder share."""

import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path
from typing import Any


def cli(*words: str | Path) -> subprocess.CompletedProcess[str]:
    return subprocess.run([os.environ["SANDTABLE_CLI"], *words], capture_output=True, encoding="utf-8", check=False)


class CliTest(unittest.TestCase):
    def setUp(self) -> None:
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)

    def write(self, name: str, text: str) -> Path:
        path = self.folder / name
        path.write_text(text, encoding="utf-8")
        return path

    def printed(self, result: subprocess.CompletedProcess[str]) -> Any:
        self.assertEqual((result.returncode, result.stderr), (0, ""))
        return json.loads(result.stdout)
