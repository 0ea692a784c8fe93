#pragma once

#include "core/model/value.h"

#include <span>

// What the text at the top of a column is likely to mean.
namespace sandtable {

/// An exported sheet has these, besides a column for each field by its key.
inline constexpr std::string_view typeHeading = "unitType";
inline constexpr std::string_view otherKeysHeading = "otherKeys";
inline constexpr std::string_view notesPrefix = "notes.";
inline constexpr std::string_view statsPrefix = "stats.";

/// `Max. HP (base)` gives `maxhp`.
std::string comparable(std::string_view heading);
/// `12 (2d8 + 3)` gives `12`.
std::string_view withoutRemark(std::string_view text);

/// What it says in brackets, or with signs such as % and +; empty for nothing.
std::string remarkOf(std::string_view heading);

bool isNumeric(const FieldInfo& field);

/// What a heading's remark means for the field that its column fills.
struct Remark {
    /// Best first.
    enum class Kind : std::uint8_t { None, Understood, NotUnderstood, OtherMeasure };

    Kind kind = Kind::None;
    /// What its numbers are multiplied by, if it names a unit.
    std::optional<double> scale = {};
};

Remark remarkOn(const FieldInfo& field, std::string_view heading);

/// Best first.
enum class Likeness : std::uint8_t { Key, Name, Alias, LooseAlias };

struct FieldMatch {
    const FieldInfo* field = nullptr;
    Likeness likeness = Likeness::Key;
    Remark::Kind remark = Remark::Kind::None;
};

std::optional<FieldMatch> matchField(std::string_view heading, std::span<const FieldInfo* const> fields);
/// Whether it is about size or movement. Sheets use such words in other senses, as in a Size of Medium or a Climb of 30
/// feet, so a heading is not taken for one by its likeness.
bool isMobilityField(const FieldInfo* field);
/// How likely the column is to name the unit types; 0 is the likeliest.
std::optional<std::size_t> namingRank(std::string_view heading);
bool isDamageHeading(std::string_view heading);
/// Whether it means anything in an encounter with no stats of its own.
bool isKnownHeading(std::string_view heading);

/// `Armor class` gives `armorClass`, and `Resist (fire)` `resistFire`: a name that a formula can read. Empty if it has
/// no such letters.
std::string statNameFor(std::string_view heading);

} // namespace sandtable
