#pragma once

#include "core/base/diagnostic.h"
#include "core/lab/campaigns/campaign.h"

// Putting a campaign's party into one of its encounters.
namespace sandtable {

/// Who a member is in one encounter.
struct PartyPlace {
    std::string member;
    std::string unit;

    bool operator==(const PartyPlace&) const = default;
};

/// The units of the party's side, without props.
std::vector<PartyMember> partySideOf(const Encounter& encounter);
/// Whether the encounter needs the unit as it is: an objective or a wave names it, it has a story, or it is idle.
bool hasOwnPart(const Encounter& encounter, const std::string& unit);
/// Its party's side, without those that are only there to be protected or talked to.
std::vector<PartyMember> partyIn(const Encounter& encounter);

/// Changes the encounter to what is played at that stage. Each member takes the place of the unit with its id, or else
/// the first that is left and is no guest's, or else stands near the others. Places that are left over go. A type that
/// the encounter lacks is taken from `spareTypes`. Paths are those of the project file.
std::vector<PartyPlace> placeParty(Encounter& encounter, const Campaign& campaign, std::size_t stage,
                                   const Entries& spareTypes, Diagnostics& diagnostics);

} // namespace sandtable
