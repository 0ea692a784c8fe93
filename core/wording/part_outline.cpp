#include "core/wording/part_outline.h"

#include "core/model/brief.h"
#include "core/wording/capitals.h"
#include "core/wording/rule_text.h"

namespace sandtable {
namespace {

struct Outliner {
    const NamedValues& numbers;
    std::vector<PartLine> lines = {};

    std::string sentenceOf(const RecordShape& shape, const Record& part, std::string_view other) const
    {
        if (&shape == &weaponShape())
            return weaponText(weaponOf(part), numbers);
        if (&shape == &effectShape())
            return capitalised(effectText(part, other, numbers));
        if (&shape == &criterionShape())
            return partsText({&shape, {part}});
        return &shape == &triggerShape() ? triggerText(part, numbers) : modifierText(part, numbers);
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

    static std::string occasionOf(const Record& part, const FieldInfo& member)
    {
        if (member.key == "otherwise" && part.name != nameOf(EffectKind::Roll))
            return "On a collision";
        return member.label == "Effects" ? std::string() : std::string(member.label);
    }

    // `line` is where the list begins.
    void add(PartLine line, const Value& value, std::string_view other)
    {
        const RecordShape& shape = *line.list->shape;
        for (const Record& part : std::get<Records>(value).rows) {
            const std::string sentence = sentenceOf(shape, part, other);
            lines.emplace_back(line).sentence = sentence.empty() ? "(not chosen)" : sentence;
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

NamedValues numbersOf(const Encounter& encounter, const Owner& owner)
{
    const FieldValues& values = settingsOf(encounter, owner).values;
    const auto written = values.find("numbers");
    return written != values.end() ? std::get<NamedValues>(written->second) : NamedValues();
}

} // namespace sandtable
