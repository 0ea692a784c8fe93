"""Tiny encounters on the shipped presets, played through the command line."""

import json
import os
import subprocess
import tempfile
from pathlib import Path
from typing import Any

PRESETS = {file.stem: file for file in sorted(Path(__file__).resolve().parents[2].glob("resources/presets/*/*.json"))}
SCRATCH = tempfile.TemporaryDirectory()
FOLDER = Path(SCRATCH.name)


def cli(*words: str | Path) -> subprocess.CompletedProcess[str]:
    return subprocess.run([os.environ["SANDTABLE_CLI"], *words], capture_output=True, encoding="utf-8", check=False)


def read(preset: str) -> Any:
    return json.loads(PRESETS[preset].read_text(encoding="utf-8"))


def written(script: str) -> Path:
    (FOLDER / "script.txt").write_text(script.replace(";", "\n"), encoding="utf-8")
    return FOLDER / "script.txt"


def unit(x: int, y: int = 0, *, power: int = 0, hits: int = 1, reach: int = 1, **fields: Any) -> dict[str, Any]:
    """Stands still with 50 health, unless `stats` says otherwise."""
    arms = {"name": "fist", "power": power, "hits": hits, "maxRange": reach} if power else {}
    return {**fields, "at": [x, y], "weapon": arms | fields.get("weapon", {}),
            "stats": {"health": 50, "movement": 0} | fields.get("stats", {})}


class Bout:
    """`hero` is the preset's bearer, and `ally` is with it. They go first, and with no evade a hit is sure."""

    def __init__(self, preset: str, rows: tuple[str, ...] = ("........",) * 3, rules: dict[str, Any] | None = None,
                 **units: dict[str, Any]) -> None:
        self.encounter = {
            "format": "sandtable-encounter", "version": 2, "rulebook": str(PRESETS[preset]), "map": {"rows": rows},
            "rules": {"turnOrder": "sides", "maxHitChance": 100, "turnLimit": 30, "timeLimitSeconds": 10,
                      **(rules or {})},
            "units": [{"id": name, "side": "party" if name in ("hero", "ally") else "foes",
                       **({"type": "bearer"} if name == "hero" else {}), **fields} for name, fields in units.items()]}

    def command(self, name: str, *words: str | Path) -> subprocess.CompletedProcess[str]:
        (FOLDER / "bout.json").write_text(json.dumps(self.encounter), encoding="utf-8")
        return cli(name, FOLDER / "bout.json", *words)

    def result(self, name: str, *words: str | Path) -> Any:
        done = self.command(name, "--json", *words)
        if done.returncode != 0:
            raise AssertionError(done.stderr)
        return json.loads(done.stdout)

    def health(self, order: str = "attack hero foe") -> dict[str, dict[int, float]]:
        """By unit, the chance of each health that the order can leave."""
        return {one["id"]: {left: round(chance, 9) for left, chance in one["health"]}
                for one in self.result("forecast", "--order", order)["units"]}

    def statuses(self, order: str = "attack hero foe") -> dict[str, dict[str, float]]:
        return {one["id"]: {status: round(chance, 9) for status, chance in one["statuses"].items()}
                for one in self.result("forecast", "--order", order)["units"]}

    def play(self, script: str = "", run: int = 0) -> list[dict[str, Any]]:
        """Fails unless every command, between semicolons, is accepted and every `expect` holds. The AI then goes on."""
        return self.result("run", "--script", written(script), "--run", str(run))["events"]

    def refusal(self, script: str) -> str:
        """Why the script's last command is refused. The others must be accepted."""
        errors = self.command("run", "--script", written(script)).stderr
        last = f"line {script.count(';') + 1}: error: {script.split(';')[-1].strip()}: "
        if last not in errors:
            raise AssertionError(f"not refused at its end: {script}\n{errors}")
        return errors.split(last)[1]

    def first_turn(self) -> list[dict[str, Any]]:
        """What happens while a tactician plays the hero, which is the first unit."""
        self.encounter["units"][0]["ai"] = "tactician"
        events = self.play()
        return events[:[event["type"] for event in events].index("turnEnded")] if pick(events, "turnEnded") else events


def pick(events: list[dict[str, Any]], kind: str, *keys: str, **having: Any) -> list[Any]:
    """The events of that kind that have those values, or with `keys`, just those members of each."""
    found = [event for event in events if event["type"] == kind and having.items() <= event.items()]
    return [event[keys[0]] if len(keys) == 1 else tuple(event[key] for key in keys) or event for event in found]
