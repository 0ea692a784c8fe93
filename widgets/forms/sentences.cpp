#include "widgets/forms/sentences.h"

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

} // namespace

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
