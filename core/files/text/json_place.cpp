#include "core/files/text/json_place.h"

#include "core/base/strings.h"

#include <fmt/format.h>

#include <cmath>

namespace sandtable {

JsonPlace::JsonPlace(const Json& value, std::string path)
    : m_value(&value)
    , m_path(std::move(path))
{
}

JsonPlace JsonPlace::operator[](std::string_view key) const
{
    static const Json nothing;
    if (exists() && !m_value->is_object())
        refuseValue("an object");
    const Json* member = memberOf(*m_value, key);
    return JsonPlace(member != nullptr ? *member : nothing, m_path + (m_path.empty() ? "" : ".") + std::string(key));
}

std::vector<JsonPlace> JsonPlace::items() const
{
    constexpr std::size_t mostItems = 1'000'000;
    if (exists() && (!m_value->is_array() || m_value->size() > mostItems))
        refuseValue("a list of up to a million");
    std::vector<JsonPlace> places;
    for (const Json& item : *m_value)
        places.emplace_back(item, fmt::format("{}[{}]", m_path, places.size()));
    return places;
}

std::string JsonPlace::text(std::optional<std::string_view> absent) const
{
    constexpr std::size_t longest = 4000;
    if (!exists() && absent)
        return std::string(*absent);
    if (!m_value->is_string())
        refuseValue("text");
    return std::string(wholeLettersOf(std::string_view(m_value->get_ref<const std::string&>()).substr(0, longest)));
}

double JsonPlace::number(std::optional<double> absent) const
{
    constexpr double largest = 1e9;
    if (!exists() && absent)
        return *absent;
    // Some programs write every number as text.
    const std::optional<double> value =
        m_value->is_number() ? m_value->get<double>() : parseNumber(m_value->is_string() ? text() : "");
    if (!value || std::abs(*value) > largest)
        refuseValue("a number up to a billion");
    return *value;
}

int JsonPlace::whole(int least, int most, std::optional<int> absent) const
{
    if (!exists() && absent)
        return *absent;
    const std::optional<std::int64_t> value =
        m_value->is_string() ? parseWhole<std::int64_t>(text()) : wholeOf(*m_value);
    if (!value || *value < least || *value > most)
        refuseValue(fmt::format("a whole number from {} to {}", least, most));
    return static_cast<int>(*value);
}

bool JsonPlace::flag(bool absent) const
{
    if (exists() && !m_value->is_boolean())
        refuseValue("true or false");
    return exists() ? m_value->get<bool>() : absent;
}

void JsonPlace::refuse(std::string message) const
{
    throw Refusal(errorAt(m_path, std::move(message)));
}

void JsonPlace::refuseValue(std::string_view allowed) const
{
    refuse(foundButAllowed(exists() ? foundText(*m_value) : "nothing", allowed));
}

} // namespace sandtable
