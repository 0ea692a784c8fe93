"""The build's check of layers.txt, on a small tree of its own."""

import os
import subprocess
import tempfile
import unittest
from pathlib import Path

CHECK = Path(__file__).resolve().parents[2] / "cmake" / "CheckLayers.cmake"


def complaint_about(file, text):
    with tempfile.TemporaryDirectory() as folder:
        root = Path(folder)
        (root / "layers.txt").write_text("core/low\ncore/high\nwidgets/top\n")
        (root / file).parent.mkdir(parents=True)
        (root / file).write_text(text)
        done = subprocess.run([os.environ["CMAKE_COMMAND"], f"-DROOT={root}", "-P", CHECK],
                              capture_output=True, text=True, check=False)
    return " ".join(done.stderr.split()) if done.returncode else ""


class LayersTest(unittest.TestCase):
    def test_a_folder_uses_itself_and_those_above(self):
        self.assertEqual(complaint_about("core/high/a.h", '#include "core/low/b.h"\n#include "core/high/c.h"\n'), "")

    def test_nothing_else_is_included_however_it_is_written(self):
        for include in ('"core/high/b.h"', "<core/high/b.h>", '"../high/b.h"', '"widgets/top/b.h"', '"app/cli/b.h"'):
            with self.subTest(include):
                self.assertIn(f"core/low/a.cpp: {include[1:-1]} is not in a folder that comes before",
                              complaint_about("core/low/a.cpp", f"#include {include}\n"))

    def test_a_new_folder_must_take_a_place(self):
        self.assertIn("its folder is not in layers.txt", complaint_about("core/low/inner/a.h", ""))


if __name__ == "__main__":
    unittest.main()
