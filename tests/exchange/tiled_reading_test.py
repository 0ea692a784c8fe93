"""Tiled's maps mean here what they mean in Tiled."""

import json
import unittest

from exchange_support import BLANK, DATA, ROOT, ExchangeTest, tmx

BOX = '<tile id="1"><objectgroup><object id="1" x="{}" y="{}" width="{}" height="{}"/></objectgroup></tile>'


def layer(name, cells, more=""):
    data = ",".join(str(cells.get((x, y), 0)) for y in range(4) for x in range(6))
    return f'<layer name="{name}" width="6" height="4" {more}><data encoding="csv">{data}</data></layer>'


class TiledReadingTest(ExchangeTest):
    def tiles(self, encounter, glyph="#"):
        rows = encounter["map"]["rows"]
        return sorted((x, y) for y, row in enumerate(rows) for x, letter in enumerate(row) if letter == glyph)

    def walls_of(self, **parts):
        return self.tiles(self.imported(self.write("map.tmx", tmx(**parts))))

    def test_classes_of_the_project_give_their_defaults(self):
        encounter = self.imported(DATA / "tiled/class-defaults.tmx")
        self.assertEqual(self.unit("ogre")["stats"], {"health": 180, "speed": 3})
        self.assertEqual(self.tiles(encounter), [(2, 0), (2, 1)])

    def test_members_of_a_class_and_numbered_enums_are_read(self):
        self.imported(DATA / "tiled/nested-class.tmx")
        self.assertEqual((self.unit("orc")["stats"], self.unit("orc")["weapon"]), ({"health": 60}, {"power": 9}))
        units = self.imported(DATA / "tiled/enum-int.tmx")["units"]
        self.assertEqual([unit["side"] for unit in units], ["party", "foes"])

    def test_json_members_take_their_kinds_from_a_project_in_a_folder_above(self):
        types = [
            {"name": "Team", "type": "enum", "storageType": "int", "values": ["hero", "enemy"]},
            {
                "name": "Body",
                "type": "class",
                "members": [
                    {"name": "HP", "type": "int", "value": 7},
                    {"name": "speed", "type": "int", "value": 4},
                    {"name": "team", "type": "int", "propertyType": "Team", "value": 0},
                ],
            },
        ]
        self.write("game.tiled-project", json.dumps({"propertyTypes": types}))
        body = {"name": "body", "type": "class", "propertytype": "Body", "value": {"HP": 30, "team": 1}}
        objects = [{"id": 1, "name": "Orc", "type": "unit", "x": 20, "y": 4, "properties": [body]}]
        (self.folder / "maps").mkdir()
        self.imported(
            self.write(
                "maps/m.tmj",
                json.dumps(
                    {
                        "orientation": "orthogonal",
                        "width": 3,
                        "height": 1,
                        "tilewidth": 16,
                        "tileheight": 16,
                        "layers": [{"type": "objectgroup", "name": "o", "objects": objects}],
                    }
                ),
            )
        )
        self.assertEqual((self.unit("orc")["side"], self.unit("orc")["stats"]), ("foes", {"health": 30, "speed": 4}))

    def test_object_types_from_before_projects_give_defaults(self):
        self.write(
            "objecttypes.xml",
            '<objecttypes><objecttype name="Ogre">'
            '<property name="hp" type="int" default="55"/></objecttype></objecttypes>',
        )
        self.imported(self.write("map.tmx", tmx('<object id="1" type="Ogre" x="4" y="4"/>')))
        self.assertEqual(self.unit("ogre")["stats"], {"health": 55})

    def test_broken_project_is_listed_and_does_not_stop_the_map(self):
        self.write("game.tiled-project", '{"propertyTypes": [')
        self.imported(self.write("map.tmx", tmx('<object id="1" type="Ogre" x="4" y="4"/>')))
        self.assertIn("game.tiled-project", "".join(self.report["ignored"]))

    def test_collision_shapes_block_where_they_are_drawn(self):
        self.assertEqual(self.tiles(self.imported(DATA / "tiled/collision-shapes.tmx")), [(2, 0), (2, 1)])
        ground = layer("Ground", {(2, 1): 2})
        self.assertEqual(self.walls_of(tileset=BOX.format(16, 0, 16, 16), layers=ground), [(3, 1)])
        flipped = layer("Ground", {(2, 1): 2 + 2**31})
        self.assertEqual(self.walls_of(tileset=BOX.format(16, 0, 16, 16), layers=flipped), [(1, 1)])
        self.assertEqual(self.walls_of(tileset=BOX.format(0, 0, 3, 3), layers=ground), [])
        self.assertIn("too small", "".join(self.report["ignored"]))
        prop = '<object id="1" type="rock" gid="2" x="64" y="48" width="16" height="16"/>'
        self.assertEqual(self.walls_of(tileset=BOX.format(2, 2, 12, 12), objects=prop), [(4, 2)])

    def test_thin_shape_is_a_barrier_along_all_its_length(self):
        self.assertEqual(self.tiles(self.imported(DATA / "tiled/thin-collision.tmx")), [(2, 0), (2, 1), (2, 2)])
        corner = '<object id="1" type="wall" x="17" y="0"><polygon points="0,0 3,0 3,33 46,33 46,36 0,36"/></object>'
        self.assertEqual(self.walls_of(objects=corner), [(1, 0), (1, 1), (1, 2), (2, 2), (3, 2)])

    def test_tile_is_of_the_terrain_that_has_most_of_it(self):
        self.assertEqual(self.imported(DATA / "tiled/wang-partial.tmx")["map"]["rows"][0], ".w..")
        self.assertEqual(self.tiles(self.imported(DATA / "tiled/old-terrain.tmx"), "w"), [(2, 0), (2, 1)])

    def test_notes_and_lines_are_not_units(self):
        self.imported(DATA / "tiled/text-note.tmx")
        self.assertEqual(self.report["units"], {"foes": 1, "party": 1})
        self.assertEqual(sum("(text)" in line or "(lines)" in line for line in self.report["ignored"]), 2)

    def test_template_brings_its_own_tileset(self):
        self.imported(DATA / "tiled/template-tileset.tmx")
        self.assertEqual((self.unit("ogre")["stats"]["health"], self.unit("ogre")["at"]), (180, [4, 1]))

    def test_file_property_still_leads_to_its_file(self):
        self.imported(DATA / "tiled/maps/file-prop.tmx")
        self.assertEqual((self.folder / self.unit("orc")["story"]["file"]).resolve(), DATA / "tiled/maps/orc.ink")

    def test_groups_may_be_as_deep_as_the_limit(self):
        self.assertEqual(len(self.imported(DATA / "tiled/at-groups.tmx")["map"]["rows"]), 8)

    def test_offsets_move_terrain_and_objects_to_where_they_are_drawn(self):
        moved = f'<group offsetx="16">{layer("Walls", {(1, 1): 1, (5, 0): 1}, "offsety=%r" % "30")}</group>'
        self.assertEqual(self.walls_of(layers=moved), [(2, 3)])
        self.assertIn("moves off the map: 1", "".join(self.report["ignored"]))
        self.assertEqual(self.walls_of(layers=layer("Walls", {(1, 1): 1}, 'offsetx="7"')), [(1, 1)])
        ogre = '<object id="1" type="Ogre" gid="1" x="0" y="16" width="16" height="16"/>'
        walls = self.walls_of(tileset='<tileoffset x="32" y="16"/>', layers=layer("Walls", {(1, 1): 1}), objects=ogre)
        self.assertEqual((walls, self.unit("ogre")["at"]), ([(3, 2)], [2, 1]))

    def test_every_exported_sample_imports_as_a_valid_encounter(self):
        for sample in sorted((ROOT / "resources/samples").glob("*.json")):
            with self.subTest(sample.stem):
                self.done("export", sample, "-o", self.folder / "out.tmx")
                encounter = self.imported(self.folder / "out.tmx")
                self.assertEqual(self.report["problems"], [])
                self.assertEqual(len(encounter["units"]), len(json.loads(sample.read_text())["units"]))
                self.assertEqual(self.done("write-back", self.file)["changes"], [])
                self.done("run", self.file)

    def test_map_before_sheet_gives_what_sheet_before_map_does(self):
        def rat(number, **properties):
            listed = "".join(
                f'<property name="{key}" type="int" value="{value}"/>' for key, value in properties.items()
            )
            return (
                f'<object id="{number}" name="giant_rat" type="enemy" x="{16 * number}" y="4">'
                f'<properties>{listed}</properties></object>'
            )

        level = self.write("map.tmx", tmx(rat(1, hp=14, armour=3) + rat(2, atk=9) + rat(3)))
        sheet = self.write("types.csv", "Name,HP,Attack,Armour\nGiant Rat,30,4,1\n")

        def units():
            encounter = self.saved()
            self.assertEqual(list(encounter["unitTypes"]), ["Giant Rat"])
            kind = encounter["unitTypes"]["Giant Rat"]
            self.assertNotIn("weapon", kind)
            return [(unit["type"], {**kind["stats"], **unit.get("stats", {})}) for unit in encounter["units"]]

        self.imported(level)
        self.done("import-units", sheet, "--into", self.file, "-o", self.file, "--new-stats")
        map_first = units()
        self.assertEqual(self.done("write-back", self.file)["changes"], [])
        rules = self.write("rules.json", json.dumps(BLANK))
        self.done("import-units", sheet, "--into", rules, "-o", rules, "--new-stats")
        self.imported(level, "--into", rules)
        self.assertEqual(map_first, units())
        self.assertEqual(map_first[0][1], {"health": 14, "physicalPower": 4, "armour": 3})


if __name__ == "__main__":
    unittest.main()
