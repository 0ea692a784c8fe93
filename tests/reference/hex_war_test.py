"""The hex-war rulebook against the recorded duels, fights and moves of data/hex-war."""

import json
import os
import subprocess
import sys
import unittest
from concurrent.futures import ThreadPoolExecutor
from itertools import takewhile
from pathlib import Path

from cli_support import CliTest, cli
from hex_war_case import Json, encounter_of

HERE = Path(__file__).resolve().parent
ROLES = ("attacker", "defender")
LETTERS = {("attacker", "hit"): "A", ("attacker", "missed"): "a", ("defender", "hit"): "D", ("defender", "missed"): "d"}


def convert(line: str) -> subprocess.CompletedProcess[str]:
    command = [sys.executable, str(HERE / "hex_war_case.py")]
    return subprocess.run(command, input=line, capture_output=True, encoding="utf-8", check=False)


def recorded(name: str) -> list[Json]:
    return [json.loads(line) for line in (HERE / "data/hex-war" / name).read_text(encoding="utf-8").splitlines()]


def order_of(duel: Json) -> str:
    return f"attack attacker defender w{duel['attacker']['weapon']}"


def script_of(duel: Json, fight: Json) -> str:
    lines = ["force hit" if letter.isupper() else "force miss" for letter in fight["strikes"]]
    lines.append(order_of(duel))
    for role in ROLES:
        for field, value in zip(("health", "has.slowed", "has.poisoned"), fight[role]):
            lines.append(f"expect {role} {field} {json.dumps(value)}")
    return "\n".join(lines)


class HexWarTest(CliTest):
    def setUp(self) -> None:
        super().setUp()
        self.duels = {duel["id"]: duel for duel in recorded("duels.jsonl")}

    def test_forecasts_give_the_recorded_spreads(self) -> None:
        def forecast(duel: Json) -> subprocess.CompletedProcess[str]:
            file = self.write(f"{duel['id']}.json", json.dumps(encounter_of(duel)))
            return cli("forecast", file, "--order", order_of(duel), "--json")

        self.assertEqual(len(self.duels), 200)
        with ThreadPoolExecutor(os.cpu_count()) as pool:
            results = list(pool.map(forecast, self.duels.values()))
        for duel, result in zip(self.duels.values(), results):
            with self.subTest(duel=duel["id"]):
                seen = self.printed(result)
                self.assertTrue(seen["exact"])
                spreads = {unit["id"]: dict(unit["health"]) for unit in seen["units"]}
                # The recorded forecast of a berserk fight stops once a death is 99% sure.
                slack = 0.01 if "berserk" in duel["tags"] else 1e-9
                for role in ROLES:
                    wanted = dict(duel["answer"][role]["hp"])
                    for health in wanted.keys() | spreads[role].keys():
                        self.assertAlmostEqual(
                            spreads[role].get(health, 0), wanted.get(health, 0), delta=slack, msg=f"{role} at {health}"
                        )

    def test_fights_go_strike_by_strike_as_recorded(self) -> None:
        cases = [(self.duels[line["id"]], fight) for line in recorded("fights.jsonl") for fight in line["fights"]]

        def play(number: int) -> subprocess.CompletedProcess[str]:
            duel, fight = cases[number]
            file = self.write(f"{number}.json", json.dumps(encounter_of(duel)))
            script = self.write(f"{number}.txt", script_of(duel, fight))
            return cli("run", file, "--script", script, "--set", "rules.turnLimit=1", "--json")

        self.assertEqual(len(cases), 600)
        with ThreadPoolExecutor(os.cpu_count()) as pool:
            results = list(pool.map(play, range(len(cases))))
        for (duel, fight), result in zip(cases, results):
            with self.subTest(duel=duel["id"], strikes=fight["strikes"]):
                events = takewhile(lambda event: event["type"] != "turnEnded", self.printed(result)["events"])
                strikes = "".join(LETTERS.get((event.get("unit"), event["type"]), "") for event in events)
                self.assertEqual(strikes, fight["strikes"])

    def test_reach_and_moves_left_are_as_recorded(self) -> None:
        def inspect(move: Json) -> subprocess.CompletedProcess[str]:
            file = self.write(f"move-{move['id']}.json", json.dumps(encounter_of(move)))
            return cli("inspect", file, "--unit", f"u{move['mover']}", "--json")

        moves = recorded("reach.jsonl")
        self.assertEqual(len(moves), 100)
        with ThreadPoolExecutor(os.cpu_count()) as pool:
            results = list(pool.map(inspect, moves))
        for move, result in zip(moves, results):
            with self.subTest(move=move["id"]):
                seen = self.printed(result)
                own = move["units"][move["mover"]]["at"]
                self.assertEqual(
                    [[*tile, left] for tile, left in zip(seen["reach"], seen["movesLeft"], strict=True)],
                    [entry for entry in move["reach"] if entry[:2] != own],
                )

    def test_converted_duel_plays_from_another_folder(self) -> None:
        duel = self.duels[0]
        encounter = self.printed(convert(json.dumps(duel)))
        self.assertEqual(encounter, encounter_of(duel))
        self.printed(cli("run", self.write("duel.json", json.dumps(encounter)), "--json"))

    def test_converter_says_what_it_cannot_read(self) -> None:
        for line, cause in [('{"rows": ["."]}', "'units'"), ("", "duels.jsonl")]:
            with self.subTest(line):
                result = convert(line)
                self.assertEqual((result.returncode, result.stdout), (1, ""))
                self.assertIn(cause, result.stderr)


if __name__ == "__main__":
    unittest.main()
