#pragma once

#include "core/files/text/json.h"

#include <exception>

namespace sandtable {

/// A value in another program's JSON, which knows its path and is checked as it is read. A fault ends the reading from
/// any depth, and `readingJson` makes an error of it.
class JsonPlace {
public:
    struct Refusal : std::exception {
        explicit Refusal(Diagnostic cause)
            : diagnostic(std::move(cause))
        {
        }

        Diagnostic diagnostic;
    };

    explicit JsonPlace(const Json& value, std::string path = {});

    const Json& json() const { return *m_value; }
    /// False for null, and for a member that is not there.
    bool exists() const { return !m_value->is_null(); }
    JsonPlace operator[](std::string_view key) const;
    /// None if it does not exist.
    std::vector<JsonPlace> items() const;

    /// With no `absent`, each is required. Text is cut to 4,000 bytes.
    std::string text(std::optional<std::string_view> absent = {}) const;
    double number(std::optional<double> absent = {}) const;
    int whole(int least, int most, std::optional<int> absent = {}) const;
    bool flag(bool absent) const;

    [[noreturn]] void refuse(std::string message) const;
    [[noreturn]] void refuseValue(std::string_view allowed) const;

private:
    const Json* m_value;
    std::string m_path;
};

template <typename Read>
auto readingJson(Read read) -> Result<decltype(read())>
{
    try {
        return read();
    } catch (const JsonPlace::Refusal& refusal) {
        return tl::make_unexpected(refusal.diagnostic);
    }
}

/// The value or, for `readingJson` to catch, the error.
template <typename T>
T orRefusal(Result<T> result)
{
    if (!result)
        throw JsonPlace::Refusal(result.error());
    return std::move(*result);
}

} // namespace sandtable
