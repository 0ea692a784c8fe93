#include "core/base/strings.h"
#include "core/model/owner.h"
#include "core/model/parts.h"
#include "core/rules/event.h"
#include "core/wording/command_text.h"
#include "tests/support/checks.h"
#include "tests/support/files.h"
#include "tests/support/suites.h"

#include <QDir>
#include <QLocale>
#include <QRegularExpression>

#include <fstream>

// The manual's reference tables, each between `<!-- generated: NAME -->` and the next blank line.
namespace manual_test {

using namespace sandtable;
using namespace sandtable::test;

namespace {

using Tables = std::map<std::string, std::string>;

void addRow(std::string& table, const std::vector<std::string>& heading, const std::vector<std::string>& cells)
{
    const auto line = [](const std::vector<std::string>& texts) {
        QString joined = "|";
        for (const std::string& text : texts)
            joined += ' ' + QString::fromStdString(text).replace('|', "\\|") + " |";
        return joined.toStdString() + '\n';
    };
    if (table.empty())
        table = line(heading) + '|' + QString("---|").repeated(std::ssize(heading)).toStdString() + '\n';
    table += line(cells);
}

std::string code(std::string_view text)
{
    return '`' + std::string(text) + '`';
}

std::string numberText(double number)
{
    return QLocale(QLocale::English).toString(number, 'f', QLocale::FloatingPointShortest).toStdString();
}

std::string valueCell(const Value& value)
{
    const std::string text = toText(value);
    if (const std::optional<double> number = parseNumber(text); number && !std::holds_alternative<std::string>(value))
        return numberText(*number);
    if (text.empty() || text == "[]")
        return "Empty";
    return code(std::holds_alternative<std::string>(value) ? '"' + text + '"' : text);
}

std::string defaultCell(const FieldInfo& field)
{
    if (field.key == "at" || !isAllowed(field, field.initial))
        return "Required";
    const Field<UnitSpec>* ofUnits = findField(unitFields(), field.key);
    const bool isPartys = ofUnits == &field && dependsOnSide(field.key);
    return (isPartys ? valueCell(ofUnits->get(defaultUnit(partySide))) + " or " : "") + valueCell(field.initial);
}

std::string allowedCell(const FieldInfo& field)
{
    const std::string range = numberText(field.min) + " to " + numberText(field.max);
    std::string choices;
    for (const std::string& choice : field.choices)
        choices += (choices.empty() ? "" : ", ") + valueCell(choice);
    switch (field.kind) {
    case FieldKind::Whole:
    case FieldKind::Number:
        return range + (field.unit.empty() || field.unit == "x" ? "" : ' ' + std::string(field.unit))
            + (field.kind == FieldKind::Number ? ", decimal" : "");
    case FieldKind::Text:
        if (field.isFormula)
            return "A formula";
        return "Text, " + range;
    case FieldKind::Choice:
        return choices;
    case FieldKind::Position:
        return "`[x, y]`";
    case FieldKind::Flag:
        return "`true`, `false`";
    case FieldKind::Route:
        return "Up to " + numberText(field.max) + " tiles, as `[[x, y], ...]`";
    case FieldKind::List:
        return "A list of up to " + numberText(field.max) + " whole numbers";
    case FieldKind::Table:
        return "An object of up to " + numberText(field.max) + " values";
    case FieldKind::Records:
        if (field.shape->holdsParts)
            return "Up to " + numberText(field.max) + ' ' + std::string(field.shape->noun) + 's';
        return choices.empty() ? "A list, " + range + " as text" : choices + ", or a list";
    }
    return {};
}

std::string clockCell(UsedBy usedBy)
{
    return std::array{"Both", "Turns", "Real time"}[indexOf(usedBy)];
}

void addFields(Tables& tables, const Owner& owner, const std::function<std::string(const FieldInfo&)>& tableOf)
{
    for (const FieldInfo* field : fixedFieldsOf(owner))
        addRow(tables[tableOf(*field) + " fields"], {"Field", "Default", "Allowed", "Clock", "Meaning"},
               {code(field->key), defaultCell(*field), allowedCell(*field), clockCell(field->usedBy),
                std::string(field->help)
                    + (field->version > 1 && infoOf(owner.catalog).version == 1 ? " Version 2." : "")});
}

void addParts(Tables& tables)
{
    for (const RecordShape* shape : {&effectShape(), &triggerShape(), &modifierShape()})
        for (const FieldInfo& member : shape->members)
            addRow(tables[std::string(shape->noun) + "-members"], {"Member", "Default", "Allowed", "Meaning"},
                   {code(member.key), defaultCell(member), allowedCell(member), std::string(member.help)});
    for (const RecordKind& kind : effectShape().kinds) {
        std::string members;
        for (const std::string_view key : kind.keys)
            if (key != "to" && key != "within" && key != "around" && key != "nearest" && key != "if")
                members += (members.empty() ? "" : ", ") + code(key);
        addRow(tables["effects"], {"`do`", "Its own members", "Does"},
               {code(kind.usual.name), members, std::string(kind.help)});
    }
    for (const RecordKind& kind : triggerShape().kinds)
        addRow(tables["moments"], {"`when`", "Happens", "Note"},
               {code(kind.usual.name), std::string(kind.label), std::string(kind.help)});
}

Tables currentTables()
{
    Tables tables;
    addParts(tables);
    addFields(tables, Owner{}, [](const FieldInfo& field) {
        const std::string start(field.key.substr(0, field.key.find('.')));
        return start == "rules" || start == "expected" ? start : "encounter";
    });
    addFields(tables, Owner::ofUnit(0), [](const FieldInfo& field) {
        const bool isApart =
            field.group == "Real time" || field.group == "Hostility and sight" || field.group == "Conversation";
        return isApart ? asciiLower(field.group) : "unit";
    });
    for (const CatalogInfo& info : catalogInfos)
        addFields(tables, Owner::ofEntry(info.catalog, {}), [&](const FieldInfo&) { return std::string(info.noun); });

    for (const Command& command : oneOfEach(Command())) {
        const CommandHelp& help = battleCommandHelp()[command.index()];
        addRow(tables[infoOf(command).role == CommandRole::Intervention ? "interventions" : "orders"],
               {"Command", "Clock", "Does"},
               {code(trimmed(std::string(help.name) + ' ' + help.arguments)), clockCell(infoOf(command).usedBy),
                std::string(help.meaning)});
    }
    for (const Happening& event : oneOfEach(Happening())) {
        std::string members;
        const auto list = [&](const std::string& name, const auto&) {
            members += (members.empty() ? "" : ", ") + code(name);
        };
        std::visit([&](const auto& kind) { forEachMember(kind, list); }, event);
        addRow(tables["events"], {"Type", "Fields", "When"},
               {code(infoOf(event).name), members, std::string(infoOf(event).when)});
    }
    return tables;
}

// Takes each table that the page has a place for.
std::string withTables(const std::string& page, Tables& tables)
{
    static const QRegularExpression place(R"(<!-- generated: (.*) -->\n((?:.+\n)*))");
    QString text = QString::fromStdString(page);
    for (QRegularExpressionMatch found = place.match(text); found.hasMatch();
         found = place.match(text, found.capturedStart(2))) {
        const auto table = tables.extract(found.captured(1).toStdString());
        text.replace(found.capturedStart(2), found.capturedLength(2),
                     table ? table.mapped().c_str() : "No such table.\n");
    }
    return text.toStdString();
}

} // namespace

class ManualTest : public QObject {
    Q_OBJECT

private slots:
    void everyTableIsThereAndCurrent();
};

void ManualTest::everyTableIsThereAndCurrent()
{
    Tables tables = currentTables();
    for (const QFileInfo& file : QDir(sourcePath("docs").c_str()).entryInfoList({"*.md"})) {
        const std::string path = file.filePath().toStdString();
        const std::string current = withTables(contentsOf(path), tables);
        if (qEnvironmentVariableIsSet("SANDTABLE_UPDATE_MANUAL"))
            std::ofstream(path, std::ios::binary) << current;
        QVERIFY2(contentsOf(path) == current,
                 (path + " is out of date; run this with SANDTABLE_UPDATE_MANUAL=1").c_str());
    }
    QCOMPARE(tables.empty() ? "" : "the manual has no place for: " + tables.begin()->first, "");
}

} // namespace manual_test

SANDTABLE_SUITE(manual_test, ManualTest)
#include "manual_test.moc"
