"""The mechanics of the shipped rulebooks, against figures that follow from their rules."""

import json
import math
import unittest
from functools import cache
from pathlib import Path
from typing import Any

from cli_support import CliTest, cli

RULEBOOKS = Path(__file__).resolve().parents[2] / "resources/rulebooks"
# A roll goes in hundredths of a percent, which a critical chance such as 1 in 11 falls between.
ROLL_STEP = 1e-4

Json = dict[str, Any]


def unit(name: str, x: int, y: int = 0, **fields: Any) -> Json:
    """Those whose names begin with a are of the party, which goes first."""
    return {"id": name, "side": "party" if name.startswith("a") else "foes", "at": [x, y], "ai": "idle", **fields}


class RulebookTest(CliTest):
    rulebook: str

    def encounter(self, *units: Json, row: str = "." * 10) -> Path:
        document = {
            "format": "sandtable-encounter",
            "version": 2,
            "rulebook": (RULEBOOKS / self.rulebook).as_posix(),
            "rules": {"turnOrder": "sides", "turnLimit": 200},
            "map": {"rows": [row, "." * len(row)]},
            "units": units,
        }
        return self.write("encounter.json", json.dumps(document))

    def spreads(self, file: Path, order: str) -> dict[str, dict[int, float]]:
        seen = self.printed(cli("forecast", file, "--order", order, "--json"))
        self.assertTrue(seen["exact"])
        return {each["id"]: dict(each["health"]) for each in seen["units"]}

    def play(self, file: Path, script: str) -> list[Json]:
        """The script's lines are separated by semicolons, and its expectations must hold."""
        lines = self.write("script.txt", script.replace("; ", "\n"))
        return self.printed(cli("run", file, "--script", lines, "--json"))["events"]

    def refusal(self, file: Path, script: str) -> str:
        result = cli("run", file, "--script", self.write("script.txt", script.replace("; ", "\n")))
        self.assertEqual(result.returncode, 2)
        return result.stderr


class ShippedTest(CliTest):
    def test_each_is_valid_with_its_known_attacks(self) -> None:
        for path in RULEBOOKS.glob("*.json"):
            with self.subTest(path.name):
                result = cli("validate", path)
                self.assertEqual((result.returncode, result.stderr), (0, ""))


