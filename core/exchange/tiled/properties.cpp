#include "core/exchange/tiled/properties.h"

#include "core/base/lists.h"
#include "core/base/strings.h"

#include <fmt/format.h>

namespace sandtable::tiled {
namespace {

constexpr std::size_t mostProperties = 256;
constexpr std::size_t deepestClass = 16;

// A file of object types lists them with no element round them.
std::vector<Element> propertiesIn(const Element& owner)
{
    return (owner.child("properties").exists() ? owner.child("properties") : owner).children("property");
}

std::string prefixOf(const std::vector<Holder>& holders)
{
    std::string prefix;
    for (const Holder& holder : holders)
        prefix += holder.name + '.';
    return prefix;
}

} // namespace

void PropertyReader::learnTypes(std::unique_ptr<Source> source)
{
    const Element root(*m_sources.emplace_back(std::move(source)));
    for (const Element& type : root.children("objecttype")) {
        m_classes.emplace(type.name("name"), type);
        for (const Element& member : propertiesIn(type))
            m_members.emplace(std::pair(type.name("name"), member.name("name")), member);
    }
    for (const Element& type : root.children("enum"))
        m_enums.emplace(
            type.name("name"),
            Enumeration{collected(type.children("value"), [](const Element& value) { return value.name("name"); }),
                        type.flag("valuesAsFlags", false)});
}

Properties PropertyReader::read(const Element& owner)
{
    Properties all;
    addAll(owner, {}, all);
    return all;
}

void PropertyReader::addDefaults(Properties& properties, const std::string& className, std::string_view use,
                                 const Element& asker)
{
    const auto known = m_classes.find(className);
    if (known == m_classes.end())
        return;
    const std::vector<Element> uses = known->second.children("use");
    spend(uses.size(), asker);
    if (!uses.empty() && std::ranges::none_of(uses, [&](const Element& any) { return any.raw("name") == use; }))
        return;
    for (const auto& [name, property] : defaultsOf(className, asker))
        if (const auto [entry, isNew] = properties.emplace(name, property);
            !isNew && entry->second.isDefault && !property.holders.empty())
            entry->second = property;
}

void PropertyReader::addAll(const Element& owner, const std::vector<Holder>& holders, Properties& all)
{
    const std::vector<Element> listed = propertiesIn(owner);
    if (listed.size() > mostProperties)
        owner.refuse(fmt::format("found {} properties; the limit is {}", listed.size(), mostProperties));
    if (++m_depth > deepestClass)
        owner.refuse(fmt::format("classes are nested deeper than the limit of {} levels", deepestClass));
    spend(listed.size(), owner);
    for (const Element& written : listed)
        add(written, holders, all);
    --m_depth;
}

void PropertyReader::add(const Element& written, std::vector<Holder> holders, Properties& all)
{
    // In JSON, only its class says what kind a member is.
    const auto declared =
        holders.empty() ? m_members.end() : m_members.find({holders.back().className, written.name("name")});
    const Element& typed = declared != m_members.end() ? declared->second : written;
    if (written.raw("type") == "class") {
        holders.push_back({written.name("name"), typed.name("propertytype")});
        for (auto [name, member] : defaultsOf(holders.back().className, written)) {
            member.holders.insert(member.holders.begin(), holders.begin(), holders.end());
            all.insert_or_assign(prefixOf(holders) + name, std::move(member));
        }
        addAll(written, holders, all);
    } else {
        Property property{written.has("default") ? written.name("default") : written.value(),
                          typed.has("type") ? typed.name("type") : "string", typed.name("propertytype"), holders};
        property.text = property.type == "file" && written.has("value") ? written.path("value") : nameOfValue(property);
        all.insert_or_assign(prefixOf(holders) + written.name("name"), std::move(property));
    }
    if (all.size() > mostProperties)
        written.refuse(fmt::format("with the members of its classes, it has more properties than the limit of {}",
                                   mostProperties));
}

// A class that holds itself finds its entry still empty.
const Properties& PropertyReader::defaultsOf(const std::string& className, const Element& asker)
{
    const auto [entry, isNew] = m_defaults.try_emplace(className);
    if (const auto known = m_classes.find(className); isNew && known != m_classes.end()) {
        entry->second = read(known->second);
        for (auto& [name, property] : entry->second)
            property.isDefault = true;
    }
    spend(entry->second.size(), asker);
    return entry->second;
}

std::string PropertyReader::nameOfValue(const Property& property) const
{
    const auto known = m_enums.find(property.enumName);
    const std::optional<std::uint32_t> number = parseWhole<std::uint32_t>(property.text);
    if (known == m_enums.end() || property.type != "int" || !number)
        return property.text;
    const std::vector<std::string>& names = known->second.values;
    if (!known->second.holdsFlags)
        return *number < names.size() ? names[*number] : property.text;
    std::vector<std::string> set;
    for (std::size_t bit = 0; bit < std::min<std::size_t>(names.size(), 32); ++bit)
        if ((*number >> bit & 1U) != 0)
            set.push_back(names[bit]);
    return fmt::format("{}", fmt::join(set, ","));
}

void PropertyReader::spend(std::size_t work, const Element& asker)
{
    constexpr std::size_t most = 600'000;
    m_work += work;
    if (m_work > most)
        asker.refuse(
            fmt::format("with those that its classes give, the map has more than the limit of {} properties", most));
}

} // namespace sandtable::tiled
