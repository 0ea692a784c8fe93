#include "core/scenario/validation.h"

#include "core/base/dice_term.h"
#include "core/base/lists.h"
#include "core/base/strings.h"
#include "core/grid/shapes.h"
#include "core/model/board.h"
#include "core/model/brief.h"
#include "core/model/field_path.h"
#include "core/model/fields.h"
#include "core/model/limits.h"
#include "core/model/parts.h"
#include "core/scenario/arsenal_checks.h"
#include "core/scenario/board_checks.h"
#include "core/scenario/formula_checks.h"
#include "core/scenario/plot_checks.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

namespace sandtable {
namespace {

constexpr std::size_t longestId = 200;

std::string causeOfRefusal(const FieldInfo& field, const Value& value)
{
    const auto* records = std::get_if<Records>(&value);
    const std::optional<std::string> fault = records != nullptr ? faultIn(field, *records) : std::nullopt;
    return fault ? "; " + *fault : "";
}

class Validator {
public:
    explicit Validator(const Encounter& encounter)
        : m_encounter(encounter)
    {
    }

    Diagnostics run()
    {
        checkLimits();
        if (!m_errors.empty())
            return m_errors;
        // Without its rulebook, most of an encounter would seem wrong.
        if (const std::string book = resolve(m_encounter).rulebook; !book.empty() && !m_encounter.rulebook)
            return {errorAt("rulebook", fmt::format("{} has not been read", inQuotes(book)))};
        checkModel();
        checkRules(m_rules);
        for (std::size_t index = 0; index < m_encounter.units.size(); ++index)
            checkUnit(index);
        checkSides();
        append(m_errors, checkBoard(m_encounter));
        append(m_errors, checkPlot(m_encounter));
        append(m_errors, faultsIn(resolve(m_encounter).expected));
        return m_errors.empty() ? tryArsenal(m_encounter) : m_errors;
    }

    const Diagnostics& checkModel()
    {
        for (const Owner& owner : allOwners(m_encounter))
            if (owner.kind != Owner::Kind::Unit)
                checkValues(owner);
        if (m_rules.minHitChance > m_rules.maxHitChance)
            m_errors.push_back(
                errorAt(pathToRule(m_encounter, "rules.minHitChance"),
                        foundButAllowed(toText(Value(m_rules.minHitChance)),
                                        fmt::format("at most rules.maxHitChance, which is {}", m_rules.maxHitChance))));
        append(m_errors, checkStatsAndFormulas(m_encounter));
        append(m_errors, checkTerrain(m_encounter));
        append(m_errors, checkMoveCosts(m_encounter));
        append(m_errors, checkArsenal(m_encounter));
        return m_errors;
    }

private:
    void refuse(const Owner& owner, std::string_view key, std::string message)
    {
        if (owner.kind == Owner::Kind::Unit)
            message += fmt::format(" (unit {})", inQuotes(m_encounter.units[owner.unitIndex].id));
        m_errors.push_back(errorAt(pathTo(owner, key), std::move(message)));
    }

    void checkLimits()
    {
        const TileMap& map = m_encounter.map;
        if (map.width() < 1 || map.width() > limits::mapSide || map.height() > limits::mapSide)
            refuse({}, "map.rows",
                   foundButAllowed(fmt::format("{} x {} tiles", map.width(), map.height()),
                                   fmt::format("1 x 1 up to the limit of {0} x {0}", limits::mapSide)));
        if (m_encounter.units.size() > limits::units)
            refuse({}, "units",
                   fmt::format("found {} units; the limit is {}", m_encounter.units.size(), limits::units));
    }

    void checkValues(const Owner& owner)
    {
        for (const auto& [key, value] : settingsOf(m_encounter, owner).values) {
            const auto* parts = std::get_if<Records>(&value);
            if (const auto fault =
                    parts != nullptr && parts->shape->holdsParts ? faultInParts(*parts, key) : std::nullopt)
                refuse(owner, fault->path, fault->message);
            else if (const FieldInfo* field = fieldOf(m_encounter, owner, key);
                     field != nullptr && !isAllowed(*field, value))
                refuse(owner, key,
                       foundButAllowed(toExcerpt(value), allowedText(*field)) + causeOfRefusal(*field, value));
            else if (key == "weapon.dice" && value != Value("") && !parseDice(trimmed(toText(value))))
                refuse(owner, key,
                       foundButAllowed(toExcerpt(value),
                                       fmt::format("dice such as 2d6, up to {}d{}; a bonus goes in weapon.power",
                                                   DiceTerm::mostDice, DiceTerm::mostSides)));
        }
    }

