"""Monsters in the d20 reference document's JSON. Those of data/monsters.json are our own."""

import json
import os
import re
import unittest
from concurrent.futures import ThreadPoolExecutor

from cli_support import cli
from exchange_support import BLANK, DATA, ROOT, ExchangeTest

D20 = ROOT / "resources/rulebooks/d20.json"
DICE = r"(?:\d+ \((\d+)d(\d+)(?: ([+-]) (\d+))?\)|(\d+)) \w+ damage"
PLAIN = re.compile(
    rf"(Melee|Ranged)[\w ]* Attack: \+(\d+) to hit, [^,]*, one (?:target|creature)\. Hit: {DICE}(?: plus {DICE})?\."
)


def mean_of(parts, is_critical):
    total = 0
    for count, sides, sign, bonus, flat in parts:
        dice = int(count or 0) * (int(sides or 0) + 1) / 2
        total += dice * (2 if is_critical else 1) + int((sign or "") + (bonus or flat or "0"))
    return total


class MonsterTest(ExchangeTest):
    def bring(self, source=DATA / "monsters.json", *options):
        self.book = self.folder / "book.json"
        self.report = self.done("import-units", source, "--into", D20, "-o", self.book, *options)
        self.types = json.loads(self.book.read_text())["unitTypes"]

    def arena(self, kind, others, name="arena", **monster):
        """The monster's right side is at x = 3."""
        units = [{"id": "m", "type": kind, "at": [4 - self.types[kind].get("size", 1), 0], **monster}, *others]
        return self.write(
            f"{name}.json",
            json.dumps(
                {**BLANK, "version": 2, "rulebook": "book.json", "map": {"rows": ["." * 12] * 6}, "units": units}
            ),
        )

    def dummy(self, name="t", at=(4, 0), health=1000, **values):
        stats = {"health": health, "armourClass": 10, **values.pop("stats", {})}
        return {"id": name, "side": "party", "at": list(at), "ai": "idle", "stats": stats, **values}

    def loss(self, file, order, unit="t", health=1000):
        seen = self.done("forecast", file, "--order", order)
        self.assertTrue(seen["exact"])
        spread = next(entry["health"] for entry in seen["units"] if entry["id"] == unit)
        return sum((health - left) * chance for left, chance in spread)

    def events(self, file, *lines):
        events = self.done(
            "run", file, "--script", self.write("script.txt", "\n".join(lines)), "--set", "rules.turnLimit=1"
        )["events"]
        return events[: next((place for place, event in enumerate(events) if event["type"] == "turnEnded"), None)]

    def test_block_becomes_a_type(self):
        self.bring()
        wyrm = self.types["cinder-wyrm"]
        self.assertEqual((wyrm["size"], wyrm["flies"], wyrm["stats"]["movement"]), (3, True, 12))
        self.assertEqual(
            [wyrm["stats"][key] for key in ("health", "armourClass", "dexteritySave", "wisdomSave")], [120, 17, 5, -1]
        )
        self.assertEqual([weapon["name"] for weapon in wyrm["weapons"]], ["Bite", "Claw"])
        self.assertLessEqual({"immuneFire", "immuneParalysed", "magicResistance", "recharge"}, set(wyrm["traits"]))
        self.assertEqual(
            self.report["notModelled"], {"cinder-wyrm": ["Innate Spellcasting"], "bog-lurker": ["Burrowing", "Gulp"]}
        )
        self.assertEqual(self.report["noEffect"], {"bog-lurker": ["Amphibious"], "cinder-wyrm": ["Detect"]})
        self.done("validate", self.book)

    def test_what_is_left_out_is_warned_of_where_it_is_placed(self):
        self.bring()
        self.assertIn("Innate Spellcasting", cli("validate", self.arena("cinder-wyrm", [self.dummy()])).stderr)
        self.assertNotIn("leave out", cli("validate", self.arena("ridge-ram", [self.dummy()])).stderr)

    def test_second_kind_of_damage_is_doubled_by_a_critical_and_resisted_apart(self):
        self.bring()
        bite = 0.85 * 14 + 0.05 * 23
        self.assertAlmostEqual(
            self.loss(self.arena("cinder-wyrm", [self.dummy()]), "attack m t Bite"), bite + 0.85 * 3.5 + 0.05 * 7
        )
        self.assertAlmostEqual(
            self.loss(self.arena("cinder-wyrm", [self.dummy(traits=["immuneFire"])]), "attack m t Bite"), bite
        )

    def test_breath_halves_on_a_save_and_must_recharge(self):
        self.bring()
        file = self.arena("cinder-wyrm", [self.dummy(stats={"dexteritySave": 2})])
        self.assertAlmostEqual(self.loss(file, 'use m "Ash Breath (4d6 DC 15)" t'), 0.6 * 14 + 0.4 * 6.75)
        self.assertEqual(self.types["cinder-wyrm"]["resources"]["breath"], 1)

    def test_multiattack_goes_on_to_another_once_its_target_falls(self):
        self.bring()
        file = self.arena("cinder-wyrm", [self.dummy(health=1), self.dummy("u", (4, 1))])
        claw = 0.8 * 7.5 + 0.05 * 11
        wanted = 0.9 * 2 * claw + 0.1 * 0.85 * claw
        self.assertAlmostEqual(self.loss(file, 'use m "Multiattack (Dread + Bite + 2 Claw)" t', "u"), wanted)

    def test_resistance_to_plain_weapons_gives_way_to_magic(self):
        self.bring()
        for traits, damage in ((["melee"], 5), (["melee", "silvered"], 10)):
            hero = self.dummy(weapon={"power": 10, "deals": "slashing", "traits": traits}, stats={"attackBonus": 30})
            self.assertAlmostEqual(self.loss(self.arena("bog-lurker", [hero]), "attack t m", "m", 45), 0.95 * damage)

    def test_magic_resistance_rolls_saves_against_spells_twice(self):
        self.bring()
        cleric = self.dummy(abilities=["sacredFlame"], stats={"saveDC": 16})
        self.assertAlmostEqual(
            self.loss(self.arena("cinder-wyrm", [cleric]), "use t sacredFlame m", "m", 120), 0.25 * 4.5
        )

    def test_grapple_holds_and_a_charge_needs_a_run(self):
        self.bring()
        first = {"stats": {"dexterity": 99}}
        held = self.events(self.arena("bog-lurker", [self.dummy()], **first), "force hit", "attack m t Tendril")
        self.assertIn("grappledRestrainedEscape13", [event.get("status") for event in held])
        for start, is_charge in (([0, 0], True), ([2, 0], False)):
            file = self.arena("ridge-ram", [self.dummy(stats={"strengthSave": -20})], at=start, **first)
            events = self.events(file, "move m 3 0", "force hit", "attack m t")
            self.assertEqual("prone" in [event.get("status") for event in events], is_charge)

    def test_legendary_attack_follows_an_opponents_turn_three_times_a_round(self):
        self.bring()
        heroes = [self.dummy(f"t{n}", (4 if n == 0 else 9, n), stats={"dexterity": 99}) for n in range(5)]
        events = self.done("run", self.arena("cinder-wyrm", heroes), "--set", "rules.turnLimit=5")["events"]
        self.assertEqual([event["weapon"] for event in events if event["type"] == "wielded"], ["Claw"] * 3)

    def test_last_stand_depends_on_the_whole_blow(self):
        self.bring()
        for power, left in ((7, 1), (8, 0)):
            hero = self.dummy(weapon={"power": power}, stats={"attackBonus": 30})
            seen = self.done("forecast", self.arena("ridge-ram", [hero], wounds=12), "--order", "attack t m")
            self.assertAlmostEqual(dict(seen["units"][0]["health"])[left], 0.95)

    def bring_own(self, *actions, **more):
        block = {"index": "own", "dexterity": 60, "hit_points": 30, "armor_class": 12, "actions": actions, **more}
        self.bring(self.write("own.json", json.dumps(block)))

    def test_hero_is_not_lost_to_a_monster_of_its_name(self):
        self.bring_own(index="scout")
        self.assertEqual((self.types["scout-hero"]["side"], self.types["scout"]["side"]), ("party", "foes"))
        self.assertIn("scout-hero", self.report["warnings"][0]["message"])

    def test_figures_stand_in_for_prose_that_cannot_be_read(self):
        choice = {"choose": 1, "from": {"options": [{"damage_dice": "1d8+3", "damage_type": {"index": "fire"}}]}}
        self.bring_own(
            {"name": "Maw", "desc": "It snaps.", "attack_bonus": 5, "damage": [choice]},
            {"name": "Flurry", "action_options": {"choose": 2, "from": {"options": [{"action_name": "Maw"}]}}},
            special_abilities=[{"name": "Dire Leap", "desc": "Whoever it lands on takes 7 (2d6) damage."}],
        )
        (maw,) = self.types["own"]["weapons"]
        self.assertEqual((maw["dice"], maw["power"], maw["deals"]), ("1d8", 3, "fire"))
        self.assertEqual(self.types["own"]["abilities"], ["Flurry (Maw + Maw)"])
        self.assertEqual(self.report["notModelled"], {"own": ["Maw", "Dire Leap"]})

    def test_death_is_not_resisted_and_each_condition_has_its_immunity(self):
        hit = "Melee Weapon Attack: +99 to hit, reach 5 ft., one target. Hit: 2 piercing damage, and the target must "
        hit += "succeed on a DC 30 Constitution saving throw or "
        numbed = "be poisoned for 1 minute. Until this poison ends, the target is paralyzed."
        self.bring_own({"name": "Dart", "desc": hit + "die."}, {"name": "Sting", "desc": hit + numbed})
        file = self.arena("own", [self.dummy(traits=["resistPiercing", "immuneParalysed"])])
        self.assertAlmostEqual(self.loss(file, "attack m t Dart"), 950)
        gained = [event["status"] for event in self.events(file, "force hit", "attack m t Sting") if "status" in event]
        self.assertTrue(
            gained and all(name.startswith("poisoned") and "Paralysed" not in name for name in gained), gained
        )

    def test_importing_again_changes_nothing(self):
        self.bring()
        before = self.book.read_bytes()
        self.assertEqual(
            len(self.done("import-units", DATA / "monsters.json", "--into", self.book, "-o", self.book)["unchanged"]), 3
        )
        self.assertEqual(self.book.read_bytes(), before)

    def test_bad_input_names_its_place(self):
        def said(text, into=D20, *options):
            return self.refused(
                "import-units", self.write("m.json", text), "--into", into, "-o", self.folder / "o.json", *options
            )

        good = (DATA / "monsters.json").read_text()
        self.assertIn("[0].hit_points", said(good.replace('"hit_points": 120', '"hit_points": "lots"')))
        self.assertIn("no d20 monster", said('[{"name": "Fireball", "level": 3}]'))
        self.assertIn("1 to 1024", said(json.dumps([{}] * 1025)))
        self.assertIn("d20 rulebook", said(good, self.write("plain.json", json.dumps(BLANK))))
        self.assertIn('did you mean "ridge-ram"', said(good, D20, "--only", "ridge-rum"))

    def test_reference_document_imports_and_fights_as_its_dice_say(self):
        source = self.other_peoples("srd/monsters.json")
        monsters = json.loads(source.read_text(encoding="utf-8"))
        self.bring(source)
        whole = [
            monster
            for monster in monsters
            if not set(self.report["notModelled"].get(monster["index"], []))
            & {action["name"] for action in monster["actions"] + monster.get("legendary_actions", [])}
        ]
        self.assertGreaterEqual(3 * len(whole), 2 * len(monsters))

        def check(monster):
            name = monster["index"]
            book = self.folder / f"{name}-rules.json"
            self.done("import-units", source, "--into", D20, "-o", book, "--only", name)

            def arena(others):
                file = self.arena(name, others, name, stats={"dexterity": 99})
                file.write_text(file.read_text().replace("book.json", book.name))
                return file

            heroes = [{"id": kind, "type": kind, "at": [8, place]} for place, kind in enumerate(["fighter", "cleric"])]
            events = self.done("run", arena([*heroes, self.dummy(at=(4, 0), health=200)]))["events"]
            self.assertTrue(any(event["type"] in ("hit", "missed") and event["unit"] == "m" for event in events), name)
            is_unseen = any(trait["name"] == "Invisibility" for trait in monster.get("special_abilities", []))
            plain = [
                (action["name"], found) for action in monster["actions"] if (found := PLAIN.fullmatch(action["desc"]))
            ]
            for weapon, found in plain:
                miss = 1 - min(19, 11 + int(found[2])) / 20
                hit, critical = (1 - miss**2, 1 - 0.95**2) if is_unseen else (1 - miss, 0.05)
                parts = [found.groups()[2:7], found.groups()[7:]]
                wanted = (hit - critical) * mean_of(parts, False) + critical * mean_of(parts, True)
                file = arena([self.dummy(at=(5 if found[1] == "Ranged" else 4, 0))])
                self.assertAlmostEqual(self.loss(file, f'attack m t "{weapon}"'), wanted, msg=f"{name}: {weapon}")
            return len(plain)

        with ThreadPoolExecutor(os.cpu_count()) as pool:
            print("Plain attacks checked:", sum(pool.map(check, monsters)))
        for monster in monsters:
            self.assertEqual(self.types[monster["index"]]["stats"].get("health", 10), monster["hit_points"])


if __name__ == "__main__":
    unittest.main()
