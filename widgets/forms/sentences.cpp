#include "widgets/forms/sentences.h"

#include "core/base/strings.h"
#include "core/wording/rule_text.h"
#include "widgets/art/conversions.h"

namespace sandtable {
namespace {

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

QStringList sentencesOfParts(const FieldInfo& field, const Value& parts, const NamedValues& numbers)
{
    QStringList sentences;
    for (const PartLine& line : outlineOf(field, parts, numbers))
        if (line.depth == 0 && line.isPart())
            sentences << toQt(line.sentence);
    return sentences;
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
