#include "core/lab/campaigns/party_places.h"

#include "core/base/lists.h"
#include "core/base/strings.h"
#include "core/editing/nearby_units.h"
#include "core/editing/unit_edits.h"
#include "core/model/owner.h"

#include <fmt/format.h>

namespace sandtable {
namespace {

// What is said of a place, and so holds for whoever takes it.
constexpr auto keysOfAPlace =
    std::to_array<std::string_view>({"at", "facing", "faceDown", "wave", "wounds", "actionTimer", "patrol"});

// As a scenario decides it.
std::string sideOfTheParty(const Encounter& encounter)
{
    const auto sides = collected(encounter.units, [&](const UnitEntry& unit) { return resolve(encounter, unit).side; });
    return sides.empty() || isAmong(sides, std::string(partySide)) ? std::string(partySide) : sides.front();
}

bool isBystander(const Encounter& encounter, const std::string& unit)
{
    const UnitSpec spec = resolve(encounter, encounter.units[findUnit(encounter, unit).value()]);
    return spec.ai.profile == AiProfile::Idle || !spec.story.file.empty();
}

class PartySeating {
public:
    PartySeating(Encounter& encounter, const Campaign& campaign, std::size_t stage, Diagnostics& diagnostics)
        : m_encounter(encounter)
        , m_campaign(campaign)
        , m_stage(stage)
        , m_diagnostics(diagnostics)
        , m_side(sideOfTheParty(encounter))
        , m_free(collected(partySideOf(encounter), &PartyMember::id))
    {
        for (const std::string& guest : campaign.stages[stage].guests)
            if (std::erase(m_free, guest) == 0)
                warn("guests", "the party's side has no unit " + inQuotes(guest) + suggestion(guest, m_free));
    }

    std::vector<PartyPlace> placeAll(const Entries& spareTypes)
    {
        if (m_campaign.party.empty())
            m_places = collected(m_free, [](const std::string& id) { return PartyPlace{id, id}; });
        else if (borrowTypes(spareTypes))
            placeMembers();
        setLevel();
        return m_places;
    }

private:
    std::string pathOf(std::string_view key) const
    {
        return fmt::format("encounters[{}]{}{}", m_stage, key.empty() ? "" : ".", key);
    }

    void warn(std::string_view key, std::string message)
    {
        m_diagnostics.push_back(warningAt(pathOf(key), std::move(message)));
    }

    std::string fileName() const { return excerpt(m_campaign.stages[m_stage].file); }
    UnitEntry& unitOf(const std::string& id) { return m_encounter.units[findUnit(m_encounter, id).value()]; }

    bool borrowTypes(const Entries& spareTypes)
    {
        bool hasAll = true;
        for (std::size_t place = 0; place < m_campaign.party.size(); ++place) {
            const std::string& type = m_campaign.party[place].type;
            if (type.empty() || findType(m_encounter, type))
                continue;
            if (const auto spare = spareTypes.find(type); spare != spareTypes.end()) {
                m_encounter.unitTypes.insert(*spare);
                continue;
            }
            hasAll = false;
            m_diagnostics.push_back(errorAt(fmt::format("party[{}].type", place),
                                            "no encounter has a unit type " + inQuotes(type)
                                                + suggestion(type, collected(typesIn(m_encounter), &Owner::name))));
        }
        return hasAll;
    }

    void placeMembers()
    {
        std::vector<const PartyMember*> waiting;
        for (const PartyMember& member : m_campaign.party) {
            if (std::erase(m_free, member.id) > 0)
                give(member.id, member);
            else
                waiting.push_back(&member);
        }
        std::erase_if(m_free, [this](const std::string& id) { return hasOwnPart(m_encounter, id); });
        if (m_places.empty() && m_free.empty()) {
            m_diagnostics.push_back(errorAt(
                pathOf({}), fileName() + " has no place for the party; put a unit of the party's side on its map"));
            return;
        }
        for (const PartyMember* member : waiting) {
            if (m_free.empty()) {
                addNearTheOthers(*member);
                continue;
            }
            give(m_free.front(), *member);
            m_free.erase(m_free.begin());
        }
        clearFreePlaces();
    }

