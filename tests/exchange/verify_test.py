"""A game's log against the rules. The d20 game here is written apart from the engine."""

import json
import os
import random
import unittest

from cli_support import cli
from exchange_support import BLANK, ROOT, ExchangeTest
from hex_war_log import encounter_for, log_for, read_lines

HEX_WAR = ROOT / "tests/reference/data/hex-war"
HEADER = "attacker,target,from,at,weapon,result,damage\n"
# Each has its bonus to hit less the other's armour class, and its damage die.
STRIKES = [
    ("hale", "grum", "1:1", "2:1", "Longsword", 5 - 13, 8),
    ("grum", "hale", "2:1", "1:1", "Greataxe", 4 - 17, 12),
]


def game_log(seed, count, to_hit=0, best_of=1):
    dice = random.Random(seed)
    lines = []
    for _ in range(count):
        *names, edge, sides = dice.choice(STRIKES)
        roll = dice.randint(1, 20)
        result = "critical" if roll == 20 else "hit" if roll > 1 and roll + edge + to_hit >= 0 else "miss"
        damage = 3 + sum(max(dice.randint(1, sides) for _ in range(best_of)) for _ in range(1 + (roll == 20)))
        lines.append(",".join([*names, result, "0" if result == "miss" else str(damage)]) + "\n")
    return HEADER + "".join(lines)


