"""Workbooks, and sheets that stay linked."""

import json
import unittest
import zipfile

from exchange_support import BLANK, ExchangeTest

CSV = (
    'Bestiary;;;;;;\r\nName;HP;Damage;Range;Cooldown (s);Counters;Remark\r\n'
    'Orc; 32 ;"1d8+2";1;1,5;yes;"big; ""green"""\r\n\r\nWolf;16;2-7;1-2;800 ms;no\r\nBat;;3\r\n'
)
LINK = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"


def excel_parts(rows):
    return {
        "xl/workbook.xml": f'<x:workbook xmlns:x="x" xmlns:r="{LINK}"><x:sheets><x:sheet name="Cover" r:id="a"/>'
        '<x:sheet name="Old" state="hidden" r:id="b"/><x:sheet name="Foes" r:id="c"/></x:sheets></x:workbook>',
        "xl/_rels/workbook.xml.rels": "<Relationships>"
        + "".join(
            f'<Relationship Id="{name}" Type="{LINK}/{kind}" Target="{target}"/>'
            for name, kind, target in [
                ("a", "worksheet", "a.xml"),
                ("b", "worksheet", "b.xml"),
                ("c", "worksheet", "/xl/c.xml"),
                ("s", "sharedStrings", "s.xml"),
                ("f", "styles", "f.xml"),
            ]
        )
        + "</Relationships>",
        "xl/s.xml": "<sst><si><t>Name</t></si><si><t>HP</t></si><si><r><t>Dire</t></r><r><t> wolf</t></r>"
        "<rPh><t>x</t></rPh></si><si><t>Evade</t></si><si><t>Damage</t></si></sst>",
        "xl/f.xml": '<styleSheet><numFmts><numFmt numFmtId="164" formatCode="d\\-mmm"/></numFmts>'
        '<cellXfs><xf numFmtId="0"/><xf numFmtId="9"/><xf numFmtId="164"/></cellXfs></styleSheet>',
        "xl/a.xml": '<worksheet><sheetData><row><c t="inlineStr"><is><t>Our game</t></is></c></row>'
        '</sheetData></worksheet>',
        "xl/b.xml": '<worksheet><sheetData><row><c t="s"><v>0</v></c><c t="s"><v>1</v></c></row>'
        '<row><c t="str"><v>Imp</v></c><c><v>2</v></c></row></sheetData></worksheet>',
        "xl/c.xml": '<worksheet><sheetData><row r="2"><c r="B2" t="s"><v>0</v></c><c t="s"><v>1</v></c>'
        f'<c r="E2" t="s"><v>3</v></c><c t="s"><v>4</v></c></row>{rows}</sheetData></worksheet>',
    }


WOLF = (
    '<row r="4"><c r="B4" t="s"><v>2</v></c><c><f>A1</f><v>37.000000000000004</v></c>'
    '<c r="E4" s="1"><v>0.07</v></c>{}</row>'
)


def open_document(rows):
    text = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'.format
    return {
        "content.xml": (
            '<office:document-content><office:body><office:spreadsheet><table:table table:name="Foes">'
            f'<table:table-header-rows><table:table-row>{text("Name")}{text("HP")}{text("Speed")}{text("Evade")}'
            f'</table:table-row></table:table-header-rows>{rows}<table:table-row table:number-rows-repeated="1048000">'
            '<table:table-cell table:number-columns-repeated="16384"/></table:table-row>'
            "</table:table></office:spreadsheet></office:body></office:document-content>"
        )
    }


class SheetTest(ExchangeTest):
    def setUp(self):
        super().setUp()
        self.file = self.write("encounter.json", json.dumps(BLANK))

    def archive(self, name, parts):
        with zipfile.ZipFile(self.folder / name, "w", zipfile.ZIP_DEFLATED) as archive:
            for part, text in parts.items():
                archive.writestr(part, text)
        return self.folder / name

    def words(self, sheet, *options):
        return "import-units", sheet, "--into", self.file, "-o", self.file, *options

    def edit_type(self, name, **values):
        def change(encounter):
            for key, value in values.items():
                kind = encounter["unitTypes"][name]
                kind[key] = {**kind.get(key, {}), **value} if isinstance(value, dict) else value

        self.edit(change)


