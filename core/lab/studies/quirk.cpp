#include "core/lab/studies/quirk.h"

#include "core/model/fields.h"

#include <fmt/format.h>

namespace sandtable {
namespace {

// 1 where more is plainly better for the unit, -1 where it is worse, and 0 where it depends.
int worthOfMore(std::string_view key)
{
    constexpr std::array better{"stats.health",     "stats.speed",         "stats.movement",    "stats.physicalPower",
                                "stats.magicPower", "stats.physicalEvade", "stats.magicEvade",  "stats.courage",
                                "stats.attunement", "weapon.power",        "weapon.multiplier", "weapon.hits",
                                "weapon.maxRange",  "actionTimer",         "tilesPerSecond",    "lunge",
                                "dodgeChance"};
    constexpr std::array worse{"wounds",     "weapon.minRange", "windUpMs",     "swingMs",
                               "cooldownMs", "reactionMs",      "mistakeChance"};
    return static_cast<int>(std::ranges::count(better, key) - std::ranges::count(worse, key));
}

double amountOf(const Value& value)
{
    const auto* whole = std::get_if<std::int64_t>(&value);
    return whole != nullptr ? static_cast<double>(*whole) : std::get<double>(value);
}

Encounter allButItsUnits(const Encounter& whole)
{
    Encounter encounter = withoutNotes(whole);
    encounter.settings.values.erase("rulebook");
    encounter.units.clear();
    encounter.unitTypes.clear();
    if (encounter.rulebook)
        encounter.rulebook->unitTypes.clear();
    return encounter;
}

// Gathers the differences between two encounters' units.
class Leaning {
public:
    explicit Leaning(Measure measure)
        : m_measure(measure)
    {
    }

    void add(const Scenario& scenario, UnitId unit, const UnitSpec& after)
    {
        const UnitSpec& before = scenario.unit(unit).spec;
        m_isPlain = m_isPlain && before.extraStats == after.extraStats;
        for (const Field<UnitSpec>& field : unitFields()) {
            const Value from = field.get(before);
            const Value to = field.get(after);
            if (from != to && field.key != "name" && field.key != "sprite")
                addChange(scenario, unit, field, from, to);
        }
    }

    std::optional<Quirk> quirk(bool hasRisen) const
    {
        if (!m_isPlain || m_changes == 0 || m_first.shouldHelpTheParty == (hasRisen == (goodnessOf(m_measure) > 0)))
            return std::nullopt;
        Quirk found = m_first;
        found.change += m_changes > 1 ? fmt::format(", with {} more like it,", m_changes - 1) : "";
        return found;
    }

private:
    void addChange(const Scenario& scenario, UnitId unit, const FieldInfo& field, const Value& from, const Value& to)
    {
        const std::string_view key = field.key;
        const bool isOfTheParty = scenario.unit(unit).side == scenario.party();
        // More health for a unit that falls anyway leaves the party a smaller share.
        const bool changesTheWhole = m_measure == Measure::HealthLeft && isOfTheParty && key == "stats.health";
        // With a third side, a stronger opponent may do the party's work for it.
        if (worthOfMore(key) == 0 || changesTheWhole || scenario.unit(unit).spec.isProp
            || (!isOfTheParty && scenario.sideIds().size() > 2)) {
            m_isPlain = false;
            return;
        }
        const bool isStronger = (amountOf(to) > amountOf(from)) == (worthOfMore(key) > 0);
        if (m_changes++ == 0)
            m_first = {scenario.label(unit),
                       key,
                       field.label,
                       fmt::format("from {} to {}", toText(from), toText(to)),
                       isStronger == isOfTheParty,
                       isOfTheParty,
                       m_measure};
        m_first.isOfTheParty = m_first.isOfTheParty && isOfTheParty;
        m_isPlain = m_isPlain && m_first.shouldHelpTheParty == (isStronger == isOfTheParty);
    }

    Measure m_measure;
    bool m_isPlain = true;
    std::size_t m_changes = 0;
    Quirk m_first;
};

// The two, in order, between which the measure most surely moves that way.
std::optional<std::pair<std::size_t, std::size_t>> surestMove(std::span<const RatedVariant> line, bool rises)
{
    const auto gap = [&](std::size_t from, std::size_t to) {
        return rises ? line[to].estimate.low - line[from].estimate.high
                     : line[from].estimate.low - line[to].estimate.high;
    };
    std::optional<std::pair<std::size_t, std::size_t>> surest;
    for (std::size_t from = 0, to = 1; to < line.size(); ++to) {
        from = gap(to - 1, to) >= gap(from, to) ? to - 1 : from;
        if (gap(from, to) > (surest ? gap(surest->first, surest->second) : 0))
            surest = {from, to};
    }
    return surest;
}

} // namespace

std::optional<Quirk> quirkBetween(const Scenario& first, const Scenario& second, bool hasRisen, Measure measure)
{
    if (goodnessOf(measure) == 0 || first.unitIds().size() != second.unitIds().size()
        || allButItsUnits(first.source()) != allButItsUnits(second.source()))
        return std::nullopt;
    Leaning leaning(measure);
    for (const UnitId unit : first.unitIds())
        leaning.add(first, unit, second.unit(unit).spec);
    return leaning.quirk(hasRisen);
}

std::optional<Quirk> quirkAlong(const Scenario& scenario, std::span<const RatedVariant> line, Measure measure)
{
    for (const bool rises : {false, true}) {
        const auto move = surestMove(line, rises);
        if (!move)
            continue;
        const Result<ScenarioPtr> first = varied(scenario, line[move->first].assignments);
        const Result<ScenarioPtr> second = varied(scenario, line[move->second].assignments);
        if (std::optional<Quirk> quirk =
                first && second ? quirkBetween(**first, **second, rises, measure) : std::nullopt)
            return quirk;
    }
    return std::nullopt;
}

} // namespace sandtable