class VerifyTest(ExchangeTest):
    def setUp(self):
        super().setUp()
        self.file = self.write(
            "fight.json",
            json.dumps(
                {
                    **BLANK,
                    "rulebook": str(ROOT / "resources/rulebooks/d20.json"),
                    "map": {"rows": [".......", "....#..", ".:....."]},
                    "units": [
                        {"id": "hale", "name": "Sir Hale", "type": "fighter", "at": [0, 0]},
                        {"id": "orrin", "type": "wizard", "at": [0, 1]},
                        {"id": "grum", "type": "orc", "side": "foes", "at": [6, 1]},
                        {"id": "ash", "type": "wolf", "side": "foes", "at": [6, 2]},
                    ],
                }
            ),
        )

    def verified(self, text, status=0):
        return self.done("verify", self.file, "--log", self.write("log.txt", text), status=status)

    def causes(self, *lines):
        found = self.verified("".join(json.dumps(line) + "\n" for line in lines), status=1)
        return [(entry["line"], entry["cause"]) for entry in found["impossible"]]

    def test_recorded_fights_pass_and_fail_with_one_resistance_wrong(self):
        duels = read_lines(HEX_WAR / "duels.jsonl")
        log = log_for(duels, read_lines(HEX_WAR / "fights.jsonl"))
        self.file = self.write("duels.json", json.dumps(encounter_for(duels)))
        found = self.verified(log)
        self.assertEqual((found["checked"], found["caveats"]), (len(log.splitlines()), []))
        self.edit(lambda encounter: encounter["unitTypes"]["attacker0"]["stats"].update(resistCold=30))
        (wrong,) = self.verified(log, status=1)["impossible"]
        self.assertEqual(wrong["cause"], "attacker0 is left with 11 health; the rules give 14")
        self.assertIn("(100 - 30)", wrong["working"])

    def test_whole_attack_may_be_one_line(self):
        duels = read_lines(HEX_WAR / "duels.jsonl")[:1]
        self.file = self.write("duel.json", json.dumps(encounter_for(duels)))
        header = "attacker,target,weapon,attackerLeft,targetLeft\n"
        self.verified(header + "attacker,defender,w1,11,0\nattacker,defender,w1,19,5\n")
        self.assertIn(
            "the rules give 3, 11 or 19",
            self.verified(header + "attacker,defender,w1,12,0\n", 1)["impossible"][0]["cause"],
        )

    def test_exchange_must_have_the_strikes_that_the_rules_give_it(self):
        self.file = self.write("duel.json", json.dumps(encounter_for(read_lines(HEX_WAR / "duels.jsonl")[:1])))
        blow = {"exchange": 1, "attacker": "attacker", "target": "defender", "weapon": "w1"}
        self.assertIn("another strike", self.causes({**blow, "hit": False})[0][1])
        self.assertIn("give this strike to defender", self.causes({**blow, "hit": False}, {**blow, "hit": False})[0][1])
        self.assertIn("attack is over", self.causes({**blow, "hit": True}, {**blow, "hit": True})[0][1])

    def test_impossible_results_are_listed_with_their_working(self):
        blow = {"attacker": "Sir Hale", "target": "orc", "from": [1, 1], "at": {"x": 2, "y": 1}, "result": "hit"}
        shot = {
            "attacker": "orrin",
            "target": "grum",
            "from": [2, 1],
            "at": [6, 1],
            "weapon": "firebolt",
            "result": "miss",
        }
        causes = self.causes(
            {**blow, "damage": 11},
            {**blow, "damage": 3},
            {**blow, "at": [3, 1]},
            shot,
            {**blow, "at": [4, 1]},
            {**blow, "result": "miss", "damage": 4},
            {**blow, "damage": 2, "targetHealth": 2},
        )
        self.assertEqual([line for line, _ in causes], [2, 3, 4, 5, 6])
        self.assertEqual(causes[0][1], "it did 3 damage; the rules give 4 to 19")
        self.assertIn("1d8", cli("verify", self.file, "--log", self.folder / "log.txt").stdout)

    def test_statuses_others_and_abilities_count(self):
        bite = {"attacker": "ash", "target": "hale", "from": [2, 1], "at": [1, 1], "result": "miss"}
        for more, chance in [
            ({}, 0.4),
            ({"others": {"grum": [1, 0]}}, 0.64),
            ({"attackerStatuses": ["poisoned"]}, 0.16),
            ({"at": [1, 2]}, 0.3),
        ]:
            self.assertAlmostEqual(
                self.verified(json.dumps({**bite, **more}))["tests"][0]["expected"], chance, places=5
            )
        spell = {"attacker": "orrin", "target": "grum", "weapon": "burningHands", "result": "miss"}
        self.assertEqual(
            self.causes({**spell, "damage": 9}, {**spell, "damage": 10}),
            [(2, "it did 10 damage; the rules give 1 to 9")],
        )

    def test_ability_out_of_range_and_a_last_blow_too_large_are_impossible(self):
        self.edit(lambda encounter: encounter["map"].update(rows=["." * 40] * 3))
        causes = self.causes(
            {"attacker": "cleric", "target": "grum", "from": "0,0", "at": "30,0", "weapon": "sacredFlame", "hit": True},
            {"attacker": "wolf", "target": "hale", "damage": 999, "from": "1,1", "at": "2,1", "others": "wolf@3,1"},
        )
        self.assertIn("30 tiles away", causes[0][1])
        self.assertIn("999 damage", causes[1][1])

    def test_facing_counts_only_where_it_is_logged(self):
        self.file = self.write(
            "backs.json",
            json.dumps(
                {
                    **BLANK,
                    "version": 2,
                    "rules": {"formulas": {"damage": "2 + 3 * attacker.behind"}},
                    "units": [{"id": "a", "side": "party", "at": [0, 0]}, {"id": "b", "side": "foes", "at": [1, 0]}],
                }
            ),
        )
        line = {"attacker": "a", "target": "b", "from": "0,0", "at": "1,0", "damage": 5}
        self.assertIn("facing", self.verified(json.dumps(line))["caveats"][0])
        lines = {**line, "targetFacing": "right"}, {**line, "targetFacing": "Left"}, {**line, "damage": 4}
        self.assertEqual([number for number, cause in self.causes(*lines)], [2, 3])

    def test_in_real_time_a_miss_may_be_a_step_away_but_range_counts(self):
        self.file = ROOT / "resources/samples/guard-at-the-door.json"
        line = {"attacker": "hero", "target": "guard", "from": "1,4", "at": "2,4"}
        causes = self.causes({**line, "hit": False}, {**line, "hit": True}, {**line, "at": "12,4", "hit": True})
        self.assertEqual([(number, "11.0 tiles apart" in cause) for number, cause in causes], [(3, True)])

    def test_honest_logs_seldom_raise_an_alarm(self):
        logs = int(os.environ.get("SANDTABLE_HONEST_LOGS", 40))
        statuses = [
            cli("verify", self.file, "--log", self.write("log.csv", game_log(seed, (30, 300)[seed % 2]))).returncode
            for seed in range(logs)
        ]
        print("False alarms:", statuses.count(1), "of", logs)
        self.assertLessEqual(statuses.count(1), 1 + logs // 100)
        self.assertNotIn(2, statuses)

    def test_bias_is_found_though_no_result_is_impossible(self):
        for log, figure in [(game_log(1, 1000, to_hit=2), "hitRate"), (game_log(1, 300, best_of=2), "damage")]:
            found = self.verified(log, status=1)
            self.assertEqual(
                (found["impossibleCount"], {test["figure"] for test in found["tests"] if test["biased"]}), (0, {figure})
            )

    def test_same_log_in_any_form_gives_the_same(self):
        log = game_log(2, 20)
        names, *rows = [line.split(",") for line in log.splitlines()]
        as_json = "\n".join(json.dumps(dict(zip(names, row))) for row in rows)
        for other in (
            as_json,
            json.dumps([dict(zip(names, row)) for row in rows], indent=1),
            "\ufeffOur log\r\n" + log.replace(",", ";").replace("\n", "\r\n").replace("attacker", " Attacker"),
        ):
            self.assertEqual(self.verified(other)["tests"], self.verified(log)["tests"])

    def test_bad_log_names_its_line_and_cause(self):
        for text, cause in [
            (
                HEADER + "hale,grom,1:1,2:1,,hit,5\n",
                'line 2: error: there is no one unit, and no unit type, called "grom"; did you mean "grum"',
            ),
            (HEADER + "hale,grum,1:1,2:1,Longswrd,hit,5\n", 'did you mean "Longsword"'),
            (HEADER + "hale,grum,1,1,2,1,,hit,5\n", "double quotes"),
            (HEADER + "hale,grum,,,,parried\n", "result"),
            ('{"attacker": "hale", "target": "grum", "hit": 1}\n{"attacker": ', "line 2"),
            (HEADER, "no strike"),
            (HEADER + "hale,hale,,,,hit,5\n", "no line of the log"),
            ("attacker,target,result,exchange\nhale,grum,hit,1\nnobody,grum,hit,1\n", '"nobody"'),
            ("who,whom\n", "no header"),
            (HEADER + "hale,grum,,,,miss\n" * 100_001, "limit of 100000"),
        ]:
            with self.subTest(cause):
                self.assertIn(cause, self.refused("verify", self.file, "--log", self.write("log.txt", text)))


if __name__ == "__main__":
    unittest.main()
