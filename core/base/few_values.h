#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

namespace sandtable {

/// Remembers values by a number below 65,535 for the length of one loop, with nothing to allocate or to hash.
template <typename Value>
class FewValues {
public:
    template <typename Make>
    Value recall(std::size_t key, Make make)
    {
        const std::size_t place = key % count;
        if (m_keys[place] != key + 1) {
            m_values[place] = make();
            m_keys[place] = static_cast<std::uint16_t>(key + 1);
        }
        return m_values[place];
    }

private:
    static constexpr std::size_t count = 16;

    /// One more than each, and 0 for none.
    std::array<std::uint16_t, count> m_keys{};
    std::array<Value, count> m_values{};
};

} // namespace sandtable
