#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <tuple>
#include <variant>
#include <vector>

// Structs and enums that can be written, read and listed without any other code naming their parts.

/// Ends a struct: its members, in the order in which they are written out. Leaving one out stops the build.
#define SANDTABLE_MEMBERS(Kind, ...)                                                                                   \
    static constexpr std::string_view memberList = #__VA_ARGS__;                                                       \
    auto members()                                                                                                     \
    {                                                                                                                  \
        return std::tie(__VA_ARGS__);                                                                                  \
    }                                                                                                                  \
    auto members() const                                                                                               \
    {                                                                                                                  \
        return std::tie(__VA_ARGS__);                                                                                  \
    }                                                                                                                  \
    void listsEveryMember() const                                                                                      \
    {                                                                                                                  \
        static_assert(std::is_empty_v<Kind> == memberList.empty());                                                    \
        __VA_OPT__([[maybe_unused]] const auto& [__VA_ARGS__] = *this;)                                                \
    }                                                                                                                  \
    bool operator==(const Kind&) const = default;

/// An enum whose enumerators are written out as their own names, with a small first letter.
#define SANDTABLE_ENUM(Kind, ...)                                                                                      \
    enum class Kind : std::uint8_t { __VA_ARGS__ };                                                                    \
    constexpr std::string_view enumeratorList(Kind)                                                                    \
    {                                                                                                                  \
        return #__VA_ARGS__;                                                                                           \
    }

namespace sandtable {

template <typename Kind>
concept Described = requires { Kind::memberList; };
template <typename Kind>
concept NamedEnum = requires(Kind kind) { enumeratorList(kind); };

/// "lastSeen" and "at" for "LastSeen, at".
std::vector<std::string> namesInList(std::string_view list);

template <NamedEnum Kind>
const std::vector<std::string>& enumeratorNames()
{
    static const std::vector<std::string> names = namesInList(enumeratorList(Kind{}));
    return names;
}

template <NamedEnum Kind>
const std::string& nameOf(Kind value)
{
    return enumeratorNames<Kind>()[static_cast<std::size_t>(value)];
}

/// Calls `visit(name, member)`. A member that is itself described gives its own members in its place.
template <Described Kind, typename Visit>
void forEachMember(Kind& record, Visit&& visit)
{
    static const std::vector<std::string> names = namesInList(Kind::memberList);
    auto name = names.begin();
    const auto show = [&]<typename Member>(Member& member) {
        if constexpr (Described<Member>)
            forEachMember(member, visit);
        else
            visit(*name, member);
        ++name;
    };
    std::apply([&](auto&... member) { (show(member), ...); }, record.members());
}

/// One of each alternative, with its default values.
template <typename... Kind>
constexpr auto oneOfEach(const std::variant<Kind...>& /*any*/)
{
    return std::array{std::variant<Kind...>(Kind{})...};
}

template <typename... Kind>
const auto& infoOf(const std::variant<Kind...>& held)
{
    return *std::array{&Kind::info...}[held.index()];
}

} // namespace sandtable
