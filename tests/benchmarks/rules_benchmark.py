#!/usr/bin/env python3
"""Times real games' rules beside release 0.1, and studies on two threads beside two processes.

Usage: rules_benchmark.py BUILD RELEASE, where RELEASE holds the source of 0.1 and its own build/.
"""

import json
import math
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
SAMPLES = ROOT / "resources/samples"
sys.path.insert(0, str(ROOT / "tests/reference"))
from hex_war_case import encounter_of  # noqa: E402

Json = dict[str, Any]

ROUNDS = 3
# The default for a batch, and the count that the window's corner settles on.
BATCH_SIZES = (1000, 10_000)
OLD_SAMPLES = ("ogre-bridge", "burning-shrine", "dragons-hoard", "hold-the-ford", "border-fort", "five-guards")
NEW_SAMPLES = ("trolls-stair", "fuel-depot", "two-fords", "heron-marsh", "signal-house", "drakes-den")
STUDIES = {
    "practice": ("batch", "dragons-hoard", "--player", "practised", "--runs", "1"),
    "expert": ("batch", "ogre-bridge", "--player", "expert", "--runs", "40"),
    "design": ("design", "ogre-bridge", "--move", "foes", "--target", "40%", "--budget", "60000"),
}


def cpu_seconds_of_children() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def turn_cost(cli: Path, encounter: Path, runs: int) -> float:
    """In microseconds of CPU for a turn or, in real time, a second. Starting and reading the file are taken off."""

    def timed(count: int) -> tuple[float, Json]:
        before = cpu_seconds_of_children()
        printed = subprocess.check_output([cli, "batch", encounter, "--runs", str(count), "--threads", "1", "--json"])
        return cpu_seconds_of_children() - before, json.loads(printed)

    start, _ = timed(1)
    seconds, batch = timed(runs + 1)
    return 1e6 * (seconds - start) / runs / (batch.get("meanSecondsDecided") or batch["meanTurnsDecided"])


def print_old_samples(cli: Path, release: Path) -> dict[str, tuple[float, float]]:
    """Gives each one's cost then and now, in the larger batch."""
    print(f"Microseconds for a turn, or a second of real time, on one thread, best of {ROUNDS}\n")
    print(f"{'Sample of 0.1':<16}{'Battles':>8}{'0.1':>9}{'Now':>9}{'Faster':>8}")
    costs = {}
    for name in OLD_SAMPLES:
        encounter = release / f"resources/samples/{name}.json"
        for runs in BATCH_SIZES:
            # Taking turns gives both the same share of whatever else the machine is doing.
            rounds = [[turn_cost(program, encounter, runs) for program in (release / "build/bin/sandtable-cli", cli)]
                      for _ in range(ROUNDS)]
            then, now = costs[name] = min(pair[0] for pair in rounds), min(pair[1] for pair in rounds)
            print(f"{name:<16}{runs:>8}{then:>9.2f}{now:>9.2f}{then / now:>7.1f}x", flush=True)
    return costs


def print_new_samples(cli: Path, ogre_bridge: float) -> None:
    print(f"\n{'With traits':<16}{'A turn':>9}{'In turns of ogre-bridge':>26}")
    for name in NEW_SAMPLES:
        cost = min(turn_cost(cli, SAMPLES / f"{name}.json", 300) for _ in range(ROUNDS))
        print(f"{name:<16}{cost:>9.1f}{cost / ogre_bridge:>26.0f}", flush=True)


def print_duels(build: Path, folder: Path, old_turn: float) -> None:
    paths = []
    for number, line in enumerate((ROOT / "tests/reference/data/hex-war/duels.jsonl").read_text().splitlines()):
        paths.append(folder / f"duel-{number}.json")
        paths[-1].write_text(json.dumps(encounter_of(json.loads(line))))
    printed = subprocess.check_output([build / "tests/bin/duel_benchmark", *paths], text=True).split()
    print(f"\nThe exact forecasts of {len(paths)} hex-war duels")
    for place, label in enumerate(("The first in a battle", "A later one")):
        times = [float(word) for word in printed[place::2]]
        median = statistics.median(times)
        print(f"{label}: a median of {median:.0f} us, or {median / old_turn:.0f} turns of ogre-bridge in 0.1; "
              f"nine in ten within {statistics.quantiles(times, n=10)[-1]:.0f} us")


