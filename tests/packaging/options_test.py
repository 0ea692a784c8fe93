"""docs/commands.md, which from its marker to its end is what `sandtable-cli` says in its help."""

import os
import re
import subprocess
import unittest
from collections import Counter
from pathlib import Path
from typing import NamedTuple

PAGE = Path(__file__).resolve().parents[2] / "docs" / "commands.md"
MARKER = "<!-- from the help: commands -->\n"
# Where CLI11 begins a description, on the next line if the name reaches that far.
COLUMN = 30
# An option that this many commands describe alike stands once.
MANY = 5


class Option(NamedTuple):
    spelling: str
    meaning: str


class Command(NamedTuple):
    name: str
    summary: str
    usage: str
    options: list[Option]


def help_of(*words: str) -> str:
    return subprocess.run([os.environ["SANDTABLE_CLI"], *words, "--help"],
                          capture_output=True, encoding="utf-8", check=True).stdout


def entries(text: str, section: str) -> list[tuple[str, str]]:
    lines = text.partition(f"\n{section}:\n")[2].partition("\n\n")[0]
    found = re.findall(rf"^  (\S.*)(?:\n {{{COLUMN}}}(.*))?", lines, re.MULTILINE)
    return [(line, below) if below else (line[:COLUMN - 2].strip(), line[COLUMN - 2:]) for line, below in found]


def prose(text: str) -> str:
    """Options become code, which also keeps their two hyphens apart."""
    return re.sub(r"--[a-z-]+", r"`\g<0>`", text).rstrip(".") + "."


def option_of(head: str, description: str) -> Option:
    head, _, excludes = head.partition(" Excludes: ")
    head, _, needs = head.partition(" Needs: ")
    words = head.split()
    spelling = " ".join(word for word in words if word not in ("TEXT", "...", "REQUIRED"))
    spelling = re.sub(r"TEXT:\{(.*)\}", lambda choices: choices[1].replace(",", "|"), spelling).replace(",--", ", --")
    sentences = [description,
                 "Required" if "REQUIRED" in words and head.startswith("-") else "",
                 "Repeatable" if "..." in words and head.startswith("-") else "",
                 needs and "Needs " + " and ".join(needs.split()),
                 excludes and "Not with " + " or ".join(excludes.split())]
    return Option(spelling, " ".join(prose(sentence) for sentence in sentences if sentence))


def command_of(name: str) -> Command:
    text = help_of(name)
    summary, usage = text.splitlines()[:2]
    options = [option_of(*entry) for entry in entries(text, "Positionals") + entries(text, "Options")]
    return Command(name, prose(summary), usage.removeprefix("Usage: "), options)


def table(heading: list[str], rows: list[list[str]]) -> str:
    lines = ["| " + " | ".join(cell.replace("|", r"\|") for cell in cells) + " |" for cells in [heading, *rows]]
    return "\n".join([lines[0], "|" + "---|" * len(heading), *lines[1:]])


def takers(option: Option, commands: list[Command]) -> str:
    names = [command.name for command in commands if option.spelling in dict(command.options)]
    return "All" if len(names) == len(commands) else ", ".join(f"`{name}`" for name in names)


def reference() -> str:
    commands = [command_of(name) for name, _ in entries(help_of(), "Subcommands")]
    counts = Counter(option for command in commands for option in command.options)
    shared = [option for option, count in counts.items() if count >= MANY and option.spelling.startswith("-")]
    blocks = [table(["Command", "Does"], [[f"[`{each.name}`](#{each.name})", each.summary] for each in commands]),
              "## Shared options",
              table(["Option", "Meaning", "Commands"],
                    [[f"`{each.spelling}`", each.meaning, takers(each, commands)] for each in shared])]
    for command in commands:
        own = [[f"`{each.spelling}`", each.meaning] for each in command.options if each not in shared]
        blocks += [f"## {command.name}", f"`{command.usage}`", table(["Argument", "Meaning"], own)]
    return "\n\n".join(blocks) + "\n"


class OptionsTest(unittest.TestCase):
    maxDiff = None

    def test_the_page_is_current(self) -> None:
        introduction, marker, _ = PAGE.read_text(encoding="utf-8").partition(MARKER)
        self.assertTrue(marker, f"{PAGE} has no line {MARKER}")
        current = introduction + marker + reference()
        if "SANDTABLE_UPDATE_MANUAL" in os.environ:
            PAGE.write_bytes(current.encode())
        self.assertEqual(PAGE.read_text(encoding="utf-8"), current,
                         f"{PAGE} is out of date; run this with SANDTABLE_UPDATE_MANUAL=1")


if __name__ == "__main__":
    unittest.main()
