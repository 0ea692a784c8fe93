"""LDtk projects and Universal VTT maps."""

import json
import unittest

from exchange_support import DATA, ExchangeTest


def project():
    return json.loads((DATA / "keep.ldtk").read_text())


def cellar():
    return json.loads((DATA / "cellar.dd2vtt").read_text())


class LdtkTest(ExchangeTest):
    def test_values_and_entities_become_terrain_and_units(self):
        encounter = self.imported(DATA / "keep.ldtk", "--fill", "knight")
        self.assertEqual(encounter["map"]["rows"], ["####", "#..w", "#..."])
        wolf = self.unit("wolf")
        self.assertEqual((wolf["at"], wolf["stats"], wolf["patrol"]), ([2, 2], {"health": 9}, [[3, 2], [2, 1]]))
        self.assertEqual((self.unit("knight")["at"], self.report["problems"]), ([1, 1], []))

    def test_levels_of_several_worlds_are_read_from_their_own_files(self):
        root = project()
        (level,) = root["levels"]
        other = json.loads(json.dumps(level).replace("Wolf", "Bear"))
        self.write("other.ldtkl", json.dumps(other))
        root.update(
            levels=[],
            worlds=[
                {"identifier": "Day", "levels": [level]},
                {
                    "identifier": "Night",
                    "levels": [{**other, "layerInstances": None, "externalRelPath": "other.ldtkl"}],
                },
            ],
        )
        path = self.write("two.ldtk", json.dumps(root))
        self.assertEqual(self.imported(path, "--level", "night/great hall")["units"][0]["type"], "bear")
        self.assertEqual(self.report["level"], "Night/Great_hall")
        self.write("other.ldtkl", json.dumps(other).replace('"__grid": [2, 2]', '"__grid": [3, 2]'))
        self.done("reload", self.file, "--units")
        self.assertEqual(self.unit("bear")["at"], [3, 2])
        self.assertIn("several worlds", self.refused("import", path, "--level", "Great_hall", "-o", self.file))
        self.assertIn("Day/Great_hall", self.refused("import", path, "--level", "Attic", "-o", self.file))
        (self.folder / "other.ldtkl").unlink()
        self.assertIn("other.ldtkl", self.refused("reload", self.file))

    def test_walls_option_names_a_layer(self):
        self.assertEqual(
            self.imported(DATA / "keep.ldtk", "--walls", "Ground")["map"]["rows"], ["####", "#..#", "#..."]
        )

    def test_faults_name_their_place(self):
        for change, cause in [
            (lambda level: level.update(pxWid=9000), "the limit is 256 x 256"),
            (
                lambda level: level["layerInstances"][1]["intGridCsv"].pop(),
                "layerInstances[1].intGridCsv: found 11 values",
            ),
            (lambda level: level["layerInstances"][0]["entityInstances"][0].update(px="a"), "entityInstances[0].px"),
        ]:
            with self.subTest(cause):
                root = project()
                change(root["levels"][0])
                self.assertIn(
                    cause, self.refused("import", self.write("bad.ldtk", json.dumps(root)), "-o", self.folder / "o")
                )

    def test_nothing_is_written_to_a_project(self):
        self.imported(DATA / "keep.ldtk")
        self.edit_unit("wolf", at=[1, 2])
        self.assertEqual(
            self.done("write-back", self.file, "--dry-run")["changes"][0]["obstacle"], "only Tiled maps are written to"
        )

    def test_editors_own_sample(self):
        encounter = self.imported(self.other_peoples("ldtk/Entities.ldtk"), "--fill", "knight")
        self.assertEqual(
            [(unit["type"], unit["at"]) for unit in encounter["units"]],
            [("fighter", [14, 15]), ("worm", [31, 22]), ("thief", [42, 24]), ("knight", [4, 22])],
        )
        self.assertEqual(self.report["stranded"], [])


class UniversalVttTest(ExchangeTest):
    def test_walls_are_edges_and_a_narrow_door_is_still_a_way_through(self):
        edges = self.imported(DATA / "cellar.dd2vtt")["map"]["edges"]
        self.assertEqual(edges, {"wall": [[1, 0, 2, 0], [1, 2, 2, 2]], "door": [[1, 1, 2, 1]]})
        self.assertEqual(self.report["ignored"], ["Lights: 1"])

    def test_limits_and_faults(self):
        for change, cause in [
            (lambda root: root["resolution"]["map_size"].update(x=300), "the limit is 256 x 256"),
            (lambda root: root.pop("resolution"), "not a Universal VTT map"),
            (lambda root: root["portals"][0]["bounds"][0].pop("y"), "portals[0].bounds[0].y"),
        ]:
            with self.subTest(cause):
                root = cellar()
                change(root)
                self.assertIn(
                    cause, self.refused("import", self.write("bad.uvtt", json.dumps(root)), "-o", self.folder / "o")
                )

    def test_large_picture_is_no_bar(self):
        path = self.write("big.uvtt", json.dumps({**cellar(), "image": "QUJD" * 6_000_000}))
        self.assertEqual(len(self.imported(path)["map"]["rows"]), 3)

    def test_real_map_has_both_its_doors(self):
        edges = self.imported(self.other_peoples("uvtt/sampleMap.dd2vtt"))["map"]["edges"]
        self.assertEqual((len(edges["wall"]), edges["door"]), (38, [[4, 1, 5, 1], [4, 7, 5, 7]]))


if __name__ == "__main__":
    unittest.main()