def crowd(per_side: int, rows: int) -> Json:
    """Two sides in ranks, in real time. Every second unit shoots, and has a blast 5 tiles across."""
    width = 12 + 4 * math.ceil(per_side / rows)
    units = [
        {
            "id": f"{side}{number}",
            "side": side,
            "at": [1 + number // rows if side == "party" else width - 2 - number // rows, number % rows],
            "ai": "tactician",
            "abilities": ["blast"] if number % 2 else [],
            "stats": {"health": 60},
            "weapon": {"power": 6, "maxRange": 4 if number % 2 else 1},
        }
        for side in ("party", "foes")
        for number in range(per_side)
    ]
    return {
        "format": "sandtable-encounter",
        "version": 1,
        "name": "Crowd",
        "rules": {"clock": "realTime"},
        "map": {"rows": ["." * width] * rows},
        "abilities": {"blast": {"amount": "1d6 + 3", "minRange": 1, "maxRange": 5, "area": 2, "cooldownMs": 3000}},
        "units": units,
    }


def print_crowds(cli: Path, folder: Path) -> None:
    def cost_of(per_side: int, is_packed: bool) -> float:
        path = folder / "crowd.json"
        path.write_text(json.dumps(crowd(per_side, max(6, int(3 * math.sqrt(per_side)) if is_packed else per_side))))
        return min(turn_cost(cli, path, 1000 // per_side) for _ in range(ROUNDS))

    print("\nMicroseconds for a second of real time with area abilities")
    for label, is_packed in (("In one rank", False), ("In deep ranks", True)):
        for per_side in (4, 10):
            few, many = cost_of(per_side, is_packed), cost_of(10 * per_side, is_packed)
            print(f"{label}: {few:.0f} for {2 * per_side} units, {many:.0f} for {20 * per_side}: {many / few:.1f}x")


def wall_seconds(command: list[str | Path], processes: int, threads: int) -> float:
    began = time.monotonic()
    running = [subprocess.Popen([*command, "--threads", str(threads)], stdout=subprocess.DEVNULL,
                                stderr=subprocess.DEVNULL)
               for _ in range(processes)]
    # A design that does not reach its target gives 1.
    if any(status not in (0, 1) for status in [process.wait() for process in running]):
        sys.exit(f"rules_benchmark.py: {command[1]} failed")
    return time.monotonic() - began


def print_threads(cli: Path) -> None:
    print("\nOne study on two threads, beside two processes that each do it on one")
    for label, (verb, sample, *options) in STUDIES.items():
        command = [cli, verb, SAMPLES / f"{sample}.json", *options]
        rounds = [(wall_seconds(command, 1, 2), wall_seconds(command, 2, 1)) for _ in range(ROUNDS)]
        threads, processes = min(pair[0] for pair in rounds), min(pair[1] for pair in rounds)
        print(f"{label} on {sample}: {threads:.2f} s and {processes:.2f} s, so {processes / threads / 2:.0%}")


def main() -> None:
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    build, release = map(Path, sys.argv[1:])
    cli = build / "bin/sandtable-cli"
    ogre_bridge_then, ogre_bridge_now = print_old_samples(cli, release)["ogre-bridge"]
    print_new_samples(cli, ogre_bridge_now)
    with tempfile.TemporaryDirectory() as folder:
        print_duels(build, Path(folder), ogre_bridge_then)
        print_crowds(cli, Path(folder))
    print_threads(cli)


if __name__ == "__main__":
    main()