class D20Test(RulebookTest):
    rulebook = "d20.json"

    def blow(self, traits: list[str], target_traits: list[str], dice: str = "1d1") -> dict[int, float]:
        """By damage, the chances of a fiery blow at +5 against armour class 15."""
        file = self.encounter(
            unit("a", 0, traits=traits, stats={"attackBonus": 5}, weapon={"dice": dice, "deals": "fire"}),
            unit("b", 1, traits=target_traits, stats={"health": 100, "armourClass": 15}),
        )
        return {100 - left: chance for left, chance in self.spreads(file, "attack a b")["b"].items()}

    def test_advantage_changes_hits_and_criticals_and_cancels(self) -> None:
        for traits, target_traits, hit, critical in [
            ([], [], 0.55, 0.05),
            (["advantage"], [], 0.7975, 0.0975),
            (["disadvantage"], [], 0.3025, 0.0025),
            (["advantage"], ["exposed"], 0.7975, 0.0975),
            (["advantage", "disadvantage"], ["exposed"], 0.55, 0.05),
        ]:
            with self.subTest(traits=traits, target_traits=target_traits):
                damage = self.blow(traits, target_traits)
                self.assertAlmostEqual(1 - damage[0], hit, places=12)
                self.assertAlmostEqual(damage[2], critical, delta=ROLL_STEP)

    def test_a_twenty_rolls_the_dice_twice(self) -> None:
        self.assertAlmostEqual(self.blow([], [], "1d6")[7], 0.05 * 6 / 36, delta=ROLL_STEP / 6)

    def test_damage_is_halved_doubled_or_ignored_by_type(self) -> None:
        for trait, amounts in [
            ("resistFire", {0, 2, 5}),
            ("vulnerableFire", {0, 10, 20}),
            ("immuneFire", {0}),
            ("immuneCold", {0, 5, 10}),
        ]:
            with self.subTest(trait):
                self.assertEqual(set(self.blow([], [trait], "5d1")), amounts)

    def test_the_weaker_fighter_wins_as_often_as_the_dice_say(self) -> None:
        def fighter(name: str, x: int, bonus: int, dice: str, power: int, armour: int, health: int) -> Json:
            stats = {"attackBonus": bonus, "physicalPower": power, "armourClass": armour, "health": health}
            return unit(name, x, ai=["Attack"], stats={**stats, "movement": 0}, weapon={"dice": dice})

        file = self.encounter(fighter("a", 0, 4, "1d6", 2, 15, 7), fighter("b", 1, 5, "1d12", 3, 13, 15))
        dealt = {15 - left: chance for left, chance in self.spreads(file, "attack a b")["b"].items()}
        taken = {7 - left: chance for left, chance in self.spreads(file, "attack b a")["a"].items()}

        @cache
        def wins(own: int, other: int) -> float:
            total = 0.0
            for blow, chance in dealt.items():
                if blow >= other:
                    total += chance
                    continue
                answers = [(answer, share) for answer, share in taken.items() if answer < own and blow + answer > 0]
                total += chance * sum(share * wins(own - answer, other - blow) for answer, share in answers)
            # A round in which both miss is played again.
            return total / (1 - dealt[0] * taken[0])

        exact = wins(7, 15)
        self.assertEqual(round(100 * exact, 2), 15.08)
        runs = 20_000
        batch = self.printed(cli("batch", file, "--runs", str(runs), "--json"))
        rate = batch["winRate"]["party"]["rate"]
        self.assertAlmostEqual(rate, exact, delta=4 * math.sqrt(exact * (1 - exact) / runs))

    def test_a_save_halves_one_shared_roll(self) -> None:
        file = self.encounter(unit("a", 0, type="wizard"), unit("b", 1, stats={"health": 50, "dexteritySave": 2}))
        left = self.spreads(file, "use a burningHands b")["b"]
        self.assertAlmostEqual(left[50 - 18], 0.5 / 216, places=12)
        self.assertAlmostEqual(left[50 - 1], 0.5 / 216, places=12)
        self.assertIn("slot1", self.refusal(file, "use a burningHands b; end a; " * 3))

    def test_leaving_reach_is_struck_once_a_round_unless_disengaged(self) -> None:
        plain = unit("b", 1, weapon={"dice": "3d1"}, stats={"attackBonus": -20})
        file = self.encounter(unit("a", 2), unit("a2", 2, 1), plain)
        spent = "expect b resources.reaction"
        self.play(file, f"force miss; move a 4 0; {spent} 0; end a; force hit; move a2 4 1; expect a2 wounds 0")
        self.play(file, f"use a disengage a; move a 4 0; {spent} 1")
        self.play(file, f"move a 1 1; {spent} 1")

    def test_a_dash_doubles_the_way_before_a_move_or_after(self) -> None:
        file = self.encounter(unit("a", 0, stats={"movement": 3}), unit("b", 9))
        self.play(file, "use a dash a; move a 6 0; expect a resources.move 0")
        self.play(file, "move a 3 0; use a dash a; expect a stats.movement 3; move a 6 0")

    def test_a_dodge_lasts_until_the_next_turn(self) -> None:
        file = self.encounter(unit("a", 0), unit("b", 1, weapon={"dice": "1d4"}))
        dodge = "use a dodge a; end a; force miss; attack b a; end b"
        events = self.play(file, f"{dodge}; next; expect a has.dodging false")
        self.assertEqual([event["chance"] for event in events if event["type"] == "missed"], [30.25])

    def test_a_save_at_the_end_of_a_lost_turn_ends_paralysis(self) -> None:
        for save, stays in [(20, "false"), (-20, "true")]:
            with self.subTest(save):
                file = self.encounter(unit("a", 0), unit("b", 1, stats={"constitutionSave": save}))
                self.play(file, f"afflict b paralysed; end a; use a dodge a; expect b has.paralysed {stays}")

    def test_a_multiattack_uses_each_weapon(self) -> None:
        file = self.encounter(unit("a", 0, type="drake"), unit("b", 1, stats={"health": 100}))
        events = self.play(file, "use a biteAndClaw b; expect a resources.action 0")
        self.assertEqual([event["weapon"] for event in events if event["type"] == "wielded"], ["Bite", "Claw"])

    def test_a_breath_is_rolled_for_until_it_comes_back(self) -> None:
        file = self.encounter(unit("a", 0, type="drake"), unit("b", 1, stats={"health": 100}))
        events = self.play(file, "use a fireBreath b; expect a resources.breath 0")
        stocks = [event["left"] for event in events if event.get("resource") == "breath"]
        self.assertEqual(stocks, [0, 1])
        self.assertEqual({round(event["chance"]) for event in events if event["type"] == "rolled"}, {33})


