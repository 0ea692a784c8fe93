"""Usage: same_results.py PROGRAM OTHER_COMMAND...

Checks that another build of sandtable-cli prints and writes the same bytes as this one, for every sample, with files
and arguments in several alphabets.
"""

import shutil
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

SOURCE = Path(__file__).resolve().parents[2]
FOLDER = "бой 戦い λ 🎲"
SAMPLES = f"{FOLDER}/samples"
DUEL = f"{SAMPLES}/duel.json"
OGRE = f"{SAMPLES}/ogre-bridge.json"
ARCHERY = "rules.formulas.damage=(weapon.power + 7) ^ 1.13 * 0.93 ^ distance"

# One after another, since the later read what the earlier write.
WITH_FILES = [
    ["run", DUEL, "--set", "name=Поединок 決闘", "--record", f"{FOLDER}/ריפליי.replay.json"],
    ["replay", f"{FOLDER}/ריפליי.replay.json"],
    ["export", OGRE, "-o", f"{FOLDER}/地図.tmx"],
    ["import", f"{FOLDER}/地図.tmx", "-o", f"{FOLDER}/γέφυρα.json"],
    ["export-units", OGRE, "-o", f"{FOLDER}/типы.csv"],
    ["import-units", f"{FOLDER}/типы.csv", "--into", DUEL, "--link", "-o", f"{FOLDER}/дуэль.json"],
    ["batch", DUEL, "--shard", "1/2", "-o", f"{FOLDER}/часть-1.json"],
    ["batch", DUEL, "--shard", "2/2", "-o", f"{FOLDER}/часть-2.json"],
    ["merge", f"{FOLDER}/часть-1.json", f"{FOLDER}/часть-2.json"],
    ["report", DUEL, "--runs", "100", "-o", f"{FOLDER}/отчёт.html"],
]
STUDIES = [
    ["batch", OGRE, "--runs", "200", "--set", ARCHERY, "--json"],
    ["batch", f"{SAMPLES}/five-guards.json", "--runs", "50", "--set", "units.hero.sightAngle=77", "--json"],
    ["difficulty", OGRE, "--runs", "100", "--json"],
    ["post-mortem", OGRE, "--runs", "200", "--json"],
    ["tune", DUEL, "--vary", "units.orc.stats.health=5:60", "--target", "0.5", "--json"],
    ["campaign", f"{FOLDER}/campaigns/the-ash-road", "--runs", "50", "--player", "tactician", "--json"],
    ["talk", f"{SAMPLES}/night-desk.ink", "--choices", "1,1"],
]


def battles() -> list[list[str]]:
    samples = [f"{SAMPLES}/{path.name}" for path in sorted(SOURCE.glob("resources/samples/*.json"))]
    transcripts = [["run", sample, "--seed", seed] for sample in samples for seed in ("1", "2", "3")]
    return transcripts + [["batch", sample, "--runs", "100", "--json"] for sample in samples]


def results_of(command: list[str], uses: list[list[str]]) -> dict[str, bytes]:
    results: dict[str, bytes] = {}
    with tempfile.TemporaryDirectory() as scratch:
        shutil.copytree(SOURCE / "resources", Path(scratch, FOLDER))
        for words in uses:
            done = subprocess.run(command + words, cwd=scratch, capture_output=True, check=False)
            if done.returncode != 0:
                sys.exit(f"{command + words} gave status {done.returncode}:\n{done.stderr.decode(errors='replace')}")
            results[" ".join(words)] = done.stdout
        for path in Path(scratch, FOLDER).glob("*.*"):
            # Each build of zlib may pack the same picture in its own way.
            results[path.name] = b"" if path.suffix == ".png" else path.read_bytes()
    return results


def main() -> None:
    uses = battles() + STUDIES + WITH_FILES
    with ThreadPoolExecutor() as pool:
        ours, theirs = pool.map(results_of, [sys.argv[1:2], sys.argv[2:]], [uses, uses])
    different = [name for name in sorted(ours | theirs) if ours.get(name) != theirs.get(name)]
    if different:
        sys.exit("These differ:\n" + "\n".join(different))
    print(f"{len(uses)} commands printed and wrote the same bytes.")


if __name__ == "__main__":
    main()
