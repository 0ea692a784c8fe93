#include "widgets/forms/designer_words.h"

#include "core/model/field_path.h"
#include "widgets/art/conversions.h"
#include "widgets/common/inputs.h"
#include "widgets/forms/sentences.h"

#include <QRegularExpression>

namespace sandtable {
namespace {

struct ChoiceWords {
    std::string_view key;
    std::string_view choice;
    const char* words;
};

constexpr auto choiceWords = std::to_array<ChoiceWords>({
    {"map.grid", "square", "squares"},
    {"map.grid", "hexOddColumns", "hexes, odd columns down"},
    {"map.grid", "hexEvenColumns", "hexes, even columns down"},
    {"map.grid", "hexOddRows", "hexes, odd rows right"},
    {"map.grid", "hexEvenRows", "hexes, even rows right"},
    {"rules.objective", "defeatAll", "defeating every foe"},
    {"rules.objective", "reachExit", "reaching an exit"},
    {"rules.objectivesNeeded", "all", "all of them"},
    {"rules.objectivesNeeded", "any", "any one"},
    {"rules.turnOrder", "timer", "by action timers"},
    {"rules.turnOrder", "sides", "a side at a time"},
    {"rules.turnOrder", "initiative", "by initiative"},
    {"rules.distance", "manhattan", "across plus down"},
    {"rules.distance", "chebyshev", "the greater of the two"},
    {"rules.distance", "euclidean", "a straight line"},
    {"rules.readyTies", "name", "by name"},
    {"rules.hitRoll", "single", "one roll"},
    {"rules.hitRoll", "always", "always hits"},
    {"rules.hitRoll", "averageOfTwo", "average of two rolls"},
    {"rules.bodies", "passable", "can be passed"},
    {"rules.bodies", "solid", "block the way"},
    {"rules.bodies", "ignored", "can be stood on"},
    {"rules.facing", "byStep", "follows steps"},
    {"rules.facing", "byAction", "follows steps and actions"},
    {"rules.facing", "chosen", "chosen as a turn ends"},
    {"rules.sightBlockers", "opponents", "only opponents"},
    {"kind", "defeatAll", "defeat every foe"},
    {"kind", "defeat", "defeat a unit"},
    {"kind", "protect", "protect a unit"},
    {"kind", "reach", "reach a zone"},
    {"kind", "hold", "hold a zone"},
    {"kind", "all", "all of its parts"},
    {"kind", "any", "any of its parts"},
    {"after", "start", "the start"},
    {"after", "knockedOut", "a unit is knocked out"},
    {"after", "zoneEntered", "the party enters a zone"},
    {"after", "sideDown", "its side has nobody left"},
    {"endsAt", "turnEnd", "the end of a turn"},
    {"endsAt", "turnStart", "the start of a turn"},
    {"awareness", "sight", "what it sees"},
    {"awareness", "all", "everything"},
    {"shields", "none", "no"},
    {"shields", "half", "as half cover"},
    {"shields", "full", "as full cover"},
    {"shield", "half", "half cover"},
    {"shield", "full", "full cover"},
    {"from", "front", "the front"},
    {"from", "side", "the side"},
    {"from", "back", "behind"},
});

// "save DC" for `saveDC`: a run of capitals is kept.
QString humpsAsSpaces(std::string_view name)
{
    static const QRegularExpression hump("(?<=[a-z0-9])(?=[A-Z])|_+");
    QStringList words = toQt(name).split(hump, Qt::SkipEmptyParts);
    for (QString& word : words)
        if (word.size() > 1 && word[1].isLower())
            word[0] = word[0].toLower();
    return words.isEmpty() ? toQt(name) : words.join(' ');
}

QString unitInWords(const Encounter& encounter, std::size_t index)
{
    const auto shownName = [&](const UnitEntry& unit) {
        const Value* name = writtenValue(encounter, unit, "name");
        return name == nullptr || toText(*name).empty() ? unit.id : toText(*name);
    };
    const std::string name = shownName(encounter.units[index]);
    return std::ranges::count(encounter.units, name, shownName) > 1
        ? tr("%1 (%2)").arg(toQt(name), toQt(encounter.units[index].id))
        : toQt(name);
}

QString ownerInWords(const Encounter& encounter, const Owner& owner)
{
    switch (owner.kind) {
    case Owner::Kind::Unit:
        return unitInWords(encounter, owner.unitIndex);
    case Owner::Kind::UnitType:
        return tr("%1 (type)").arg(toQt(owner.name));
    case Owner::Kind::Entry:
        return tr("%1 (%2)").arg(toQt(owner.name), nounOf(owner.catalog).toLower());
    case Owner::Kind::Encounter:
        break;
    }
    return owner.inRulebook ? tr("Rulebook") : QString();
}

// Empty for a key that the owner does not have.
QString keyInWords(const Encounter& encounter, const Owner& owner, const QString& key)
{
    if (const FieldInfo* field = fieldOf(encounter, owner, key.toStdString()))
        return field->key == "weapon.power" ? tr("Weapon power") : fieldInWords(*field);
    if (key.startsWith("map.rows") || key.startsWith("map.edges") || key.startsWith("map.heights"))
        return tr("The map");
    if (key == "units" || key == "type" || key == "id")
        return withCapital(key);
    return {};
}

QString withKeysInWords(const Encounter& encounter, const Owner& owner, const QString& message)
{
    // What is in quotes is the user's own text, and is passed over.
    static const QRegularExpression key(R"("[^"]*"|\bunits\[\d+\]|\b[a-z]+(?:[A-Z]\w*|(?:\.\w+)+))");
    QString text;
    qsizetype copied = 0;
    for (const QRegularExpressionMatch& match : key.globalMatch(message)) {
        const QString found = match.captured();
        QString words = keyInWords(encounter, owner, found);
        if (words.isEmpty())
            words = keyInWords(encounter, {}, found);
        if (found.startsWith("units["))
            words = pathInWords(encounter, found.toStdString());
        if (found == "unitTypes")
            words = tr("Types");
        text += message.mid(copied, match.capturedStart() - copied) + (words.isEmpty() ? found : words);
        copied = match.capturedEnd();
    }
    return text + message.mid(copied);
}

} // namespace

QString fieldInWords(const FieldInfo& field)
{
    if (field.key == "rules.objective")
        return tr("Always wins by");
    if (field.key == "rules.objectivesNeeded")
        return tr("Objectives needed");
    return extraStatNameIn(field.key).empty() ? toQt(field.label) : withCapital(humpsAsSpaces(field.label));
}

QString helpInWords(const FieldInfo& field)
{
    if (const std::string_view stat = extraStatNameIn(field.key); !stat.empty())
        return tr("One of your own stats. Formulas read it as attacker.%1, self.%1 and so on.").arg(toQt(stat));
    QString help = toQt(field.help);
    for (const std::string& choice : field.choices)
        if (humpsAsSpaces(choice).contains(' '))
            help.replace(toQt(choice), tr("“%1”").arg(choiceInWords(field.key, choice)));
    return help;
}

QString choiceInWords(std::string_view key, const std::string& choice)
{
    for (const ChoiceWords& known : choiceWords)
        if (known.key == key && known.choice == choice)
            return tr(known.words);
    return humpsAsSpaces(choice);
}

QString valueInWords(const FieldInfo& field, const Value& value)
{
    if (const bool* isSet = std::get_if<bool>(&value))
        return *isSet ? tr("yes") : tr("no");
    return field.kind == FieldKind::Choice ? choiceInWords(field.key, toText(value)) : toTyped(value);
}

QString pathInWords(const Encounter& encounter, std::string_view path)
{
    const Result<FieldPath> place = parsePath(encounter, path);
    if (!place)
        return toQt(path);
    QString what = captionOfPath(encounter, path);
    // The longest beginning that is a field: a key may lead on into a list.
    static const QRegularExpression lastStep(R"([.\[][^.\[]*$|^[^.\[]*$)");
    for (QString key = toQt(place->key); what.isEmpty() && !key.isEmpty(); key.remove(lastStep))
        what = keyInWords(encounter, place->owner, key);
    QStringList parts{ownerInWords(encounter, place->owner), what.isEmpty() ? toQt(place->key) : what};
    parts.removeAll(QString());
    return parts.join(": ");
}

bool isNextStep(const Diagnostic& problem)
{
    return problem.path == "units"
        && (problem.message.starts_with("found no units") || problem.message.starts_with("found only the side"));
}

QString messageInWords(const Encounter& encounter, const Diagnostic& problem)
{
    if (isNextStep(problem))
        return problem.message.starts_with("found only the side \"party\"") ? tr("Next, place some foes on the map.")
                                                                            : tr("Next, place the party on the map.");
    if (problem.path == "rules.objective" && problem.message.starts_with("found \"reachExit\""))
        return tr("The party is to reach an exit, but the map has none. Paint one, or change this under Goals.");
    const Result<FieldPath> place = parsePath(encounter, problem.path);
    QString message = toQt(problem.message);
    // A file's fault and a formula's are about text, and quote it.
    if (!place || problem.path.empty() || problem.line > 0 || message.startsWith("at position"))
        return message;
    static const QRegularExpression whichUnit(R"( \(unit ".*"\)$)");
    static const QRegularExpression refusal("^found (.*?); allowed: (.*)$");
    message = withKeysInWords(encounter, place->owner, message.remove(whichUnit));
    if (const QRegularExpressionMatch match = refusal.match(message); match.hasMatch())
        message = tr("It is %1. Use %2")
                      .arg(match.captured(1) == "nothing" ? tr("not set") : match.captured(1), match.captured(2));
    return withCapital(message) + (message.endsWith('?') || message.endsWith('.') ? "" : ".");
}

QString problemInWords(const Encounter& encounter, const Diagnostic& problem)
{
    const QString place = isNextStep(problem) ? QString() : pathInWords(encounter, problem.path);
    const QString message = messageInWords(encounter, problem);
    return place.isEmpty() ? message : tr("%1. %2").arg(place, withCapital(message));
}

} // namespace sandtable
