"""Units go back into the team's own map, and come from it again."""

import json
import unittest

from exchange_support import ExchangeTest, changed_lines, tmx

OBJECTS = """
  <object id="1" name="Ada" type="player" x="0" y="16" width="16" height="16"/>
  <object id="4" name="orc" type="enemy" x="66.5" y="16" width="12" height="12">
   <properties>
    <property name="HP" type="int" value="20"/>
    <property name="level" type="int" value="1"/>
    <property name="loot" value="key &amp; ring"/>
   </properties>
  </object>
  <object id="7" name="orc" type="enemy" x="80" y="32" width="16" height="16">
   <properties>
    <property name="level" type="int" value="2"/>
   </properties>
  </object>
  <object id="9" type="chest" x="0" y="0"/>"""


def tmj():
    def entry(number, name, kind, x, y, **properties):
        listed = [{"name": key, "type": "int", "value": value} for key, value in properties.items()]
        return {
            "height": 16,
            "id": number,
            "name": name,
            **({"properties": listed} if listed else {}),
            "type": kind,
            "width": 16,
            "x": x,
            "y": y,
        }

    objects = [
        entry(1, "Ada", "player", 0, 16),
        entry(4, "orc", "enemy", 64, 16, HP=20, level=1),
        entry(7, "orc", "enemy", 80, 32, level=2),
    ]
    layers = [{"type": "group", "layers": [{"name": "Units", "objects": objects, "type": "objectgroup"}]}]
    return json.dumps(
        {
            "height": 4,
            "layers": layers,
            "nextobjectid": 20,
            "orientation": "orthogonal",
            "tileheight": 16,
            "tilewidth": 16,
            "width": 6,
        },
        indent=1,
    )


