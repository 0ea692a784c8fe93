#include "core/lab/findings/worth_findings.h"

#include "core/base/lists.h"
#include "core/base/percent.h"
#include "core/lab/batches/authorship.h"

#include <fmt/format.h>

#include <set>

namespace sandtable {
namespace {

constexpr std::size_t mostWorthRows = 20;

// One troop's uses of one thing.
struct WorthRow {
    std::string user;
    std::string what;
    std::vector<Fact> facts = {};
    Occurrences sum = {};

    std::uint64_t weight() const { return sum.damage + sum.ownDamage + sum.healing + sum.statuses; }
};

struct WorthColumn {
    const char* heading;
    std::uint64_t Occurrences::* sum;
    int decimals;
};

constexpr std::array worthColumns{
    WorthColumn{"Damage", &Occurrences::damage, 1}, WorthColumn{"To own", &Occurrences::ownDamage, 1},
    WorthColumn{"Healing", &Occurrences::healing, 1}, WorthColumn{"Statuses", &Occurrences::statuses, 2},
    WorthColumn{"KOs", &Occurrences::knockOuts, 2}};

std::vector<WorthRow> worthRowsOf(const Scenario& scenario, const Chronicle& chronicle, bool isOfParty)
{
    const Troops troops(scenario);
    std::vector<WorthRow> rows;
    std::map<std::pair<std::uint32_t, std::string>, std::size_t> places;
    for (const Fact& use : chronicle.about(Topic::Use)) {
        if (use.subject == Fact::nobody || chronicle.of(use).times == 0
            || (troops[troops.placeOf(use.subject)].side == scenario.party()) != isOfParty)
            continue;
        const bool isAnyones = use.means.kind == Means::Kind::Terrain;
        const std::uint32_t troop = isAnyones ? Fact::nobody : troops.placeOf(use.subject);
        const WorthRow first{isAnyones ? "anyone" : troops[troop].name, meansText(scenario, use.means)};
        const auto [place, isNew] = places.emplace(std::pair(troop, first.what), rows.size());
        WorthRow& row = isNew ? rows.emplace_back(first) : rows[place->second];
        row.facts.push_back(use);
        row.sum.add(chronicle.of(use));
    }
    std::ranges::sort(rows, {},
                      [](const WorthRow& row) { return std::tuple(~row.weight(), ~row.sum.times, row.facts.front()); });
    return rows;
}

std::string useText(const WorthRow& row)
{
    switch (row.facts.front().means.kind) {
    case Means::Kind::Terrain:
        return row.what + " wounds somebody";
    case Means::Kind::Trigger:
        return fmt::format("{}'s {} goes off", row.user, row.what);
    case Means::Kind::Status:
        return fmt::format("{} gives {}", row.user, row.what);
    default:
        return fmt::format("{} uses {}", row.user, row.what);
    }
}

Table worthTable(std::span<const WorthRow> rows, std::uint64_t runs)
{
    const auto isOfNote = [&](std::uint64_t Occurrences::* sum) {
        return std::ranges::any_of(rows, [&](const WorthRow& row) { return row.sum.*sum > 0; });
    };
    Table table{{"Unit", "What", "Uses"}};
    table.rows = collected(rows, [&](const WorthRow& row) {
        const Link link = battlesInWhich(useText(row), row.facts);
        const double uses = shareOf(row.sum.times, runs);
        return std::vector<TableCell>{
            {row.user}, {row.what, link}, {uses < 0.005 ? "<0.01" : fmt::format("{:.2f}", uses), link}};
    });
    const auto addColumn = [&](const char* heading, const auto& textOf) {
        table.headings.emplace_back(heading);
        for (std::size_t row = 0; row < rows.size(); ++row)
            table.rows[row].push_back({textOf(rows[row].sum)});
    };
    if (isOfNote(&Occurrences::misses))
        addColumn("Hits", [](const Occurrences& sum) {
            return sum.hits + sum.misses > 0 ? percentText(shareOf(sum.hits, sum.hits + sum.misses), 0) : "-";
        });
    for (const WorthColumn& column : worthColumns)
        if (isOfNote(column.sum))
            addColumn(column.heading, [&](const Occurrences& sum) {
                return sum.*column.sum > 0
                    ? fmt::format("{:.{}f}", shareOf(sum.*column.sum, sum.times), column.decimals)
                    : "-";
            });
    return table;
}

std::vector<Means> meansHeldBy(const Scenario& scenario, UnitId id)
{
    const ScenarioUnit& unit = scenario.unit(id);
    std::vector<Means> held;
    const auto hold = [&](auto any) {
        if (std::ranges::count(held, meansOf(any)) == 0)
            held.push_back(meansOf(any));
    };
    std::ranges::for_each(std::span(unit.abilities).first(unit.ownAbilityCount), hold);
    // Every unit has a weapon, though its author may have given it none.
    if (!unit.spec.isProp && unit.spec.weapon != Weapon{})
        std::ranges::for_each(unit.weapons, hold);
    for (const TraitId trait : unit.traits)
        for (const TriggerId trigger : scenario.arsenal()[trait].triggers)
            if (!scenario.arsenal()[trigger].path.empty())
                hold(firstTriggerLike(scenario.arsenal(), trigger));
    return held;
}

} // namespace

std::vector<Unused> neverUsed(const Scenario& scenario, const Chronicle& chronicle)
{
    const Troops troops(scenario);
    const auto keyOf = [&](std::uint32_t unit, Means means) {
        const bool isOfTheRules = means.kind == Means::Kind::Trigger
            && std::ranges::count(scenario.rules().traits, writtenName(scenario, means), &Record::name) > 0;
        return std::pair(isOfTheRules ? Fact::nobody : troops.placeOf(unit), meansText(scenario, means));
    };
    std::set<std::pair<std::uint32_t, std::string>> used;
    for (const Fact& use : chronicle.about(Topic::Use))
        if (chronicle.of(use).times > 0)
            used.insert(keyOf(use.subject, use.means));
    // The names of the kinds are in the order wanted.
    std::map<std::pair<std::string_view, std::string>, Unused> unused;
    for (const UnitId unit : scenario.unitIds())
        for (const Means means : meansHeldBy(scenario, unit))
            if (!used.contains(keyOf(numberOf(unit), means)))
                unused.try_emplace({kindName(scenario, means), meansText(scenario, means)}, Unused{means})
                    .first->second.holders.push_back(unit);
    return collected(unused, [](const auto& entry) { return entry.second; });
}

std::string holdersText(const Scenario& scenario, const Unused& unused)
{
    const Troops troops(scenario);
    std::set<std::uint32_t> places;
    for (const UnitId unit : unused.holders)
        places.insert(troops.placeOf(numberOf(unit)));
    return someOf(collected(places, [&](std::uint32_t place) { return troops[place].name; }));
}

Findings worthSections(const Scenario& scenario, const Tally& tally)
{
    Findings sections;
    for (const bool isOfParty : {true, false}) {
        const std::vector<WorthRow> rows = worthRowsOf(scenario, chronicleOf(tally), isOfParty);
        if (rows.empty())
            continue;
        Section& section = sections.emplace_back(
            Section{.title = fmt::format("Uses and worth: {}", isOfParty ? "the party" : "its opponents"),
                    .note = "Uses are for one battle, and the rest for one use.",
                    .table = worthTable(rows, tally.runs)});
        cutTo(section, mostWorthRows);
    }
    return sections;
}

std::optional<Section> unusedSection(const Scenario& scenario, const Tally& tally)
{
    const std::vector<Unused> unused = neverUsed(scenario, chronicleOf(tally));
    if (unused.empty())
        return std::nullopt;
    Section section{.title = "Never used",
                    .table = Table{{"What", "Kind", "Whose"}, collected(unused, [&](const Unused& one) {
                                       return std::vector<TableCell>{{meansText(scenario, one.means)},
                                                                     {std::string(kindName(scenario, one.means))},
                                                                     {holdersText(scenario, one)}};
                                   })}};
    cutTo(section, mostWorthRows);
    return section;
}

} // namespace sandtable