    void become(UnitEntry& unit, const PartyMember& member)
    {
        FieldValues& values = unit.settings.values;
        if (!member.type.empty() && member.type != unit.type) {
            std::erase_if(values, [](const auto& value) { return std::ranges::count(keysOfAPlace, value.first) == 0; });
            unit.type = member.type;
            values["side"] = m_side;
            forgetPlans();
        }
        if (!member.name.empty())
            values["name"] = member.name;
    }

    void give(const std::string& id, const PartyMember& member)
    {
        become(unitOf(id), member);
        m_places.push_back({member.id, id});
    }

    void addNearTheOthers(const PartyMember& member)
    {
        // A pattern that is already the member, so that the room found fits its size and its way of moving.
        UnitEntry pattern = unitOf(m_places.front().unit);
        for (const char* key : {"name", "wounds", "patrol", "plan"})
            pattern.settings.values.erase(key);
        become(pattern, member);
        pattern.id = member.id;
        if (const std::optional<std::string> id = addUnitNear(m_encounter, pattern))
            m_places.push_back({member.id, *id});
        else
            warn({}, fileName() + " has no room for " + inQuotes(member.id) + ", who sits the battle out");
    }

    void clearFreePlaces()
    {
        if (m_free.empty())
            return;
        warn({},
             fmt::format("{} is played without {}, for whom the party has no member; to keep a unit, make it a guest",
                         fileName(), listed(collected(m_free, inQuotes))));
        removeUnits(m_encounter, m_free);
        forgetPlans();
        // With no side called party, the party's is the first.
        if (sideOfTheParty(m_encounter) != m_side) {
            const auto first = std::ranges::find(m_encounter.units, m_places.front().unit, &UnitEntry::id);
            std::rotate(m_encounter.units.begin(), first, first + 1);
        }
    }

    // A kept plan names units and their abilities, which may have gone.
    void forgetPlans()
    {
        for (UnitEntry& unit : m_encounter.units)
            unit.settings.values.erase("plan");
    }

    void setLevel()
    {
        const std::optional<int> level = m_campaign.levelAt(m_stage);
        if (!level)
            return;
        if (!extraStatsOf(m_encounter).contains(m_campaign.levelStat)) {
            warn("level",
                 fmt::format("the level changes nothing, since the rules of {} have no stat {}; add it, as the Levels "
                             "preset does, or name another stat as the level",
                             fileName(), inQuotes(m_campaign.levelStat)));
            return;
        }
        for (const PartyPlace& place : m_places)
            unitOf(place.unit).settings.values["stats." + m_campaign.levelStat] = static_cast<double>(*level);
    }

    Encounter& m_encounter;
    const Campaign& m_campaign;
    std::size_t m_stage;
    Diagnostics& m_diagnostics;
    std::string m_side;
    /// The ids of the units whose places nobody has taken.
    UnitIds m_free;
    std::vector<PartyPlace> m_places;
};

} // namespace

std::vector<PartyMember> partySideOf(const Encounter& encounter)
{
    const std::string side = sideOfTheParty(encounter);
    std::vector<PartyMember> members;
    for (const UnitEntry& unit : encounter.units)
        if (const UnitSpec spec = resolve(encounter, unit); spec.side == side && !spec.isProp)
            members.push_back({unit.id, unit.type, spec.name == unit.id ? std::string() : spec.name});
    return members;
}

bool hasOwnPart(const Encounter& encounter, const std::string& unit)
{
    for (const Catalog catalog : {Catalog::Objectives, Catalog::Waves})
        for (const Owner& entry : entriesIn(encounter, catalog)) {
            const FieldValues& values = settingsOf(encounter, entry).values;
            if (const auto named = values.find("unit"); named != values.end() && named->second == Value(unit))
                return true;
        }
    return isBystander(encounter, unit);
}

std::vector<PartyMember> partyIn(const Encounter& encounter)
{
    std::vector<PartyMember> members = partySideOf(encounter);
    std::erase_if(members, [&](const PartyMember& member) { return isBystander(encounter, member.id); });
    return members;
}

std::vector<PartyPlace> placeParty(Encounter& encounter, const Campaign& campaign, std::size_t stage,
                                   const Entries& spareTypes, Diagnostics& diagnostics)
{
    return PartySeating(encounter, campaign, stage, diagnostics).placeAll(spareTypes);
}

} // namespace sandtable
