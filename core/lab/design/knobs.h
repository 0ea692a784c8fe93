#pragma once

#include "core/lab/design/freedoms.h"

namespace sandtable {

/// One thing that a design can change. Its settings are whole numbers.
struct Knob {
    /// A Piece is a unit, which is there or may be added: its setting is its Cell. A Number's is a step of its dial,
    /// and a Ground's a glyph.
    enum class Kind : std::uint8_t { Piece, Number, Ground };
    /// Of a piece that is not in the encounter, or a number that is between the steps of its dial.
    static constexpr int none = -1;

    Kind kind = Kind::Piece;
    /// The setting that changes nothing.
    int home = none;
    /// What else it may be set to, in rising order. Knobs with the same choice share it.
    std::shared_ptr<const std::vector<int>> choices = {};

    UnitEntry unit = {};
    std::string side = {};
    /// The place of its FreeCount.
    std::optional<std::size_t> count = {};
    Dial dial = {};
    Tile tile = {};
};

/// Fails if a freedom leaves nothing to choose, or is given twice.
Result<std::vector<Knob>> knobsFor(const Scenario& scenario, const Freedoms& freedoms);

} // namespace sandtable
