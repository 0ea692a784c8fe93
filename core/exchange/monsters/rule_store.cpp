#include "core/exchange/monsters/rule_store.h"

#include "core/base/strings.h"
#include "core/files/encounters/rulebook_file.h"
#include "core/files/text/json_place.h"

#include <fmt/format.h>

namespace sandtable::d20 {
namespace {

// A part would keep an empty list or text as it is written, and a list that was only looked into is null.
void dropEmptyMembers(Json& json)
{
    for (auto next = json.begin(); json.is_structured() && next != json.end();) {
        dropEmptyMembers(*next);
        next = json.is_object() && (next->empty() || *next == Json("")) ? json.erase(next) : std::next(next);
    }
}

Rulebook rulebookWith(std::string_view list, Json entry)
{
    dropEmptyMembers(entry);
    Diagnostics faults;
    const Json file{{"format", rulebookFormat}, {"version", rulebookVersion}, {list, {{"it", entry}}}};
    const std::optional<Rulebook> read = readRulebook(dumped(file), faults);
    if (!read)
        throw JsonPlace::Refusal(errorAt({}, faults.front().message));
    // As a save leaves it, without its defaults, so that it can be compared with one that has been through that.
    return readRulebook(writeRulebook(*read), faults).value_or(*read);
}

Settings entryFrom(Catalog catalog, const Json& entry)
{
    return rulebookWith(infoOf(catalog).key, entry).catalogs[indexOf(catalog)].at("it");
}

} // namespace

std::string camelCased(std::string_view words)
{
    std::string name;
    bool beginsWord = false;
    for (const char letter : words) {
        const bool isLower = letter >= 'a' && letter <= 'z';
        if (isLower || (letter >= '0' && letter <= '9') || (letter >= 'A' && letter <= 'Z'))
            name += name.empty() ? asciiLower({&letter, 1}).front()
                                 : static_cast<char>(beginsWord && isLower ? letter - 'a' + 'A' : letter);
        beginsWord = !isLower && (letter < '0' || letter > '9') && (letter < 'A' || letter > 'Z');
    }
    return name;
}

RuleStore::RuleStore(Encounter& encounter, bool inRulebook)
    : m_encounter(encounter)
    , m_inRulebook(inRulebook)
{
    Rulebook statuses;
    for (const Owner& status : entriesIn(encounter, Catalog::Statuses))
        statuses.catalogs[indexOf(Catalog::Statuses)].emplace(status.name, settingsOf(encounter, status));
    m_statuses = Json::parse(writeRulebook(statuses)).value("statuses", Json::object());
}

const Settings* RuleStore::find(Catalog catalog, const std::string& name) const
{
    for (const bool inRulebook : {m_inRulebook, true})
        if (const Owner owner = Owner::ofEntry(catalog, name, inRulebook); exists(m_encounter, owner))
            return &settingsOf(m_encounter, owner);
    return nullptr;
}

bool RuleStore::has(Catalog catalog, const std::string& name) const
{
    return find(catalog, name) != nullptr;
}

const Json& RuleStore::status(const std::string& name) const
{
    return JsonPlace(m_statuses)[name].json();
}

void RuleStore::add(Catalog catalog, const std::string& name, Settings entry)
{
    const Owner owner = Owner::ofEntry(catalog, name, m_inRulebook);
    if (entriesOf(m_encounter, owner).size() >= limitOf(owner))
        throw JsonPlace::Refusal(
            errorAt({},
                    fmt::format("there is no room for more {} than the limit of {}; import fewer monsters",
                                infoOf(catalog).key, limitOf(owner))));
    entriesOf(m_encounter, owner).emplace(name, std::move(entry));
}

std::string RuleStore::provide(Catalog catalog, const std::string& name, const Json& entry)
{
    if (!has(catalog, name))
        add(catalog, name, entryFrom(catalog, entry));
    return name;
}

std::string RuleStore::share(Catalog catalog, const std::string& name, const Json& entry)
{
    Settings wanted = entryFrom(catalog, entry);
    std::string numbered = name;
    for (int number = 2; has(catalog, numbered); ++number) {
        if (*find(catalog, numbered) == wanted)
            return numbered;
        numbered = fmt::format("{}{}{}", name, catalog == Catalog::Abilities ? " " : "", number);
    }
    add(catalog, numbered, std::move(wanted));
    return numbered;
}

Settings RuleStore::typeFrom(const Json& type)
{
    return rulebookWith("unitTypes", type).unitTypes.at("it");
}

} // namespace sandtable::d20