class WorkbookTest(SheetTest):
    def test_first_shown_sheet_with_a_table_is_read_unless_another_is_named(self):
        book = self.archive("book.xlsx", excel_parts(WOLF.format("")))
        report = self.done(*self.words(book))
        self.assertEqual((report["sheet"], report["sheets"]), ("Foes", ["Cover", "Old", "Foes"]))
        self.assertEqual(self.saved()["unitTypes"]["Dire wolf"]["stats"], {"health": 37, "physicalEvade": 7})
        self.assertEqual(self.done(*self.words(book, "--sheet", "old"))["added"], ["Imp"])
        self.assertIn('"Cover", "Old", "Foes"', self.refused(*self.words(book, "--sheet", "Heroes")))

    def test_cells_that_cannot_be_trusted_are_named(self):
        imp = '<row><c r="B1" t="str"><v>Imp</v></c><c><v>2</v></c><c r="F1"><v>3</v></c></row>'
        for cell, cause in [
            ('<c s="2"><v>45329</v></c>', "date"),
            ("<c><f>1+1</f></c>", "no result"),
            ('<c t="e"><v>#DIV/0!</v></c>', "#DIV/0!"),
        ]:
            with self.subTest(cause):
                said = self.refused(*self.words(self.archive("book.xlsx", excel_parts(WOLF.format(cell) + 2 * imp))))
                self.assertIn(cause, said)
                self.assertIn("row 4, column F", said)

    def test_open_document_repeats_and_hides_nothing(self):
        row = (
            '<table:table-row><table:table-cell><office:annotation><text:p>no</text:p></office:annotation>'
            '<text:p>Dire<text:s/><text:span>wolf</text:span></text:p></table:table-cell>'
            '<table:table-cell table:number-columns-repeated="2" office:value-type="float" office:value="1200">'
            '<text:p>1.200,0</text:p></table:table-cell>'
            '<table:table-cell office:value-type="percentage" office:value="0.07"/></table:table-row>'
        )
        self.done(*self.words(self.archive("book.ods", open_document(row))))
        self.assertEqual(
            self.saved()["unitTypes"]["Dire wolf"]["stats"], {"health": 1200, "speed": 1200, "physicalEvade": 7}
        )

    def test_cell_that_is_merged_downwards_holds_for_each_row(self):
        parts = excel_parts(WOLF.format("") + '<row r="5"><c r="B5" t="str"><v>Bat</v></c></row>')
        parts["xl/c.xml"] = parts["xl/c.xml"].replace(
            "</sheetData>", '</sheetData><mergeCells><mergeCell ref="C4:C5"/></mergeCells>'
        )
        row = '<table:table-row><table:table-cell><text:p>{}</text:p></table:table-cell>{}</table:table-row>'.format
        merged = '<table:table-cell table:number-rows-spanned="2" office:value-type="float" office:value="37"/>'
        other = open_document(row("Imp", merged) + row("Bat", "<table:covered-table-cell/>"))
        for book in self.archive("a.xlsx", parts), self.archive("a.ods", other):
            self.file = self.write("encounter.json", json.dumps(BLANK))
            self.done(*self.words(book))
            self.assertEqual(self.saved()["unitTypes"]["Bat"]["stats"], {"health": 37})

    def test_stored_number_is_not_read_by_a_typed_decimal_mark(self):
        text = '<c t="str"><v>{}</v></c>'.format
        parts = excel_parts("")
        rows = f'<row>{text("Name")}{text("stats.weight")}{text("Multiplier")}</row>'
        rows += f'<row>{text("Imp")}<c><v>1.125</v></c>{text("1,5")}</row>'
        parts["xl/c.xml"] = f"<worksheet><sheetData>{rows}</sheetData></worksheet>"
        self.done(*self.words(self.archive("a.xlsx", parts)))
        imp = self.saved()["unitTypes"]["Imp"]
        self.assertEqual((imp["stats"]["weight"], imp["weapon"]["multiplier"]), (1.125, 1.5))

    def test_archive_is_never_inflated_or_repeated_without_bound(self):
        cell = (
            '<table:table-row table:number-rows-repeated="{}"><table:table-cell table:number-columns-repeated="{}">'
            "<text:p>x</text:p></table:table-cell></table:table-row>"
        )
        for parts, cause in [
            ({"content.xml": " " * (65 << 20)}, "limit of 64 MB"),
            (open_document(cell.format(2_000_000_000, 2)), "more rows than the limit"),
            (open_document(cell.format(1, 2_000_000_000)), "limit of 512 columns"),
            ({"readme.txt": "hello"}, "not an .xlsx or .ods"),
        ]:
            with self.subTest(cause):
                self.assertIn(cause, self.refused(*self.words(self.archive("book.ods", parts))))
        cut = self.archive("cut.xlsx", excel_parts(""))
        cut.write_bytes(cut.read_bytes()[:-30])
        self.assertIn("cut off", self.refused(*self.words(cut)))

    def test_linked_workbook_reloads_and_is_never_written(self):
        book = self.archive("book.xlsx", excel_parts(WOLF.format("")))
        self.done(*self.words(book, "--link"))
        self.edit_type("Dire wolf", stats={"physicalEvade": 9})
        before = self.archive("book.xlsx", excel_parts(WOLF.format("").replace("37.0", "40.0"))).read_bytes()
        self.done("reload", self.file)
        self.assertEqual(self.saved()["unitTypes"]["Dire wolf"]["stats"], {"health": 40, "physicalEvade": 9})
        self.assertEqual(self.done("write-back", self.file)["changes"][0]["obstacle"], "a workbook is only read")
        self.assertEqual(book.read_bytes(), before)


