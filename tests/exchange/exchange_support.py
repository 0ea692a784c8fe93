"""What the suites of this folder share."""

import difflib
import json
import shutil
from pathlib import Path

from cli_support import CliTest, cli

ROOT = Path(__file__).resolve().parents[2]
DATA = Path(__file__).resolve().parent / "data"
OUTSIDE = ROOT.parent / "shared/outside"
BLANK = {"format": "sandtable-encounter", "version": 1, "map": {"rows": ["....."]}}


def changed_lines(before, after):
    lines = difflib.unified_diff(before.splitlines(), after.splitlines(), lineterm="", n=0)
    return [line[0] + line[1:].strip() for line in list(lines)[2:] if not line.startswith("@@")]


def tmx(objects="", layers="", tileset="", size=(6, 4), grid='orientation="orthogonal"'):
    return f"""<?xml version="1.0" encoding="UTF-8"?>
<map version="1.8" {grid} width="{size[0]}" height="{size[1]}" tilewidth="16" tileheight="16" nextobjectid="20">
 <!-- kept: <object id="99"/> -->
 <tileset firstgid="1" name="t" tilewidth="16" tileheight="16" tilecount="4" columns="4">{tileset}</tileset>{layers}
 <objectgroup id="2" name="Units">{objects}
 </objectgroup>
</map>
"""


class ExchangeTest(CliTest):
    def other_peoples(self, name):
        """A copy of a file or a folder that is not ours to keep in the project."""
        source = OUTSIDE / name
        if not source.exists():
            self.skipTest(f"{source} is not there")
        copy = shutil.copytree if source.is_dir() else shutil.copyfile
        extra = {"copy_function": shutil.copyfile} if source.is_dir() else {}
        path = Path(copy(source, self.folder / source.name, **extra))
        for folder in path.glob("**/") if source.is_dir() else []:
            folder.chmod(0o755)
        return path

    def done(self, *words, status=0):
        """What it printed as JSON. It may have warned."""
        result = cli(*words, "--json")
        self.assertEqual(result.returncode, status, result.stderr + result.stdout)
        return json.loads(result.stdout)

    def refused(self, *words):
        result = cli(*words)
        self.assertEqual(result.returncode, 2, result.stdout)
        return result.stderr

    def imported(self, source, *options):
        """The encounter, which is also left in `self.file`."""
        self.file = self.folder / "encounter.json"
        self.report = self.done("import", source, "-o", self.file, *options)
        return self.saved()

    def saved(self):
        return json.loads(self.file.read_text(encoding="utf-8"))

    def edit(self, change):
        encounter = self.saved()
        change(encounter)
        self.file.write_text(json.dumps(encounter), encoding="utf-8")

    def unit(self, name, encounter=None):
        return next(unit for unit in (encounter or self.saved())["units"] if unit["id"] == name)

    def edit_unit(self, name, /, **values):
        self.edit(lambda encounter: self.unit(name, encounter).update(values))
