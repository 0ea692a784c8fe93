"""Installs into a temporary prefix, moves it, and uses only what is there."""

import configparser
import json
import os
import re
import struct
import subprocess
import tempfile
import unittest
from pathlib import Path
from xml.etree import ElementTree

SOURCE = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ["SANDTABLE_BUILD"])
CMAKE = os.environ["CMAKE_COMMAND"]
CONFIG = os.environ["SANDTABLE_CONFIG"]
HAS_WINDOW = os.environ["SANDTABLE_WINDOW"] == "1"


class InstallTest(unittest.TestCase):
    scratch: Path
    prefix: Path

    @classmethod
    def setUpClass(cls) -> None:
        scratch = tempfile.TemporaryDirectory()
        cls.addClassCleanup(scratch.cleanup)
        cls.scratch = Path(scratch.name)
        cls.output(CMAKE, "--install", BUILD, "--config", CONFIG, "--prefix", cls.scratch / "first")
        cls.prefix = (cls.scratch / "first").rename(cls.scratch / "moved here")

    @classmethod
    def output(cls, *words: str | Path, typed: str = "") -> str:
        environment = os.environ | {"HOME": str(cls.scratch), "QT_QPA_PLATFORM": "offscreen"}
        done = subprocess.run(
            words, cwd=cls.scratch, env=environment, input=typed, capture_output=True, encoding="utf-8", check=False
        )
        if done.returncode != 0:
            raise AssertionError(f"{words} gave status {done.returncode}:\n{done.stdout}{done.stderr}")
        return done.stdout

    def cli(self, *words: str | Path) -> str:
        return self.output(self.prefix / "bin/sandtable-cli", *words)

    def shared(self, name: str) -> str:
        return (self.prefix / "share" / name).read_text(encoding="utf-8")

    def man_page(self, program: str) -> str:
        return re.sub(r"\\f.", "", self.shared(f"man/man1/{program}.1")).replace("\\-", "-")

    def test_command_line_plays_the_installed_campaign(self) -> None:
        folder = self.prefix / "share/sandtable/campaigns/the-ash-road"
        campaign = json.loads(self.cli("campaign", folder, "--runs", "5", "--player", "tactician", "--json"))
        self.assertEqual(len(campaign["encounters"]), 5)

    def test_command_line_plays_every_installed_sample(self) -> None:
        samples = sorted(self.prefix.glob("share/sandtable/samples/*.json"))
        originals = sorted(SOURCE.glob("resources/samples/*.json"))
        self.assertEqual([path.name for path in samples], [path.name for path in originals])
        for sample in samples:
            with self.subTest(sample.name):
                batch = json.loads(self.cli("batch", sample, "--runs", "5", "--json"))
                self.assertEqual(sum(batch["wins"].values()) + batch["draws"], 5)

    def test_report_carries_its_charts(self) -> None:
        self.cli("report", self.prefix / "share/sandtable/samples/duel.json", "--runs", "20", "-o", "duel.html")
        self.assertIn("Chart.js", (self.scratch / "duel.html").read_text(encoding="utf-8"))

    @unittest.skipUnless(HAS_WINDOW, "the window is not built")
    def test_window_shows_an_installed_sample(self) -> None:
        sample = self.prefix / "share/sandtable/samples/duel.json"
        self.output(self.prefix / "bin/sandtable", sample, "--size", "1280x720", "--screenshot", "window.png")
        picture = (self.scratch / "window.png").read_bytes()
        self.assertEqual(struct.unpack(">II", picture[16:24]), (1280, 720))
        self.assertGreater(len(picture), 30_000, "a blank window packs into less")

    @unittest.skipUnless(CONFIG == "Release", "debugging information names its sources")
    def test_nothing_names_the_source_or_the_build_folder(self) -> None:
        folders = [root / name for root in (SOURCE, BUILD) for name in ("app", "core", "npm", "resources", "widgets")]
        for path in self.prefix.rglob("*"):
            if path.is_file():
                contents = path.read_bytes()
                for folder in folders:
                    for encoding in ("utf-8", "utf-16-le"):
                        self.assertFalse(str(folder).encode(encoding) in contents, f"{path} names {folder}")

    def test_installed_schemas_are_those_of_the_program(self) -> None:
        for kind in ("encounter", "rulebook", "project"):
            self.assertEqual(self.shared(f"sandtable/schema/{kind}.schema.json"), self.cli("schema", kind))

    def test_man_page_has_every_command_and_option(self) -> None:
        page = self.man_page("sandtable-cli")
        shared_options = page[page.index(".SH OPTIONS"):]
        commands = re.findall(r"^  ([a-z-]+)", self.cli("--help").split("Subcommands:")[1], re.MULTILINE)
        self.assertIn("batch", commands)
        for command in commands:
            with self.subTest(command):
                usage = re.findall(rf"^\.TP\n({command} .*)", page, re.MULTILINE)
                self.assertEqual(len(usage), 1)
                options = set(re.findall(r"--[a-z-]+", self.cli(command, "--help")))
                self.assertEqual(options - set(re.findall(r"--[a-z-]+", usage[0] + shared_options)), set())

    @unittest.skipUnless(HAS_WINDOW, "the window is not built")
    def test_man_page_of_the_window_has_every_option(self) -> None:
        options = set(re.findall(r"--[a-z-]+", self.output(self.prefix / "bin/sandtable", "--help")))
        self.assertEqual(options, set(re.findall(r"--[a-z-]+", self.man_page("sandtable"))))

    @unittest.skipUnless(HAS_WINDOW, "the window is not built")
    def test_desktop_entry_names_what_is_installed(self) -> None:
        parser = configparser.ConfigParser(interpolation=None)
        parser.read_string(self.shared("applications/sandtable.desktop"))
        entry = parser["Desktop Entry"]
        self.assertTrue((self.prefix / "bin" / entry["Exec"].split()[0]).is_file())
        self.assertIn("<svg", self.shared(f"icons/hicolor/scalable/apps/{entry['Icon']}.svg"))
        types = ElementTree.fromstring(self.shared("mime/packages/sandtable.xml"))
        self.assertEqual("".join(f"{one.get('type')};" for one in types), entry["MimeType"])

    def test_notices_cover_what_is_built_in(self) -> None:
        notices = self.shared("doc/sandtable/copyright")
        for name in ("QCustomPlot", "inkjs", "Chart.js", "Tiny5", "libcsv", "CLI11", "PCG", "robin-map", "xxHash",
                     "SIL OPEN FONT LICENSE"):
            self.assertIn(name, notices)

    def test_one_header_is_the_whole_api(self) -> None:
        headers = [path.relative_to(self.prefix).as_posix() for path in self.prefix.rglob("*.h")]
        self.assertEqual(headers, ["include/sandtable/sandtable.h"])

    def test_example_game_builds_and_plays(self) -> None:
        example = self.prefix / "share/doc/sandtable/examples/game"
        self.output(CMAKE, "-S", example, "-B", "game", f"-DCMAKE_PREFIX_PATH={self.prefix}")
        self.assertIn(f"Sandtable_DIR:PATH={self.prefix}", (self.scratch / "game/CMakeCache.txt").read_text("utf-8"))
        self.output(CMAKE, "--build", "game")

        orders = ["attack ada orc", "move ada 3 1", "force hit", "attack ada orc", "end ada"]
        said = self.output(self.scratch / "game/game", example / "bridge.json", typed="\n".join(orders) + "\n")
        rate = json.loads(self.cli("batch", example / "bridge.json", "--runs", "1000", "--json"))["winRate"]["party"]
        self.assertIn(f"The Bridge: the AI wins this {100 * rate['rate']:g}% of the time.", said)
        self.assertRegex(said, r"(?s)  A\.\.\.O\.\n.*No: .*  \.\.\.AO\.\n.*attack ada orc: 80% for 6\n.*Ada hits Orc")

        (self.scratch / "orders.txt").write_text("\n".join(orders[1:]), encoding="utf-8")
        same = json.loads(self.cli("run", example / "bridge.json", "--script", "orders.txt", "--json"))
        self.assertEqual(said.count(" hits "), sum(event["type"] == "hit" for event in same["events"]))
        self.assertTrue(said.endswith(f"Winner: {same['winner']}\n"), said)


if __name__ == "__main__":
    unittest.main()