class LinkedCsvTest(SheetTest):
    def link(self, text=CSV, encoding="utf-8-sig"):
        self.sheet = self.folder / "types.csv"
        self.sheet.write_bytes(text.encode(encoding))
        self.done(*self.words(self.sheet, "--link"))

    def written(self, *options):
        self.done("write-back", self.file, *options)
        self.assertEqual(
            [change for change in self.done("write-back", self.file)["changes"] if not change["obstacle"]], []
        )
        return self.sheet.read_bytes().decode("utf-8-sig")

    def test_import_makes_no_link_unless_asked(self):
        self.done(*self.words(self.write("types.csv", "Name,HP\nOrc,3\n")))
        self.assertEqual(self.saved()["version"], 1)
        self.assertIn("--link", self.refused("write-back", self.file, "--sheet"))

    def test_no_change_changes_no_byte_even_where_a_blank_cell_left_a_value(self):
        self.edit(lambda encounter: encounter.update(unitTypes={"bat": {"stats": {"health": 4}}}))
        self.link()
        self.assertEqual(self.written(), CSV)

    def test_only_changed_cells_are_written_and_in_the_sheets_own_manner(self):
        self.link()
        self.edit_type("Orc", stats={"health": 40}, weapon={"power": 3}, cooldownMs=2250, counters=False)
        self.edit_type("Wolf", weapon={"dice": "1d8", "maxRange": 3}, cooldownMs=900)
        self.edit_type("Bat", notes={"Remark": "=1+1; x"}, stats={"speed": 30})
        self.assertEqual(
            self.written(),
            CSV.replace(' 32 ;"1d8+2";1;1,5;yes', ' 40 ;"1d8+3";1;2,25;no')
            .replace("2-7;1-2;800 ms", "2-9;1-3;900 ms")
            .replace("Bat;;3", 'Bat;;3;;;;"\'=1+1; x"'),
        )
        self.assertEqual(self.done("write-back", self.file)["changes"][0]["obstacle"], "the sheet has no column for it")

    def test_reload_takes_changed_cells_and_new_rows_wherever_they_now_are(self):
        self.link("Name,HP,Speed\nOrc,32,5\nWolf,16,9\n")
        self.edit_type("Orc", stats={"speed": 6})
        self.sheet.write_text("Our foes\nSpeed,Name,HP\n1,Ogre,90\n5,Orc,33\n")
        self.assertIn("Wolf", self.done("reload", self.file)["notes"][0])
        stats = {name: kind["stats"] for name, kind in self.saved()["unitTypes"].items()}
        self.assertEqual(
            stats,
            {"Orc": {"health": 33, "speed": 6}, "Ogre": {"health": 90, "speed": 1}, "Wolf": {"health": 16, "speed": 9}},
        )
        self.assertEqual(self.written(), "Our foes\nSpeed,Name,HP\n1,Ogre,90\n6,Orc,33\n")

    def test_new_column_and_a_row_that_comes_back_are_no_conflicts(self):
        self.link("Name,HP\nOrc,32\nWolf,16\n")
        self.edit_type("Wolf", stats={"health": 20, "speed": 7})
        self.sheet.write_text("Name,HP\nOrc,33\n")
        self.done("reload", self.file)
        self.sheet.write_text("Name,HP,Move\nOrc,120%,5\nWolf,16,\n")
        self.assertIn("120%", self.done("reload", self.file)["warnings"][0])
        stats = [kind["stats"] for kind in self.saved()["unitTypes"].values()]
        self.assertEqual(stats, [{"health": 120, "movement": 5}, {"health": 20, "speed": 7}])

    def test_conflict_is_shown_and_a_lost_column_is_refused(self):
        self.link("Name,HP,Speed\nOrc,32,5\n")
        self.edit_type("Orc", stats={"health": 40})
        self.sheet.write_text("Name,HP,Speed\nOrc,50,5\n")
        self.assertEqual(self.done("reload", self.file, status=1)["conflicts"][0]["field"], "stats.health")
        self.assertEqual(self.written("--keep", "mine"), "Name,HP,Speed\nOrc,40,5\n")
        self.sheet.write_text("Name,Vigour,Speed\nOrc,50,5\n")
        self.assertIn('the column "HP" is gone', self.refused("reload", self.file))

    def test_rulebook_holds_the_link_for_its_own_types(self):
        self.file = self.write("rules.json", json.dumps({"format": "sandtable-rulebook", "version": 1}))
        self.link("Name,HP\nOrc,32\n")
        self.edit_type("Orc", stats={"health": 40})
        self.assertEqual(self.written(), "Name,HP\nOrc,40\n")


if __name__ == "__main__":
    unittest.main()