class HexWarTurnsTest(RulebookTest):
    rulebook = "hex-war.json"

    def test_poison_cannot_kill(self) -> None:
        file = self.encounter(unit("a", 0), unit("b", 5, stats={"health": 12}))
        self.play(file, "afflict b poisoned; end a; end b; expect b health 4; end a; end b; expect b health 1")

    def test_a_village_cures_and_then_heals(self) -> None:
        file = self.encounter(unit("a", 0), unit("b", 2, wounds=9), row="..V")
        self.play(
            file,
            "afflict b poisoned; end a; end b; expect b wounds 9; expect b has.poisoned false; "
            "end a; end b; expect b wounds 1",
        )

    def test_an_attack_ends_the_move(self) -> None:
        file = self.encounter(unit("a", 1, type="raider"), unit("b", 2, type="raider"))
        self.assertIn("move", self.refusal(file, "attack a b; move a 0 0"))

    def test_a_day_is_six_rounds(self) -> None:
        lawful = unit("a", 0, traits=["lawful"], weapon={"power": 8})
        file = self.encounter(lawful, unit("b", 1, stats={"health": 99}))
        events = self.play(file, "force hit; attack a b; end a; " * 8)
        self.assertEqual([event["amount"] for event in events if event["type"] == "hit"], [8, 10, 10, 8, 6, 6, 8, 10])


class SquadTest(RulebookTest):
    rulebook = "squad.json"

    def test_two_moves_or_a_shot_spend_the_turn(self) -> None:
        file = self.encounter(unit("a", 0, type="trooper"), unit("b", 9, type="enforcer"))
        self.play(file, "move a 4 0; expect a resources.action 1; move a 8 0; expect a resources.action 0")
        self.play(file, "attack a b; expect a resources.action 0; expect a resources.ammo 2")

    def test_an_empty_gun_must_be_reloaded(self) -> None:
        file = self.encounter(unit("a", 0, type="sniper"), unit("b", 9, type="enforcer"))
        empty = "force miss; attack a b; end a; " * 2
        self.assertIn("ammo", self.refusal(file, empty + "attack a b"))
        self.play(file, empty + "use a reload a; attack a b; expect a resources.ammo 1")

    def test_overwatch_fires_once_at_the_first_step_in_range(self) -> None:
        file = self.encounter(unit("a", 0, type="breacher"), unit("b", 7, type="enforcer"))
        watch = "use a overwatch a; end a; move b 6 0; expect a has.watching true"
        self.play(file, f"{watch}; force miss; move b 3 0; expect a resources.ammo 1; expect a has.watching false")

    def test_hunkering_adds_to_cover(self) -> None:
        file = self.encounter(unit("a", 0, type="trooper"), unit("b", 4, type="raider"), row=":....")
        events = self.play(file, "use a hunker a; end a; force miss; attack b a")
        self.assertEqual([event["chance"] for event in events if event["type"] == "missed"], [70 - 20 - 30])

    def test_a_grenade_wrecks_cover_and_sets_off_a_barrel(self) -> None:
        units = [unit("a", 0, type="trooper"), unit("b", 4, stats={"health": 20}), unit("barrel", 5, type="barrel")]
        file = self.encounter(*units, row="....B.")
        self.assertEqual(self.spreads(file, "use a throwGrenade b")["b"], {11: 0.5, 12: 0.5})
        events = self.play(file, "use a throwGrenade b; end a; force miss; attack a b")
        self.assertEqual([event["chance"] for event in events if event["type"] == "missed"], [75])

    def test_a_pod_wakes_together(self) -> None:
        pod = [unit(name, x, type="raider", hostile=False) for name, x in [("b", 2), ("c", 4), ("d", 9)]]
        file = self.encounter(unit("a", 0, type="trooper"), *pod)
        self.play(file, "force miss; attack a b; expect c hostile true; expect d hostile false")


if __name__ == "__main__":
    unittest.main()
