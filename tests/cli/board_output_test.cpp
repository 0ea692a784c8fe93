#include "core/files/encounters/encounter_file.h"
#include "tests/support/checks.h"
#include "tests/support/cli.h"
#include "tests/support/fight.h"
#include "tests/support/files.h"
#include "tests/support/suites.h"

namespace board_output_test {

using namespace sandtable;
using namespace sandtable::test;

class BoardOutputTest : public QObject {
    Q_OBJECT

private slots:
    void inspectStaggersHexesAndGivesMovesLeft()
    {
        const std::string text = inspected("A..#/..../...b", {"map.grid=hexOddRows", "A.stats.movement=2"});
        VERIFY_CONTAINS(text, R"(
        0   1   2   3
    0   @   1   0   #
    1     1   0   ,   ,
    2   0   0   ,   ,
)");
        VERIFY_CONTAINS(inspected("A../..b", {"map.grid=hexEvenColumns", "A.stats.movement=1"}), R"(
        0   1   2
    0       0
        @       ,
    1       0
        0       ,
)");
    }

    void inspectShowsEdgesHeightsAndLargeUnits()
    {
        const std::string text = inspected(
            "A..b/....", {"A.size=2", "A.stats.movement=0", "heights=0001/000c", "edges=wall 2,0 3,0;window 3,0 3,1"});
        VERIFY_CONTAINS(text, "0   @   @   . | O\n" + std::string(20, ' ') + "\"\n    1   @   @");
        VERIFY_CONTAINS(text, "1   0   0   0   c\n");
    }

    void reportDrawsTheBoardAsItIs()
    {
        const std::string hexes =
            reported("A./.b", {"map.grid=hexOddRows", "A.stats.movement=0", "heights=01/00", "edges=door 0,0 1,0"});
        VERIFY_CONTAINS(hexes, R"(viewBox="0 0 2.5 2.02")");
        VERIFY_CONTAINS(hexes, R"(<path d="M0.5 0 1 0.29 1 0.87 0.5 1.15 0 0.87 0 0.29z" class="heat")");
        VERIFY_CONTAINS(hexes, R"(<path d="M1 0.29 1 0.87" class="edge door"/>)");
        VERIFY_CONTAINS(hexes, R"(class="level">1<)");
        VERIFY_CONTAINS(hexes, "translate(2 1.44) scale(1)");
        VERIFY_CONTAINS(reported("A..b/....", {"A.size=2"}), "translate(1 1) scale(2)");
    }

private:
    std::string fileOf(std::string_view picture, const Overrides& overrides) const
    {
        return m_folder.write("board.json", writeEncounter(encounterFrom(picture, overrides)));
    }

    std::string inspected(std::string_view picture, const Overrides& overrides) const
    {
        return cli({"inspect", fileOf(picture, overrides), "--unit", "A"}).out;
    }

    std::string reported(std::string_view picture, const Overrides& overrides) const
    {
        cli({"report", fileOf(picture, overrides), "--runs", "4", "-o", m_folder.path("page.html")});
        const std::string page = contentsOf(m_folder.path("page.html"));
        return page.substr(0, page.find("<script>"));
    }

    ScratchFolder m_folder;
};

} // namespace board_output_test

SANDTABLE_SUITE(board_output_test, BoardOutputTest)
#include "board_output_test.moc"
