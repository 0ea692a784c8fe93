#!/usr/bin/env python3
"""Writes the recorded hex-war fights as a game's log, and an encounter that has a unit type for each duellist.

Usage: hex_war_log.py duels.jsonl fights.jsonl ENCOUNTER LOG
"""

import json
import sys
from pathlib import Path

from hex_war_case import Json, encounter_of

ROLES = ("attacker", "defender")


def type_name(duel: Json, role: str) -> str:
    return f"{role}{duel['id']}"


def encounter_for(duels: list[Json]) -> Json:
    types = {
        type_name(duel, unit["id"]): {key: value for key, value in unit.items() if key not in ("id", "side", "at")}
        for duel in duels
        for unit in encounter_of(duel)["units"]
    }
    return {**encounter_of(duels[0]), "unitTypes": types}


def weapon_name(unit: Json) -> str:
    return "" if unit["weapon"] is None else f"w{unit['weapon']}"


def lines_of(duel: Json, fight: Json, exchange: int) -> list[Json]:
    """Only the health at the end of a fight was recorded, so only the last line has any."""
    lines = []
    for letter in fight["strikes"]:
        striker, struck = ROLES if letter in "Aa" else reversed(ROLES)
        lines.append({
            "exchange": exchange,
            "attacker": type_name(duel, striker),
            "target": type_name(duel, struck),
            "from": [ROLES.index(striker), 0],
            "at": [ROLES.index(struck), 0],
            "weapon": weapon_name(duel[striker]),
            "against": weapon_name(duel[struck]),
            "answer": striker == "defender",
            "result": "hit" if letter.isupper() else "miss",
        })
    lines[-1].update(attackerLeft=fight[striker][0], targetLeft=fight[struck][0])
    return lines


def log_for(duels: list[Json], records: list[Json]) -> str:
    by_id = {duel["id"]: duel for duel in duels}
    fights = [(by_id[record["id"]], fight) for record in records for fight in record["fights"]]
    lines = [line for number, (duel, fight) in enumerate(fights) for line in lines_of(duel, fight, number)]
    return "".join(json.dumps(line) + "\n" for line in lines)


def read_lines(path: str | Path) -> list[Json]:
    return [json.loads(line) for line in Path(path).read_text(encoding="utf-8").splitlines()]


def main() -> None:
    if len(sys.argv) != 5:
        sys.exit(__doc__)
    duels = read_lines(sys.argv[1])
    Path(sys.argv[3]).write_text(json.dumps(encounter_for(duels)), encoding="utf-8")
    Path(sys.argv[4]).write_text(log_for(duels, read_lines(sys.argv[2])), encoding="utf-8")


if __name__ == "__main__":
    main()
