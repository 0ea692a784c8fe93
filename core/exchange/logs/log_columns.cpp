#include "core/exchange/logs/log_columns.h"

#include "core/base/strings.h"
#include "core/exchange/sheets/cells.h"
#include "core/exchange/sheets/headings.h"
#include "core/model/limits.h"

#include <fmt/format.h>

#include <algorithm>

namespace sandtable {
namespace {

// Each with its other spellings, as `comparable` has them.
constexpr auto logColumns = std::to_array<std::pair<std::string_view, std::string_view>>(
    {{"attacker", " unit actor source striker "},
     {"target", " defender victim "},
     {"weapon", " with attack ability action "},
     {"against", " targetweapon defenderweapon "},
     {"from", " attackerat "},
     {"fromX", " attackerx x "},
     {"fromY", " attackery y "},
     {"at", " to targetat "},
     {"atX", " targetx tox defenderx "},
     {"atY", " targety toy defendery "},
     {"result", " hit hits outcome "},
     {"critical", " crit "},
     {"damage", " dmg amount "},
     {"attackerHealth", " attackerhp "},
     {"targetHealth", " targethp defenderhealth defenderhp "},
     {"attackerLeft", " attackerhealthleft "},
     {"targetLeft", " healthleft targethealthleft defenderleft hpleft "},
     {"attackerStatuses", " attackerstatus "},
     {"targetStatuses", " targetstatus defenderstatuses "},
     {"answer", " counter "},
     {"round", ""},
     {"exchange", ""},
     {"attackerFacing", ""},
     {"targetFacing", " defenderfacing "},
     {"others", ""}});

class LineReader {
public:
    explicit LineReader(const LogCells& cells)
        : m_cells(cells)
    {
    }

    Result<LoggedStrike> read()
    {
        LoggedStrike strike;
        strike.attacker = {required("attacker"),    text("weapon"),        tile("from", "fromX", "fromY"),
                           whole("attackerHealth"), whole("attackerLeft"), names("attackerStatuses")};
        strike.target = {required("target"),    text("against"),     tile("at", "atX", "atY"),
                         whole("targetHealth"), whole("targetLeft"), names("targetStatuses")};
        strike.attacker.facing = facing("attackerFacing");
        strike.target.facing = facing("targetFacing");
        strike.isCritical = flag("critical");
        strike.damage = whole("damage");
        strike.isAnswer = flag("answer").value_or(false);
        strike.round = whole("round", 1);
        strike.exchange = text("exchange");
        readResult(strike);
        readOthers(strike);
        if (!strike.hits && !strike.damage && !strike.attacker.healthLeft && !strike.target.healthLeft)
            refuse("result", "hit, miss or critical, unless the line has its damage or the health left");
        if (m_fault)
            return tl::make_unexpected(*m_fault);
        return strike;
    }

private:
    void refuse(std::string_view column, std::string_view allowed)
    {
        if (!m_fault)
            m_fault =
                errorAt(std::string(column),
                        foundButAllowed(m_cells.contains(column) ? inQuotes(m_cells.at(column)) : "nothing", allowed));
    }

    std::string text(std::string_view column) const
    {
        return m_cells.contains(column) ? readTextCell(m_cells.at(column)) : std::string();
    }

    std::string required(std::string_view column)
    {
        if (!m_cells.contains(column))
            refuse(column, "a unit's id or name, or a unit type");
        return text(column);
    }

    std::optional<Value> valueOf(std::string_view column, FieldKind kind, int least)
    {
        const FieldInfo field{.min = 1.0 * least, .max = limits::points, .kind = kind};
        if (!m_cells.contains(column) || isBlank(field, m_cells.at(column)))
            return std::nullopt;
        const Result<Value> value = readCell(field, m_cells.at(column), DecimalMark::Unknown);
        if (value && isAllowed(field, *value))
            return *value;
        refuse(column, allowedText(field));
        return std::nullopt;
    }

    std::optional<int> whole(std::string_view column, int least = -limits::points)
    {
        const std::optional<Value> value = valueOf(column, FieldKind::Whole, least);
        return value ? std::optional(static_cast<int>(std::get<std::int64_t>(*value))) : std::nullopt;
    }