class WriteBackTest(ExchangeTest):
    def link(self, text=tmx(OBJECTS), name="map.tmx", *options):
        self.map = self.write(name, text)
        self.imported(self.map, *options)

    def written(self, *options):
        before = self.map.read_text(encoding="utf-8")
        self.done("write-back", self.file, *options)
        self.assertEqual(self.done("write-back", self.file)["changes"], [])
        return changed_lines(before, self.map.read_text(encoding="utf-8"))

    def change_map(self, old, new):
        text = self.map.read_text(encoding="utf-8")
        self.assertIn(old, text)
        self.map.write_text(text.replace(old, new, 1), encoding="utf-8")

    def assert_map_gives_these_units(self):
        def summary(encounter):
            units = [
                {key: value for key, value in unit.items() if key not in ("id", "name")} for unit in encounter["units"]
            ]
            return sorted(units, key=lambda unit: unit["mapObject"])

        self.done("import", self.map, "-o", self.folder / "again.json")
        self.assertEqual(summary(json.loads((self.folder / "again.json").read_text())), summary(self.saved()))

    def test_real_level_changes_only_the_lines_of_the_foe(self):
        self.map = self.other_peoples("tiled/tactics-game") / "maps/level_1/map.tmx"
        self.imported(self.map, "--fill", "knight,archer")
        before = self.map.read_bytes()
        self.assertEqual((self.done("write-back", self.file)["written"], self.map.read_bytes()), (None, before))
        self.edit_unit("assassin-3", at=[5, 5], stats={"level": 4})
        self.assertEqual(
            [line[0] + line.split("=")[-3 if "object" in line else -1] for line in self.written()],
            ['-"160" width', '+"160" width', '-"3"/>', '+"4"/>'],
        )

    def test_move_and_tuning_change_only_their_own_values(self):
        self.link()
        self.edit_unit("orc", at=[3, 1], stats={"health": 35, "level": 1})
        self.assertEqual(
            self.written(),
            [
                '-<object id="4" name="orc" type="enemy" x="66.5" y="16" width="12" height="12">',
                '+<object id="4" name="orc" type="enemy" x="50.5" y="16" width="12" height="12">',
                '-<property name="HP" type="int" value="20"/>',
                '+<property name="HP" type="int" value="35"/>',
            ],
        )

    def test_new_property_is_spelt_as_the_maps_other_units_spell_it(self):
        self.link()
        self.edit_unit("orc-2", stats={"health": 8, "level": 2})
        self.edit_unit("ada", hostile=False)
        self.assertEqual(
            self.written()[1:],
            [
                '+<object id="1" name="Ada" type="player" x="0" y="16" width="16" height="16">',
                "+<properties>",
                '+<property name="hostile" type="bool" value="false"/>',
                "+</properties>",
                "+</object>",
                '+<property name="HP" type="int" value="8"/>',
            ],
        )

    def test_tuning_a_type_reaches_the_objects_that_state_that_value(self):
        rules = self.write(
            "rules.json",
            json.dumps(
                {
                    "format": "sandtable-encounter",
                    "version": 1,
                    "map": {"rows": ["."]},
                    "unitTypes": {"orc": {"stats": {"health": 20}}},
                }
            ),
        )
        self.link(tmx(OBJECTS), "map.tmx", "--into", rules)
        self.edit(lambda encounter: encounter["unitTypes"]["orc"]["stats"].update(health=26))
        self.assertEqual(self.written()[1:], ['+<property name="HP" type="int" value="26"/>'])

    def test_added_unit_is_like_its_kind_without_ones_loot(self):
        self.link()
        self.edit(lambda encounter: encounter["units"].append({**self.unit("orc"), "id": "copy", "at": [2, 3]}))
        added = "".join(self.written())
        self.assertIn('nextobjectid="21"', added)
        self.assertIn('<object id="20" name="orc" type="enemy" x="34.5" y="48"', added)
        self.assertNotIn("loot", added)
        self.assertEqual(self.unit("copy")["mapObject"], "20")
        self.assert_map_gives_these_units()

    def test_added_unit_reads_back_with_its_own_health_and_its_models_level(self):
        self.link(
            tmx(
                OBJECTS.replace(
                    '"level" type="int" value="2"/>',
                    '"level" type="int" value="2"/><property name="HP" type="int" value="9"/>',
                )
            )
        )
        self.edit(
            lambda encounter: encounter["units"].append({"id": "new", "type": "orc", "side": "foes", "at": [2, 3]})
        )
        self.assertIn('+<property name="HP" type="int" value="14"/>', self.written())
        self.assertEqual(self.unit("new")["stats"], {"level": 1})

    def test_unit_follows_the_real_type_that_comes_after_its_map(self):
        self.link()
        self.done("import-units", self.write("types.csv", "Name,HP\norc,20\n"), "--into", self.file, "-o", self.file)
        self.edit(lambda encounter: encounter["unitTypes"]["orc"]["stats"].update(health=35))
        self.assertEqual(self.written()[1:], ['+<property name="HP" type="int" value="35"/>'])

    def test_route_stays_as_it_is_when_an_infinite_map_grows(self):
        def chunk(x):
            return f'<chunk x="{x}" y="0" width="4" height="4">{",".join("1" * 16)}</chunk>'

        objects = OBJECTS.replace('name="loot" value="key &amp; ring"', 'name="patrol" value="[[3, 1], [1, 1]]"')
        ground = f'<layer name="g"><data encoding="csv">{chunk(0)}{chunk(4)}</data></layer>'
        self.link(tmx(objects, ground, grid='orientation="orthogonal" infinite="1"'))
        self.change_map(chunk(0), chunk(-4) + chunk(0))
        self.done("reload", self.file, "--units")
        self.assertEqual((self.unit("orc")["patrol"], self.written()), ([[7, 1], [5, 1]], []))
        self.assert_map_gives_these_units()

    def test_reload_warns_as_an_import_would(self):
        self.link()
        self.assertEqual(self.done("reload", self.file, "--units")["warnings"], [])
        self.change_map('type="int" value="20"', 'value="2O"')
        self.assertIn('HP = "2O"', "".join(self.done("reload", self.file, "--units")["warnings"]))

    def test_removing_what_another_object_refers_to_is_noted(self):
        link = '<properties><property name="guard" type="object" value="7"/></properties>'
        self.link(tmx(OBJECTS + f'<object id="10" type="chest" x="0" y="32">{link}</object>'))
        self.edit(lambda encounter: encounter["units"].pop())
        self.assertIn("refers to orc", "".join(self.done("write-back", self.file, "--dry-run")["notes"]))

    def test_every_kind_of_change_reads_back_in_every_form_of_file(self):
        hexes = 'orientation="hexagonal" hexsidelength="8" staggeraxis="x" staggerindex="odd"'
        forms = {
            "plain.tmx": tmx(OBJECTS),
            "one-line.tmx": tmx(OBJECTS).replace("\n", ""),
            "m.tmj": tmj(),
            "small.tmj": json.dumps(json.loads(tmj()), separators=(",", ":")),
            "hex.tmx": tmx(OBJECTS, size=(9, 4), grid=hexes),
            "iso.tmx": tmx(OBJECTS, grid='orientation="isometric"'),
        }
        for name, text in forms.items():
            with self.subTest(name):
                self.link(text, name)

                def change(encounter):
                    del encounter["units"][0]
                    encounter["unitTypes"]["wolf"] = encounter["unitTypes"]["orc"]
                    encounter["units"][0].update(
                        at=[1, 2], type="wolf", weapon={"name": '<b>"Fang" & \\ é', "power": 3}
                    )
                    encounter["units"].append({"id": "w", "type": "wolf", "side": "wild", "at": [3, 0], "wounds": 2})
                    encounter["units"].append(
                        {"id": "o", "type": "orc", "side": "foes", "at": [2, 3], "stats": {"level": 5}}
                    )

                self.edit(change)
                self.written()
                self.assert_map_gives_these_units()

    def test_all_objects_of_a_json_layer_can_go(self):
        self.link(tmj(), "m.tmj")
        self.edit(lambda encounter: encounter.update(units=[{**self.unit("orc-2"), "mapObject": "", "at": [2, 3]}]))
        self.written()
        self.assertEqual(
            [entry["id"] for entry in json.loads(self.map.read_text())["layers"][0]["layers"][0]["objects"]], [20]
        )

    def test_map_with_no_units_gains_a_layer(self):
        bare = json.dumps(
            {"height": 4, "layers": [], "orientation": "orthogonal", "tileheight": 8, "tilewidth": 8, "width": 6}
        )
        for name, text in {"m.tmx": tmx(), "m.tmj": bare}.items():
            with self.subTest(name):
                self.link(text, name, "--place", "party:knight=1,1", "--place", "foes:orc=4,2")
                self.written()
                self.assert_map_gives_these_units()

    def test_members_and_enums_are_written_in_their_own_forms(self):
        self.write(
            "game.tiled-project",
            json.dumps(
                {
                    "propertyTypes": [
                        {"name": "Team", "type": "enum", "storageType": "int", "values": ["hero", "enemy"]},
                        {"name": "Body", "type": "class", "members": [{"name": "HP", "type": "int", "value": 7}]},
                        {
                            "name": "Ogre",
                            "type": "class",
                            "members": [
                                {"name": "body", "type": "class", "propertyType": "Body", "value": {}},
                                {"name": "team", "type": "int", "propertyType": "Team", "value": 1},
                            ],
                        },
                    ]
                }
            ),
        )
        self.link(tmx('\n  <object id="1" type="Ogre" x="4" y="4"/>'))
        self.edit_unit("ogre", side="party", stats={"health": 9})
        lines = self.written()
        self.assertIn('+<property name="body" type="class" propertytype="Body">', lines)
        self.assertIn('+<property name="team" type="int" propertytype="Team" value="0"/>', lines)
        self.assert_map_gives_these_units()

    def test_encoding_and_line_ends_are_kept(self):
        for encoding in ("utf-8-sig", "utf-16", "cp1252"):
            with self.subTest(encoding):
                text = tmx(OBJECTS.replace("Ada", "Zoé")).replace("\n", "\r\n")
                self.map = self.folder / "map.tmx"
                self.map.write_bytes(text.encode(encoding))
                self.imported(self.map)
                self.edit_unit("orc-2", stats={"level": 2, "speed": 4})
                self.done("write-back", self.file)
                level = '    <property name="level" type="int" value="2"/>\r\n'
                wanted = text.replace(level, level + '    <property name="speed" type="int" value="4"/>\r\n')
                self.assertEqual(self.map.read_bytes(), wanted.encode(encoding))

    def test_copy_and_dry_run_leave_both_files_alone(self):
        self.link()
        self.edit_unit("orc", at=[3, 1])
        before = self.map.read_bytes(), self.file.read_bytes()
        self.assertEqual(len(self.done("write-back", self.file, "--dry-run")["lines"]), 2)
        self.done("write-back", self.file, "-o", self.folder / "copy.tmx")
        self.assertEqual((self.map.read_bytes(), self.file.read_bytes()), before)
        self.assertIn('x="50.5"', (self.folder / "copy.tmx").read_text())
        self.assertIn("own file", self.refused("write-back", self.file, "-o", self.file))

    def test_reload_takes_the_maps_changes_and_keeps_ours(self):
        self.link()
        self.edit_unit("orc", stats={"health": 35, "level": 1})
        self.change_map('x="66.5"', 'x="34"')
        self.change_map(
            '<object id="1" name="Ada" type="player" x="0" y="16" width="16" height="16"/>',
            '<object id="20" name="wolf" type="enemy" x="4" y="50"/>',
        )
        self.done("reload", self.file)
        self.assertEqual(self.unit("orc")["at"], [4, 1])
        self.done("reload", self.file, "--units")
        self.assertEqual(
            [(unit["id"], unit["at"]) for unit in self.saved()["units"]],
            [("orc", [2, 1]), ("orc-2", [5, 2]), ("wolf", [0, 3])],
        )
        self.assertEqual(self.written()[1:], ['+<property name="HP" type="int" value="35"/>'])

    def test_conflict_stops_both_ways_until_it_is_settled(self):
        for keep, health in (("mine", 35), ("theirs", 50)):
            for command in (["reload", "--units"], ["write-back"]):
                with self.subTest(keep=keep, command=command):
                    self.link()
                    self.edit_unit("orc", stats={"health": 35, "level": 1})
                    self.change_map('value="20"', 'value="50"')
                    before = self.map.read_bytes(), self.file.read_bytes()
                    (conflict,) = self.done(*command, self.file, status=1)["conflicts"]
                    self.assertEqual(
                        [conflict[key] for key in ("subject", "was", "here", "there")], ["orc", "20", "35", "50"]
                    )
                    self.assertEqual((self.map.read_bytes(), self.file.read_bytes()), before)
                    self.done(*command, self.file, "--keep", keep)
                    self.written()
                    self.assertEqual(self.unit("orc")["stats"]["health"], health)
                    self.assert_map_gives_these_units()

    def test_unit_removed_on_one_side_and_changed_on_the_other_is_a_conflict(self):
        for keep, count in (("mine", 2), ("theirs", 3)):
            with self.subTest(keep):
                self.link()
                self.edit(lambda encounter: encounter["units"].pop(1))
                self.change_map('value="20"', 'value="50"')
                self.done("write-back", self.file, status=1)
                self.written("--keep", keep)
                self.assertEqual(len(self.saved()["units"]), count)
                self.assert_map_gives_these_units()

    def test_encounter_from_before_object_ids_finds_its_objects(self):
        self.link()

        def forget(encounter):
            del encounter["map"]["tiled"]["synced"]
            for unit in encounter["units"]:
                del unit["mapObject"]
            encounter["units"][1]["at"] = [3, 3]

        self.edit(forget)
        self.assertEqual(
            [entry["field"] for entry in self.done("write-back", self.file, status=1)["conflicts"]], ["at"]
        )
        self.assertEqual(len(self.written("--keep", "mine")), 2)

    def test_what_cannot_be_written_is_said(self):
        self.link()
        self.edit_unit("orc", at=[30, 1])
        (change,) = self.done("write-back", self.file)["changes"]
        self.assertEqual((change["done"], change["obstacle"]), ("leave", "it is outside the map"))


if __name__ == "__main__":
    unittest.main()
