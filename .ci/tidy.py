"""Usage: tidy.py CLANG_TIDY BUILD FILE...

Runs clang-tidy on the files, each with the flags that the build gives it. Files that the build compiles as one are
checked as one, which saves parsing their headers over and over. They are pasted together rather than included, since
some checks look only at the main file.
"""

import json
import os
import re
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

# Clang cannot read GCC's precompiled headers, nor take its settings for the optimiser.
GCC_ONLY = re.compile(
    r" -Winvalid-pch -include \S*cmake_pch\.hxx\S*| -fno-semantic-interposition| --param=\S+"
    r"| -mmemset-strategy=\S+| -o \S+ -c .*"
)


@dataclass
class Batch:
    files: list[Path]
    flags: list[str]
    joined: Path

    def place_of(self, line: int) -> str:
        for file in self.files:
            length = file.read_bytes().count(b"\n")
            if line <= length:
                return f"{file}:{line}"
            line -= length
        return f"{self.files[-1]}:end"


def batches_of(build: Path, wanted: set[Path]) -> list[Batch]:
    batches: list[Batch] = []
    for entry in json.loads((build / "compile_commands.json").read_text()):
        unit = Path(entry["file"])
        parts = re.findall(r'^#include "(.*)"', unit.read_text(), re.M) if unit.parent.name == "Unity" else [unit]
        if files := [file for file in map(Path, parts) if file.resolve() in wanted]:
            flags = shlex.split(GCC_ONLY.sub("", entry["command"]))[1:]
            batches.append(Batch(files, flags, build / "lint" / f"{len(batches)}.cpp"))
    if missed := wanted - {file.resolve() for batch in batches for file in batch.files}:
        sys.exit(f"Not part of the build, so clang-tidy cannot check: {' '.join(map(str, sorted(missed)))}")
    return batches


def is_clean(program: str, batch: Batch) -> bool:
    batch.joined.parent.mkdir(exist_ok=True)
    batch.joined.write_bytes(b"".join(file.read_bytes() for file in batch.files))
    command = [program, "--quiet", "--config-file=.clang-tidy", str(batch.joined), "--", *batch.flags]
    done = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, check=False)
    said = re.sub(r"^\d+ warnings? generated\.\n", "", done.stdout, flags=re.M)
    print(re.sub(re.escape(str(batch.joined)) + r":(\d+)", lambda at: batch.place_of(int(at[1])), said), end="")
    return done.returncode == 0


def main(program: str, build: str, *files: str) -> int:
    batches = batches_of(Path(build), {Path(file).resolve() for file in files if file.endswith(".cpp")})
    # The longest first, so that no core waits at the end.
    batches.sort(key=lambda batch: -sum(file.stat().st_size for file in batch.files))
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        return 0 if all(list(pool.map(lambda batch: is_clean(program, batch), batches))) else 1


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