    std::optional<bool> flag(std::string_view column)
    {
        const std::optional<Value> value = valueOf(column, FieldKind::Flag, 0);
        return value ? std::optional(std::get<bool>(*value)) : std::nullopt;
    }

    std::optional<Facing> facing(std::string_view column)
    {
        const std::vector<std::string>& names = enumeratorNames<Facing>();
        const auto found =
            std::ranges::find(names, comparable(text(column)), [](std::string_view name) { return comparable(name); });
        if (found != names.end())
            return static_cast<Facing>(found - names.begin());
        if (m_cells.contains(column))
            refuse(column, "a facing, as in left or upRight");
        return std::nullopt;
    }

    static std::vector<std::string> wordsIn(std::string text, std::string_view marks)
    {
        std::ranges::replace_if(text, [&](char letter) { return marks.find(letter) != std::string_view::npos; }, ';');
        return splitAt(text, ';');
    }

    // `3,4`, `[3, 4]`, `(3 4)` or `3:4`.
    static std::optional<Tile> tileIn(const std::string& written)
    {
        const std::vector<std::string> both = wordsIn(written, "[](),: ");
        const auto part = [&](std::size_t place) {
            return both.size() == 2 ? asWhole(parseNumber(both[place]).value_or(0.5)) : std::nullopt;
        };
        if (!part(0) || !part(1) || std::abs(*part(0)) > limits::points || std::abs(*part(1)) > limits::points)
            return std::nullopt;
        return Tile{static_cast<int>(*part(0)), static_cast<int>(*part(1))};
    }

    std::optional<Tile> tile(std::string_view column, std::string_view across, std::string_view down)
    {
        if (m_cells.contains(column)) {
            const std::optional<Tile> read = tileIn(m_cells.at(column));
            if (!read)
                refuse(column, "a tile, as in 3,4");
            return read;
        }
        const std::optional<int> x = whole(across);
        const std::optional<int> y = whole(down);
        if (x.has_value() != y.has_value())
            refuse(x ? down : across, "the other half of the tile");
        return x && y ? std::optional(Tile{*x, *y}) : std::nullopt;
    }

    std::vector<std::string> names(std::string_view column)
    {
        std::vector<std::string> listed = wordsIn(text(column), ",|");
        if (listed.size() > limits::parts)
            refuse(column, fmt::format("up to {} statuses", limits::parts));
        return listed;
    }

    void readResult(LoggedStrike& strike)
    {
        const std::string word = asciiLower(text("result"));
        if (word == "hit" || word == "miss" || word == "missed") {
            strike.hits = word == "hit";
        } else if (word == "critical" || word == "crit") {
            strike.hits = strike.isCritical = true;
        } else if (const Result<Value> value = readCell({.kind = FieldKind::Flag}, word, DecimalMark::Unknown);
                   !word.empty()) {
            if (value)
                strike.hits = std::get<bool>(*value);
            else
                refuse("result", "hit, miss or critical, or true or false");
        }
    }

    void readOthers(LoggedStrike& strike)
    {
        for (const std::string& entry : splitAt(text("others"), ';')) {
            const std::size_t mark = std::min(entry.rfind('@'), entry.size());
            const std::optional<Tile> at = tileIn(entry.substr(std::min(mark + 1, entry.size())));
            if (!at || strike.others.size() == limits::units) {
                refuse("others", "units with their tiles, as in wolf@3,4; orc@5,1");
                return;
            }
            strike.others.emplace_back(trimmed(entry.substr(0, mark)), *at);
        }
    }

    const LogCells& m_cells;
    std::optional<Diagnostic> m_fault;
};

} // namespace

std::string_view logColumnFor(std::string_view heading)
{
    const std::string word = comparable(heading.substr(0, 100));
    for (const auto& [name, aliases] : logColumns)
        if (!word.empty() && (asciiLower(name) == word || aliases.find(' ' + word + ' ') != std::string_view::npos))
            return name;
    return {};
}

Result<LoggedStrike> strikeFrom(const LogCells& cells)
{
    return LineReader(cells).read();
}

} // namespace sandtable
