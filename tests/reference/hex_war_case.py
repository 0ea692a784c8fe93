#!/usr/bin/env python3
"""Reads one line of duels.jsonl or reach.jsonl on standard input, and prints it as a hex-war encounter.

It only renames and arranges: every rule is in the rulebook.
"""

import json
import sys
from pathlib import Path
from typing import Any

RULEBOOK = Path(__file__).resolve().parents[2] / "resources/rulebooks/hex-war.json"

# By glyph. The rulebook has the last four, with these glyphs.
TERRAINS = {".": "floor", "#": "wall", "h": "hills", "m": "mountains", "s": "swamp", "w": "shallows"}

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


def walker_of(move: Json, index: int) -> Json:
    unit = move["units"][index]
    is_friend = unit["side"] == move["units"][move["mover"]]["side"]
    return {
        "id": f"u{index}",
        "side": "party" if is_friend else f"side{unit['side']}",
        "at": unit["at"],
        "stats": {"movement": unit["moves"]},
        "holdsZone": unit["zoc"],
        "ignoresZones": unit["skirmisher"],
        "terrainCosts": {TERRAINS[glyph]: cost for glyph, cost in unit["costs"].items()},
    }


def encounter_of(case: Json) -> Json:
    is_move = "rows" in case
    if is_move:
        units = [walker_of(case, index) for index in range(len(case["units"]))]
    else:
        units = [unit_of(case, "attacker", "party", 0), unit_of(case, "defender", "foes", 1)]
    return {
        "format": "sandtable-encounter",
        "version": 2,
        "name": "Hex-war move" if is_move else "Hex-war duel",
        "rulebook": RULEBOOK.as_posix(),
        "map": {"grid": "hexOddColumns", "rows": case["rows"] if is_move else [".."]},
        "units": units,
    }


def main() -> None:
    try:
        print(json.dumps(encounter_of(json.loads(sys.stdin.readline())), indent=2))
    except (ValueError, KeyError, TypeError, IndexError) as error:
        sys.exit(f"hex_war_case.py: expected one line of duels.jsonl or reach.jsonl on standard input ({error!r})")


if __name__ == "__main__":
    main()