    void checkRules(const Rules& rules)
    {
        const auto hasExit = [](const std::string& row) { return row.find(exitGlyph) != std::string::npos; };
        if (rules.objective == Objective::ReachExit && std::ranges::none_of(m_encounter.map.rows, hasExit))
            refuse(
                {}, "rules.objective",
                foundButAllowed(R"("reachExit" on a map with no exit)", R"("defeatAll", or a ">" tile in map.rows)"));
    }

    void checkUnit(std::size_t index)
    {
        const Owner owner = Owner::ofUnit(index);
        const UnitEntry& unit = m_encounter.units[index];
        const UnitSpec spec = resolve(m_encounter, unit);
        checkIdentity(owner, unit);

        const std::size_t errorsBefore = m_errors.size();
        checkValues(owner);
        // What seems to be missing or wrong may be set right by the type that was meant.
        if (!unit.type.empty() && typeOf(m_encounter, unit) == nullptr) {
            m_someSideUnknown = true;
            return;
        }
        if (m_errors.size() == errorsBefore && spec.weapon.minRange > spec.weapon.maxRange)
            refuse(owner, "weapon.minRange",
                   foundButAllowed(std::to_string(spec.weapon.minRange),
                                   fmt::format("at most weapon.maxRange, which is {}", spec.weapon.maxRange)));

        checkHabits(owner, spec);
        if (writtenValue(m_encounter, unit, "side") == nullptr)
            refuse(owner, "side", foundButAllowed("nothing", R"("party", "foes" or another name)"));
        if (spec.side.empty())
            m_someSideUnknown = true;
        else
            m_sides.insert(spec.side);

        if (writtenValue(m_encounter, unit, "at") == nullptr)
            refuse(owner, "at", foundButAllowed("nothing", "[x, y], a floor tile"));
        else
            checkPlace(owner, spec);
    }

    // It may begin on ground that only its own costs keep it from entering.
    bool isClosedTo(const UnitSpec& spec, Tile tile) const
    {
        const Terrain& terrain = m_legend.at(m_encounter.map, tile);
        return terrain.blocksMovement
            && gaitOf(spec.mobility, m_legend).costs[static_cast<std::size_t>(&terrain - m_legend.all().data())] == 0;
    }

    void checkHabits(const Owner& owner, const UnitSpec& spec)
    {
        const auto isBarred = [&](Tile tile) { return !m_encounter.map.contains(tile) || isClosedTo(spec, tile); };
        if (const auto barred = std::ranges::find_if(spec.patrol, isBarred); barred != spec.patrol.end())
            refuse(owner, "patrol",
                   foundButAllowed(toText(Value(*barred)) + ", which is a wall or outside the map", "floor tiles"));
        if (m_rules.clock == ClockKind::RealTime && spec.pace.chaseStop > spec.pace.lunge)
            refuse(owner, "chaseStop",
                   foundButAllowed(fmt::format("{}, so a chase would stop beyond attack range", spec.pace.chaseStop),
                                   fmt::format("at most lunge, which is {}", spec.pace.lunge)));
    }

    void checkIdentity(const Owner& owner, const UnitEntry& unit)
    {
        const bool hasControl = std::ranges::any_of(unit.id, [](unsigned char letter) { return letter < ' '; });
        if (unit.id.empty() || unit.id.size() > longestId || hasControl)
            refuse(owner, "id",
                   foundButAllowed(inQuotes(unit.id), fmt::format("one line of text, 1 to {} bytes", longestId)));
        else if (const auto first = findUnit(m_encounter, unit.id); first && *first != owner.unitIndex)
            refuse(owner, "id",
                   foundButAllowed(fmt::format("{}, which repeats the id of units[{}]", inQuotes(unit.id), *first),
                                   "an id that no other unit has"));

        if (unit.type.empty() || typeOf(m_encounter, unit) != nullptr)
            return;
        const std::vector<std::string> names = collected(typesIn(m_encounter), &Owner::name);
        refuse(owner, "type",
               foundButAllowed(inQuotes(unit.type), "a name from unitTypes" + suggestion(unit.type, names)));
    }

