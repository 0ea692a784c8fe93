#include "core/files/text/json.h"

#include "core/base/strings.h"
#include "core/files/text/text_file.h"

#include <fmt/format.h>

#include <set>
#include <vector>

namespace sandtable {
namespace {

// The library's message without its own codes and position.
std::string plainReason(std::string_view message)
{
    const std::size_t dash = message.find(" - ");
    message.remove_prefix(dash != std::string_view::npos ? dash + 3 : message.find("] ") + 2);
    const std::size_t lastRead = message.find("; last read:");
    const std::size_t expected = message.rfind("; expected");
    if (lastRead == std::string_view::npos)
        return message.size() > 120 ? excerpt(message) : std::string(message);
    const bool expects = expected != std::string_view::npos && expected > lastRead;
    return fmt::format("{}{}", message.substr(0, lastRead), expects ? excerpt(message.substr(expected)) : "");
}

std::string syntaxAdvice(std::string_view text, std::size_t offset)
{
    const std::string_view rest = text.substr(std::min(offset, text.size()));
    if (rest.empty())
        return ". The file ends too soon";
    if ((rest[0] == ']' || rest[0] == '}') && trimmed(text.substr(0, offset)).ends_with(','))
        return ". Remove the comma before it";
    if (rest.starts_with("\u201C") || rest.starts_with("\u201D") || rest[0] == '\'')
        return ". JSON needs straight double quotes";
    return fmt::format(", at {}",
                       inQuotes(trimmed(rest.substr(0, std::min<std::size_t>(20, rest.find_first_of("\r\n"))))));
}

// A first pass that builds nothing, so that it is safe on any input.
class StructureCheck final : public nlohmann::json_sax<Json> {
public:
    StructureCheck(std::string_view text, std::size_t deepest)
        : m_text(text)
        , m_deepest(deepest)
    {
    }

    const Diagnostic& error() const { return m_error; }

    bool null() override { return countValue(); }
    bool boolean(bool /*value*/) override { return countValue(); }
    bool number_integer(number_integer_t /*value*/) override { return countValue(); }
    bool number_unsigned(number_unsigned_t /*value*/) override { return countValue(); }
    bool number_float(number_float_t /*value*/, const string_t& /*text*/) override { return countValue(); }
    bool string(string_t& /*value*/) override { return countValue(); }
    bool binary(binary_t& /*value*/) override { return countValue(); }
    bool start_object(std::size_t /*size*/) override { return enter(); }
    bool start_array(std::size_t /*size*/) override { return enter(); }
    bool end_object() override { return leave(); }
    bool end_array() override { return leave(); }

    bool key(string_t& name) override
    {
        Level& level = m_levels.back();
        level.key = name;
        if (level.keys.insert(name).second)
            return true;
        m_error = errorAt(path(), "found this key twice in one object; allowed: each key once");
        return false;
    }

    bool parse_error(std::size_t position, const std::string& /*token*/, const Json::exception& cause) override
    {
        const std::size_t offset = std::max<std::size_t>(position, 1) - 1;
        m_error =
            errorInText(m_text, offset,
                        fmt::format("not valid JSON: {}{}", plainReason(cause.what()), syntaxAdvice(m_text, offset)));
        return false;
    }

private:
    struct Level {
        std::set<std::string> keys;
        std::string key;
        std::size_t values = 0;
    };

    bool countValue()
    {
        if (!m_levels.empty())
            ++m_levels.back().values;
        return true;
    }

    bool enter()
    {
        countValue();
        if (m_levels.size() == m_deepest) {
            m_error = errorAt(excerpt(path()), fmt::format("nesting is deeper than the limit of {} levels", m_deepest));
            return false;
        }
        m_levels.emplace_back();
        return true;
    }

    bool leave()
    {
        m_levels.pop_back();
        return true;
    }

    std::string path() const
    {
        std::string path;
        for (const Level& level : m_levels)
            path += level.keys.empty() ? fmt::format("[{}]", level.values - 1)
                                       : (path.empty() ? "" : ".") + excerpt(level.key);
        return path;
    }

    std::string_view m_text;
    std::size_t m_deepest;
    std::vector<Level> m_levels;
    Diagnostic m_error;
};

} // namespace

Result<Json> parseJson(std::string_view text, std::size_t deepest)
{
    if (trimmed(text).empty())
        return tl::make_unexpected(errorInText(text, 0, "the file is empty; allowed: a JSON object"));
    StructureCheck check(text, deepest);
    if (!Json::sax_parse(text, &check, Json::input_format_t::json, true, true))
        return tl::make_unexpected(check.error());
    return Json::parse(text, nullptr, true, true);
}

std::string foundText(const Json& value)
{
    return value.is_string() ? inQuotes(value.get_ref<const std::string&>()) : excerpt(dumped(value));
}

const Json* memberOf(const Json& object, std::string_view key)
{
    const auto member = object.find(key);
    return member == object.end() ? nullptr : &*member;
}

std::optional<std::int64_t> wholeOf(const Json& value)
{
    return value.is_number() ? asWhole(value.get<double>()) : std::nullopt;
}

std::optional<Tile> tileOf(const Json& value)
{
    if (!value.is_array() || value.size() != 2)
        return std::nullopt;
    const auto x = wholeOf(value[0]);
    const auto y = wholeOf(value[1]);
    if (!x || !y || !std::in_range<int>(*x) || !std::in_range<int>(*y))
        return std::nullopt;
    return Tile{static_cast<int>(*x), static_cast<int>(*y)};
}

OutJson numberJson(double number)
{
    const std::optional<std::int64_t> whole = asWhole(number);
    return whole ? OutJson(*whole) : OutJson(number);
}

Result<void> checkFormat(const Json& root, std::string_view format, int newestVersion)
{
    const auto refuse = [](const std::string& key, const Json* found, const std::string& allowed) {
        return tl::make_unexpected(
            errorAt(key, foundButAllowed(found != nullptr ? foundText(*found) : "nothing", allowed)));
    };
    if (!root.is_object())
        return refuse({}, &root, fmt::format("an object with \"format\": \"{}\"", format));
    if (const Json* named = memberOf(root, "format"); named == nullptr || *named != format)
        return refuse("format", named, inQuotes(format));
    const Json* version = memberOf(root, "version");
    const std::int64_t number = version != nullptr ? wholeOf(*version).value_or(0) : 0;
    if (number < 1)
        return refuse("version", version,
                      newestVersion == 1 ? "the number 1" : fmt::format("a number from 1 to {}", newestVersion));
    if (number > newestVersion)
        return tl::make_unexpected(
            errorAt("version",
                    fmt::format("found version {}, from a newer Sandtable; this one reads up to version {}", number,
                                newestVersion)));
    return {};
}

bool hasFormat(std::string_view text, std::string_view format, std::size_t deepest)
{
    if (text.find(format) == std::string_view::npos)
        return false;
    const Result<Json> root = parseJson(text, deepest);
    const Json* named = root ? memberOf(*root, "format") : nullptr;
    return named != nullptr && *named == format;
}

} // namespace sandtable
