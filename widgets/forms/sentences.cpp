#include "widgets/forms/sentences.h"

#include "core/base/strings.h"
#include "core/model/field_path.h"
#include "core/wording/rule_text.h"
#include "widgets/art/conversions.h"

namespace sandtable {
namespace {

struct Outliner {
    const NamedValues& numbers;
    std::vector<PartLine> lines = {};

    QString sentenceOf(const RecordShape& shape, const Record& part, std::string_view other) const
    {
        if (&shape == &weaponShape())
            return toQt(weaponText(weaponOf(part), numbers));
        if (&shape == &effectShape())
            return withCapital(toQt(effectText(part, other, numbers)));
        return toQt(&shape == &triggerShape() ? triggerText(part, numbers) : modifierText(part, numbers));
    }

    // What the effects within a part call the other unit.
    static std::string_view otherWithin(const RecordShape& shape, const Record& part, std::string_view other)
    {
        if (&shape != &effectShape())
            return &shape == &triggerShape() ? otherIn(part) : other;
        if (part.name != nameOf(EffectKind::Roll))
            return "each who collides";
        return effectOf(part).to > Recipients::Self ? "that unit" : other;
    }

    static QString occasionOf(const Record& part, const FieldInfo& member)
    {
        if (member.key == "otherwise" && part.name != nameOf(EffectKind::Roll))
            return tr("On a collision");
        return member.label == "Effects" ? QString() : toQt(member.label);
    }