    void checkPlace(const Owner& owner, const UnitSpec& spec)
    {
        const std::size_t errorsBefore = m_errors.size();
        checkTile(owner, spec, spec.at);
        if (m_errors.size() > errorsBefore || m_lattice.isHex())
            return;
        const Region filled{spec.at, spec.at + Tile{spec.mobility.size - 1, spec.mobility.size - 1}};
        for (const Tile tile : filledTiles(filled))
            if (tile != spec.at && m_errors.size() == errorsBefore)
                checkTile(owner, spec, tile);
        const auto [lowest, highest] = std::ranges::minmax(
            collected(filledTiles(filled), [&](Tile tile) { return m_encounter.map.levelAt(tile); }));
        if (const int most = std::max(spec.mobility.climb, spec.mobility.jump);
            m_errors.size() == errorsBefore && !spec.mobility.flies && highest - lowest > most)
            refuse(owner, "at",
                   foundButAllowed(fmt::format("{}, where the ground under it differs by {}", toText(Value(spec.at)),
                                               counted(highest - lowest, "level")),
                                   fmt::format("a difference of at most {}, which it can climb or jump", most)));
        for (const auto& [edge, kind] : m_encounter.map.edges)
            if (m_errors.size() == errorsBefore && (kind == EdgeKind::Wall || kind == EdgeKind::Window)
                && filled.contains(edge.first) && filled.contains(edge.second))
                refuse(owner, "at",
                       foundButAllowed(fmt::format("{}, where a {} between {} and {} runs through it",
                                                   toText(Value(spec.at)), nameOf(kind), toText(edge.first),
                                                   toText(edge.second)),
                                       "a place with room for it"));
    }

    void checkTile(const Owner& owner, const UnitSpec& spec, Tile tile)
    {
        const TileMap& map = m_encounter.map;
        const std::string found = toText(Value(spec.at))
            + (tile == spec.at ? ""
                               : fmt::format(", where its size of {} covers {}", spec.mobility.size, toText(tile)));
        if (!map.contains(tile)) {
            const int spare = tile == spec.at ? 1 : spec.mobility.size;
            refuse(owner, "at",
                   foundButAllowed(
                       found + ", which is outside the map",
                       fmt::format("x from 0 to {} and y from 0 to {}", map.width() - spare, map.height() - spare)));
        } else if (isClosedTo(spec, tile)) {
            refuse(
                owner, "at",
                foundButAllowed(fmt::format("{}, which is a {}", found, m_legend.at(map, tile).name), "a floor tile"));
        } else if (const auto [holder, isFirst] = m_holders.emplace(tile, owner.unitIndex); !isFirst) {
            refuse(owner, "at",
                   foundButAllowed(fmt::format("{}, which is occupied by {}", found,
                                               inQuotes(m_encounter.units[holder->second].id)),
                                   "one unit to a tile"));
        }
    }

    void checkSides()
    {
        if (m_sides.size() >= 2 || m_someSideUnknown)
            return;
        std::string found = "no units";
        if (!m_sides.empty())
            found = fmt::format("only the side {}, and no units on the side {}", inQuotes(*m_sides.begin()),
                                inQuotes(*m_sides.begin() == partySide ? foesSide : partySide));
        refuse({}, "units", foundButAllowed(found, "at least one unit on each of two or more sides"));
    }

    const Encounter& m_encounter;
    Rules m_rules = resolve(m_encounter).rules;
    Legend m_legend = legendOf(m_encounter);
    Lattice m_lattice = latticeOf(m_encounter);
    Diagnostics m_errors;
    std::map<Tile, std::size_t> m_holders;
    std::set<std::string> m_sides;
    bool m_someSideUnknown = false;
};

} // namespace

Diagnostics validate(const Encounter& encounter)
{
    return Validator(encounter).run();
}

Diagnostics validateModel(const Encounter& encounter)
{
    return Validator(encounter).checkModel();
}

Diagnostics strayStatWarnings(const Encounter& encounter)
{
    Diagnostics warnings;
    for (const Owner& owner : allOwners(encounter)) {
        for (const auto& [key, value] : settingsOf(encounter, owner).values) {
            if (extraStatNameIn(key).empty() || fieldOf(encounter, owner, key) != nullptr)
                continue;
            std::vector<std::string> names;
            for (const FieldInfo* field : fieldsOf(encounter, owner))
                if (field->group == "Stats")
                    names.emplace_back(field->key.substr(field->key.find('.') + 1));
            warnings.push_back(
                warningAt(pathTo(owner, excerpt(key)),
                          "not in rules.stats, so kept but not used" + suggestion(extraStatNameIn(key), names)));
        }
    }
    return warnings;
}

Diagnostics unknownKeyWarnings(const Encounter& encounter)
{
    Diagnostics warnings;
    for (const Owner& owner : allOwners(encounter))
        for (const UnknownKey& unknown : settingsOf(encounter, owner).unknownKeys)
            if (!unknown.warning.empty())
                warnings.push_back(warningAt(
                    pathTo(owner, unknown.parent + (unknown.parent.empty() ? "" : ".") + excerpt(unknown.key)),
                    unknown.warning));
    return warnings;
}

} // namespace sandtable
