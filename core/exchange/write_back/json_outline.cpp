#include "core/exchange/write_back/json_outline.h"

#include "core/files/text/json.h"

#include <algorithm>

namespace sandtable {
namespace {

class Outliner {
public:
    explicit Outliner(std::string_view text)
        : m_text(text)
    {
    }

    JsonOutline takeValue()
    {
        skipFiller();
        JsonOutline outline{{}, m_at, {m_at, m_at}};
        const char first = next();
        if (first == '{' || first == '[')
            takeParts(outline, first == '{');
        else if (first == '"')
            skipString();
        else
            m_at = std::min(m_text.find_first_of(",]}/ \t\r\n", m_at + 1), m_text.size());
        outline.value.end = m_at;
        return outline;
    }

private:
    char next() const { return m_at < m_text.size() ? m_text[m_at] : ']'; }

    void skipFiller()
    {
        while ((m_at = std::min(m_text.find_first_not_of(" \t\r\n,:", m_at), m_text.size())) < m_text.size()
               && next() == '/') {
            const bool isBlock = m_text.substr(m_at).starts_with("/*");
            const std::size_t end = isBlock ? m_text.find("*/", m_at + 2) : m_text.find_first_of("\r\n", m_at);
            m_at = end == std::string_view::npos ? m_text.size() : end + (isBlock ? 2 : 1);
        }
    }

    void skipString()
    {
        for (++m_at; m_at < m_text.size() && next() != '"';)
            m_at += next() == '\\' ? 2U : 1U;
        m_at = std::min(m_at + 1, m_text.size());
    }

    void takeParts(JsonOutline& outline, bool hasKeys)
    {
        ++m_at;
        for (skipFiller(); next() != '}' && next() != ']'; skipFiller()) {
            JsonOutline part = takeValue();
            if (hasKeys) {
                const JsonOutline key = std::exchange(part, takeValue());
                part.key = stringIn(m_text, &key);
                part.start = key.start;
            }
            if (hasKeys || m_text[part.start] == '{')
                outline.parts.push_back(std::move(part));
        }
        m_at = std::min(m_at + 1, m_text.size());
    }

    std::string_view m_text;
    std::size_t m_at = 0;
};

} // namespace

const JsonOutline* JsonOutline::member(std::string_view name) const
{
    const auto found = std::ranges::find(parts, name, &JsonOutline::key);
    return found != parts.end() ? &*found : nullptr;
}

JsonOutline outlineOf(std::string_view text)
{
    return Outliner(text).takeValue();
}

std::string stringIn(std::string_view text, const JsonOutline* value)
{
    const Json parsed = value != nullptr ? Json::parse(value->value.in(text), nullptr, false) : Json();
    return parsed.is_string() ? parsed.get<std::string>() : std::string();
}

} // namespace sandtable