    // `line` is where the list begins.
    void add(PartLine line, const Value& value, std::string_view other)
    {
        const RecordShape& shape = *line.list->shape;
        for (const Record& part : std::get<Records>(value).rows) {
            const QString sentence = sentenceOf(shape, part, other);
            lines.emplace_back(line).sentence = sentence.isEmpty() ? tr("(not chosen)") : sentence;
            for (const FieldInfo* member : membersOf(shape, part))
                if (holdsParts(*member))
                    add({{line.place.key() + '.' + std::string(member->key)},
                         member,
                         line.depth + 1,
                         occasionOf(part, *member)},
                        valueIn(part, *member), otherWithin(shape, part, other));
            ++line.place.row;
        }
        lines.push_back(line);
    }
};

QString sentenceOfObjective(const Encounter& encounter, const ObjectiveSpec& objective)
{
    const std::optional<std::size_t> index = findUnit(encounter, objective.unit);
    const QString nobody = objective.unit.empty() ? tr("(no unit chosen)") : toQt(objective.unit);
    const QString unit = index ? toQt(resolve(encounter, encounter.units[*index]).name) : nobody;
    const QString zone = objective.zone.empty() ? tr("(no zone chosen)") : toQt(objective.zone);
    const QString time = resolve(encounter).rules.clock == ClockKind::RealTime
        ? tr("%1 s").arg(objective.seconds)
        : toQt(counted(objective.rounds, "round"));
    const QString by = objective.unit.empty() ? QString() : tr(" with %1").arg(unit);
    // In the order of the Goal enumerators.
    const QString aim = QStringList{
        tr("defeat every foe"),     tr("defeat %1").arg(unit),      tr("protect %1").arg(unit),
        tr("survive %1").arg(time), tr("reach %1%2").arg(zone, by), tr("hold %1 for %2%3").arg(zone, time, by),
        tr("all of its parts"),     tr("any of its parts")}[static_cast<int>(objective.kind)];
    return objective.partOf.empty()
        ? tr("%1 (%2)").arg(withCapital(aim), toQt(objective.name))
        : tr("%1 (%2, part of %3)").arg(withCapital(aim), toQt(objective.name), toQt(objective.partOf));
}

} // namespace

QStringList sentencesOfGoals(const Encounter& encounter)
{
    QStringList sentences;
    for (const ObjectiveSpec& objective : resolveEntries(encounter, Catalog::Objectives, objectiveFields()))
        sentences << sentenceOfObjective(encounter, objective);
    const QString usual = resolve(encounter).rules.objective == Objective::ReachExit
        ? tr("The party wins by reaching an exit, or by defeating every foe.")
        : tr("The party wins by defeating every foe.");
    if (sentences.isEmpty())
        return {usual + ' ' + tr("For another way, such as holding a zone or felling a boss, add an objective.")};
    return sentences;
}

std::vector<PartLine> outlineOf(const FieldInfo& field, const Value& parts, const NamedValues& numbers)
{
    Outliner outliner{numbers};
    outliner.add({{}, &field}, parts, "the target");
    return std::move(outliner.lines);
}

const PartLine* lineHolding(const std::vector<PartLine>& lines, std::string_view key)
{
    const PartLine* innermost = nullptr;
    for (const PartLine& line : lines)
        if (line.isPart() && key.starts_with(line.place.key()))
            innermost = &line;
    return innermost;
}

QStringList sentencesOfParts(const FieldInfo& field, const Value& parts, const NamedValues& numbers)
{
    QStringList sentences;
    for (const PartLine& line : outlineOf(field, parts, numbers))
        if (line.depth == 0 && line.isPart())
            sentences << line.sentence;
    return sentences;
}

NamedValues numbersOf(const Encounter& encounter, const Owner& owner)
{
    const FieldValues& values = settingsOf(encounter, owner).values;
    const auto written = values.find("numbers");
    return written != values.end() ? std::get<NamedValues>(written->second) : NamedValues();
}

QStringList sentencesOfEntry(const Encounter& encounter, const Owner& owner)
{
    if (owner.kind != Owner::Kind::Entry)
        return {};
    switch (owner.catalog) {
    case Catalog::Abilities:
        return toQtList(sentencesOf(resolveEntry(encounter, owner, abilityFields())));
    case Catalog::Statuses:
        return toQtList(sentencesOf(resolveEntry(encounter, owner, statusFields())));
    case Catalog::Traits:
        return toQtList(sentencesOf(resolveEntry(encounter, owner, traitFields())));
    case Catalog::Resources:
        return toQtList(sentencesOf(resolveEntry(encounter, owner, resourceFields())));
    case Catalog::Terrain:
        return toQtList(sentencesOfBorne(resolveEntry(encounter, owner, terrainFields())));
    default:
        return {};
    }
}

QString captionOfPath(const Encounter& encounter, std::string_view path)
{
    const Result<FieldPath> place = parsePath(encounter, path);
    Value whole;
    const Result<InnerValue> inner =
        place.and_then([&](const FieldPath& at) { return findValue(encounter, at, whole); });
    if (!inner)
        return {};
    const QString label = toQt(inner->field->label);
    const QString what = inner->entry.empty() ? label : tr("%1: %2").arg(label, toQt(inner->entry));
    const std::size_t bracket = place->key.find('[');
    const FieldInfo* outer = fieldOf(encounter, place->owner, place->key.substr(0, bracket));
    if (outer == nullptr || !holdsParts(*outer) || bracket == std::string::npos)
        return inner->entry.empty() ? QString() : what;
    const std::vector<PartLine> lines = outlineOf(*outer, whole, numbersOf(encounter, place->owner));
    const PartLine* line = lineHolding(lines, place->key.substr(bracket));
    return line != nullptr ? tr("%1, in “%2”").arg(what, line->sentence) : what;
}

QString asBullets(const QStringList& sentences)
{
    return sentences.size() > 1 ? "• " + sentences.join("\n• ") : sentences.value(0);
}

QString withCapital(QString text)
{
    return text.replace(0, 1, text.left(1).toUpper());
}

QString nounOf(Catalog catalog)
{
    // In the order of the Catalog enumerators.
    return QStringList{tr("Terrain"), tr("Zone"),   tr("Objective"), tr("Wave"),    tr("Known Attack"),
                       tr("Ability"), tr("Status"), tr("Trait"),     tr("Resource")}[static_cast<int>(catalog)];
}

} // namespace sandtable
