#include "widgets/battle/panels/option_notes.h"

#include "core/base/percent.h"
#include "core/wording/decision_text.h"
#include "core/wording/option_text.h"
#include "widgets/art/conversions.h"

namespace sandtable {
namespace {

Note optionNote(const World& world, UnitId unit, const Option& option, bool isChosen)
{
    QStringList facts;
    if (isChosen)
        facts << tr("chosen");
    if (option.isPlanned)
        facts << tr("its plan");
    if (option.playouts > 0)
        facts << tr("won %1 of %2").arg(option.wins).arg(option.playouts);
    const Decision& decision = option.decision;
    return {.icon = isChosen ? themedIcon("check", &ThemeColors::good) : themedIcon("skip", &ThemeColors::muted),
            .title = toQt(decisionName(world, unit, decision)),
            .aside = option.playouts > 0 ? toQt(percentText(static_cast<double>(option.wins) / option.playouts, 0))
                                         : QString(),
            .detail = facts.join(", "),
            .asideColor = isChosen ? &ThemeColors::good : &ThemeColors::text,
            .isStrong = isChosen,
            .tile =
                decision.moveTo ? world.grid().tileAt(*decision.moveTo) : world.tileOf(decision.target.value_or(unit))};
}

} // namespace

std::vector<Note> optionNotes(const World& world, UnitId unit, std::span<const Option> options)
{
    Note heading{.title = tr("The expert's options"), .titleColor = &ThemeColors::accent};
    if (options.empty())
        heading.detail = tr("Playing on from each…");
    else if (options.front().playouts == 0)
        heading.detail = tr("It has nothing to weigh here.");
    else
        heading.detail = tr("How often its side won from each. Poor ones are dropped after a few tries.");
    std::vector<Note> notes{heading};
    for (const Option& option : options)
        notes.push_back(optionNote(world, unit, option, &option == &options.front()));
    return notes;
}

QString decisionSentence(const World& world, UnitId unit, const Decision& decision)
{
    const auto* deploy = decision.order ? std::get_if<Deploy>(&*decision.order) : nullptr;
    if (deploy == nullptr)
        return toQt(headline(world, {unit, decision, {}}));
    const QString name =
        world.isFaceDown(deploy->unit) ? tr("A face-down unit") : toQt(world.scenario().label(deploy->unit));
    return tr("%1 deploys at %2").arg(name, toQt(toText(deploy->to)));
}

} // namespace sandtable
