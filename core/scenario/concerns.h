#pragma once

#include "core/base/ids.h"
#include "core/model/trait_specs.h"
#include "core/model/variables.h"

namespace sandtable {

/// What some traits have to do with, so that the rest need not be looked for among them.
struct Concerns {
    /// By their modifiers, with the bearer as the attacker.
    Variables read;
    /// A bit for each Moment that a trigger waits for: on the bearer, and on other units.
    std::uint32_t own = 0;
    std::uint32_t ofOthers = 0;
    /// Some modifier needs no other unit.
    bool modifyAlone = false;

    static constexpr std::uint32_t bitOf(Moment moment) { return 1U << indexOf(moment); }

    Concerns& operator|=(const Concerns& more)
    {
        read |= more.read;
        own |= more.own;
        ofOthers |= more.ofOthers;
        modifyAlone |= more.modifyAlone;
        return *this;
    }
};

struct Arsenal;

/// Fills in those of its traits, actions, terrain and recruits, once all of them are compiled.
void noteConcerns(Arsenal& arsenal);

} // namespace sandtable
