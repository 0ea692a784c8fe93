"""What `sandtable-cli schema` prints, under a real validator."""

import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path
from typing import Any

from jsonschema import Draft7Validator

SOURCE = Path(__file__).resolve().parents[2]
FIXTURES = SOURCE / "tests/compatibility/version-1"
DUEL = SOURCE / "resources/samples/duel.json"
CAMPAIGN = SOURCE / "resources/campaigns/the-ash-road/campaign.json"
REMOVED = object()


def cli(*words: str | Path) -> subprocess.CompletedProcess[str]:
    return subprocess.run([os.environ["SANDTABLE_CLI"], *words], capture_output=True, encoding="utf-8", check=False)


def read(path: Path) -> Any:
    return json.loads(path.read_text(encoding="utf-8"))


def changed(file: Path, path: str, value: Any) -> Any:
    document = read(file)
    *parents, last = [int(key) if key.isdigit() else key for key in path.split(".")]
    holder = document
    for key in parents:
        holder = holder[key] if isinstance(key, int) else holder.setdefault(key, {})
    if value is REMOVED:
        del holder[last]
    else:
        holder[last] = value
    return document


class SchemaTest(unittest.TestCase):
    schemas: dict[str, Any]

    @classmethod
    def setUpClass(cls) -> None:
        cls.schemas = {kind: json.loads(cli("schema", kind).stdout) for kind in ("encounter", "rulebook", "project")}

    def setUp(self) -> None:
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)

    def faults(self, kind: str, document: Any) -> list[str]:
        return [error.message for error in Draft7Validator(self.schemas[kind]).iter_errors(document)]

    def write(self, document: Any) -> Path:
        path = self.folder / "file.json"
        path.write_text(json.dumps(document), encoding="utf-8")
        return path

    def test_all_are_valid_schemas(self) -> None:
        for kind, schema in self.schemas.items():
            Draft7Validator.check_schema(schema)
            self.assertEqual(schema["properties"]["format"], {"const": f"sandtable-{kind}"})

    def test_every_sample_and_fixture_is_valid(self) -> None:
        samples = sorted(SOURCE.glob("resources/samples/*.json"))
        rulebooks = sorted(SOURCE.glob("resources/rulebooks/*.json"))
        self.assertGreater(len(samples), 10)
        self.assertGreater(len(rulebooks), 2)
        others = [FIXTURES / "encounter.json", SOURCE / "resources/stock-types.json"]
        for path in [*samples, *others, *SOURCE.glob("examples/*/*.json")]:
            with self.subTest(path.name):
                self.assertEqual(self.faults("encounter", read(path)), [])
        for path in [*rulebooks, FIXTURES / "rulebook.json"]:
            with self.subTest(path.name):
                self.assertEqual(self.faults("rulebook", read(path)), [])

    def test_encounter_inside_a_replay_is_valid(self) -> None:
        for name in ("battle.replay.json", "saved.fight.json"):
            self.assertEqual(self.faults("encounter", read(FIXTURES / name)["encounter"]), [])

    def test_schema_and_program_accept_the_same_values(self) -> None:
        for path, value in [
            ("units.0.stats.health", 1_000_000),
            ("units.0.stats.health", 12.0),
            ("units.0.weapon.multiplier", 0.5),
            ("units.0.ai", "Heal 90 x2, Attack"),
            ("units.0.ai", ["Attack", {"behavior": "Flee", "priority": 1000, "weight": 0.5}]),
            ("units.0.notes", {"Cost": "3"}),
            ("$schema", "encounter.schema.json"),
        ]:
            with self.subTest(path=path, value=value):
                document = changed(DUEL, path, value)
                self.assertEqual(self.faults("encounter", document), [])
                self.assertEqual(cli("validate", self.write(document)).stderr, "")

    def test_schema_and_program_find_the_same_mistakes(self) -> None:
        for path, value in [
            ("format", "sandtable-replay"),
            ("version", 3),
            ("map", REMOVED),
            ("map.rows", []),
            ("map.rows", ["." * 257]),
            ("map.rows.0", "# é #"),
            ("rules.clock", "realtime"),
            ("rules.knockEarly.enabled", "yes"),
            ("rules.turnLimt", 5),
            ("rules.stats", {"armour": [1]}),
            ("units.0.id", REMOVED),
            ("units.0", {"id": "nowhere", "side": "party"}),
            ("units.0.at", [1, 2, 3]),
            ("units.0.patrol", [1, 2]),
            ("units.0.stats.health", 0),
            ("units.0.stats.health", 1_000_001),
            ("units.0.stats.health", 2.5),
            ("units.0.stats.health", "12"),
            ("units.0.weapon.maxRnge", 2),
            ("units.0.name", "x" * 201),
            ("units.0.ai", "tactican"),
            ("units.0.ai", [{"behavior": "Dodge"}]),
            ("units.0.ai", [{"behavior": "Heal", "priority": 0}]),
            ("units.0.abilities", [3]),
            ("units.0.story.choices", [-1]),
            ("unitTypes.ogre.weapon.hits", 0),
            ("terrain.mud", {"glyph": "mm"}),
            ("objectives.win.kind", "conquer"),
            ("waves.late.rounds", -1),
            ("abilities.blast.area", 21),
            ("statuses.dazed.stuns", 1),
        ]:
            with self.subTest(path=path, value=value):
                document = changed(DUEL, path, value)
                self.assertNotEqual(self.faults("encounter", document), [])
                self.assertNotEqual(cli("validate", self.write(document)).stderr, "")

    def test_rulebook_holds_only_what_can_be_shared(self) -> None:
        for path, value in [("units", []), ("zones", {}), ("rulebook", "other.json"), ("rules.sight", "both")]:
            with self.subTest(path):
                document = changed(FIXTURES / "rulebook.json", path, value)
                self.assertEqual(len(self.faults("rulebook", document)), 1)
                self.assertIn(path, cli("validate", self.write(document)).stderr)

    def test_project_schema_and_program_find_the_same_mistakes(self) -> None:
        self.assertEqual(self.faults("project", read(CAMPAIGN)), [])
        self.assertEqual(self.faults("project", changed(CAMPAIGN, "encounters.0", "plain.json")), [])
        for path, value, place in [
            ("party.0.id", REMOVED, "party[0].id"),
            ("carry.wounds", 1, "carry.wounds"),
            ("carry.gold", True, "carry.gold"),
            ("encounters.0.level", 1001, "encounters[0].level"),
            ("encounters.0.guests", [3], "encounters[0].guests"),
            ("encounters.1.rest.healPercent", 0.5, "encounters[1].rest.healPercent"),
        ]:
            with self.subTest(path):
                document = changed(CAMPAIGN, path, value)
                self.assertNotEqual(self.faults("project", document), [])
                self.assertIn(place, cli("validate", self.write(document)).stderr)

    def test_editor_is_given_help_limits_and_defaults(self) -> None:
        fields = self.schemas["encounter"]["definitions"]["unitType"]["properties"]
        health = fields["stats"]["properties"]["health"]
        self.assertEqual((health["title"], health["minimum"], health["default"]), ("Health", 1, 10))
        self.assertIn("wounds", health["description"])
        self.assertEqual(fields["facing"]["enum"],
                         ["down", "left", "up", "right", "downLeft", "upLeft", "upRight", "downRight"])
        self.assertNotIn("default", fields["windUpMs"], "it depends on the side")

    def test_schema_key_survives_a_save(self) -> None:
        sheet = self.folder / "types.csv"
        sheet.write_text("Name,HP\nimp,7\n", encoding="utf-8")
        for kind, original in [("encounter", DUEL), ("rulebook", FIXTURES / "rulebook.json")]:
            path = self.write(changed(original, "$schema", "../mine.schema.json"))
            self.assertEqual(cli("import-units", sheet, "--into", path, "-o", path).returncode, 0)
            saved = read(path)
            self.assertEqual(saved["unitTypes"]["imp"]["stats"]["health"], 7)
            self.assertEqual(saved["$schema"], "../mine.schema.json")
            self.assertEqual(self.faults(kind, saved), [])

    def test_schema_kept_among_missions_is_not_taken_for_one(self) -> None:
        self.write(changed(DUEL, "expected", {"minWinPercent": 1}))
        self.assertEqual(cli("schema", "-o", self.folder / "encounter.schema.json").stdout, "")
        self.assertEqual(read(self.folder / "encounter.schema.json"), self.schemas["encounter"])
        checked = cli("check", self.folder, "--runs", "50")
        self.assertEqual(checked.returncode, 0, checked.stderr)

    def test_unknown_kind_or_unwritable_file_is_refused(self) -> None:
        self.assertEqual(cli("schema", "replay").returncode, 2)
        self.assertEqual(cli("schema", "-o", self.folder / "missing/schema.json").returncode, 2)


if __name__ == "__main__":
    unittest.main()
