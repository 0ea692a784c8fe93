#!/usr/bin/env python3
"""Reads one line of duels.jsonl on standard input, and prints it as an encounter on the hex-war rulebook.

It only renames and arranges: every rule is in the rulebook.
"""

import json
import sys
from pathlib import Path
from typing import Any

RULEBOOK = Path(__file__).resolve().parents[2] / "resources/rulebooks/hex-war.json"

Json = dict[str, Any]


def weapon_of(index: int, weapon: Json) -> Json:
    return {
        "name": f"w{index}",
        "power": weapon["damage"],
        "hits": weapon["strikes"],
        "deals": weapon["type"],
        "traits": [weapon["range"], *weapon["specials"]],
    }


def unit_of(duel: Json, role: str, side: str, x: int) -> Json:
    unit = duel[role]
    # A defender answers with its first weapon of the right range, so the chosen one leads.
    weapons = sorted(enumerate(unit["weapons"]), key=lambda entry: entry[0] != unit["weapon"])
    return {
        "id": role,
        "side": side,
        "at": [x, 0],
        "ai": "idle",
        "traits": [] if unit["alignment"] == "neutral" else [unit["alignment"]],
        "wounds": unit["max_hp"] - unit["hp"],
        "stats": {
            "health": unit["max_hp"],
            "exposure": unit["chance_to_be_hit"],
            "dayPasses": 0,
            "daylight": duel["lawful_bonus"],
            **{f"resist{kind.title()}": percent for kind, percent in unit["resist"].items()},
        },
        "weapons": [weapon_of(index, weapon) for index, weapon in weapons],
    }


def encounter_of(duel: Json) -> Json:
    return {
        "format": "sandtable-encounter",
        "version": 2,
        "name": "Hex-war duel",
        "rulebook": RULEBOOK.as_posix(),
        "map": {"rows": [".."]},
        "units": [unit_of(duel, "attacker", "party", 0), unit_of(duel, "defender", "foes", 1)],
    }


def main() -> None:
    try:
        case = json.loads(sys.stdin.readline())
        if "rows" in case:
            sys.exit("hex_war_case.py: this case is a move, and hex maps are not supported yet")
        print(json.dumps(encounter_of(case), indent=2))
    except (ValueError, KeyError, TypeError) as error:
        sys.exit(f"hex_war_case.py: expected one line of duels.jsonl on standard input ({error!r})")


if __name__ == "__main__":
    main()
