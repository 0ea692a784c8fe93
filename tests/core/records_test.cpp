#include "core/files/encounters/encounter_file.h"
#include "core/model/owner.h"
#include "core/scenario/validation.h"
#include "tests/support/checks.h"
#include "tests/support/fight.h"
#include "tests/support/files.h"
#include "tests/support/satchel.h"
#include "tests/support/suites.h"

namespace records_test {

using namespace sandtable;
using namespace sandtable::test;

class RecordsTest : public QObject {
    Q_OBJECT

private slots:
    void aListOfAnyShapeIsTypedAndReadBack();
    void aFaultNamesItsRecordAndWhatIsAllowed();
    void aListThatMakesNoSenseSurvivesASave();
    void looseSpellingsOfAListMeanTheSame();
};

void RecordsTest::aListOfAnyShapeIsTypedAndReadBack()
{
    const Value value = parseValue(satchelField(), " potion belt x3,rope x1 , cloak bag true,").value();
    const std::vector<Record> wanted{
        {"potion", {{"count", std::int64_t{3}}, {"slot", "belt"}}}, {"rope"}, {"cloak", {{"worn", true}}}};
    QVERIFY(std::get<Records>(value).rows == wanted);
    QCOMPARE(toText(value), "potion x3 belt, rope, cloak bag true");
    QVERIFY(parseValue(satchelField(), toText(value)) == value);
    QVERIFY(isAllowed(satchelField(), value));
    QVERIFY(!isAllowed(satchelField(), parseValue(satchelField(), std::string(61, 'a')).value()));
}

void RecordsTest::aFaultNamesItsRecordAndWhatIsAllowed()
{
    const RecordShape& shape = *satchelField().shape;
    for (const std::string bad :
         {"potion x10", "potion xx", "potion hat", "potion belt maybe", "potion x1 bag true 4"}) {
        QVERIFY(!parseValue(satchelField(), bad));
        const std::string fault = faultIn(satchelField(), {&shape, parseRecords(shape, "rope, " + bad)}).value_or("");
        VERIFY_CONTAINS(fault, "found \"" + bad + "\"; allowed: a count from 1 to 9 and a slot of \"bag\" or \"belt\"");
    }
}

void RecordsTest::aListThatMakesNoSenseSurvivesASave()
{
    const std::string plain = writeEncounter(encounterFrom("Ab", {"A.ai=idle"}));
    for (const char* ai : {R"("tactican")", R"(["Heal soon", "Attack"])", R"([{"behavior": "Heal", "priority": 0}])",
                           R"(["Heal", "heal"])", "[]"}) {
        Diagnostics diagnostics;
        const Encounter read = readEncounter(replaced(plain, "\"idle\"", ai), diagnostics).value();
        VERIFY_CONTAINS(linesOf(validate(read)), "units[0].ai: found");
        QVERIFY2(readEncounter(writeEncounter(read), diagnostics) == read, ai);
    }
}

void RecordsTest::looseSpellingsOfAListMeanTheSame()
{
    const std::string tidy = writeEncounter(encounterFrom("Ab", {"A.ai=Heal 90", "A.abilities=zap"}));
    const std::string ai = R"([{"behavior": "Heal", "priority": 90}])";
    const std::string abilities = R"(["zap"])";
    for (const auto& [from, to] : {std::pair(ai, R"("heal 90 x1")"),
                                   {ai, R"({"behavior": "Heal 90"})"},
                                   {abilities, R"("[zap]")"},
                                   {abilities, R"([" zap ", ""])"}}) {
        Diagnostics diagnostics;
        QCOMPARE(writeEncounter(readEncounter(replaced(tidy, from, to), diagnostics).value()), tidy);
    }
}

} // namespace records_test

SANDTABLE_SUITE(records_test, RecordsTest)
#include "records_test.moc"
