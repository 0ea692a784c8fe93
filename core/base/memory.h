#pragma once

#include "core/base/digest.h"

#include <tsl/robin_map.h>

#include <utility>

namespace sandtable {

/// The tables take the low bits of a hash, and a product has its best in the high ones.
struct WordHash {
    std::size_t operator()(std::uint64_t word) const noexcept
    {
        return static_cast<std::size_t>((word ^ word >> 32U) * 0x9E37'79B9'7F4A'7C15U >> 32U);
    }
    std::size_t operator()(const Digest& key) const noexcept
    {
        return (*this)(key.head * 0xBF58'476D'1CE4'E5B9U + key.tail);
    }
};

/// Results that would come out the same again, so that forgetting one costs only time. A value is valid until the next
/// is kept.
template <typename Value>
class Memory {
public:
    explicit Memory(std::size_t most)
        : m_most(most)
    {
    }

    const Value* find(const Digest& key)
    {
        const auto found = m_entries.find(key);
        if (found == m_entries.end())
            return nullptr;
        found.value().wasFound = true;
        return &found->second.value;
    }

    [[gnu::noinline]] const Value& keep(const Digest& key, Value value)
    {
        if (m_entries.size() >= m_most)
            makeRoom();
        return m_entries.insert_or_assign(key, Entry(std::move(value))).first->second.value;
    }

    template <typename Make>
    const Value& recall(const Digest& key, Make make)
    {
        if (const Value* known = find(key)) [[likely]]
            return *known;
        return keep(key, make());
    }

    void clear() { m_entries.clear(); }

private:
    struct Entry {
        explicit Entry(Value made)
            : value(std::move(made))
        {
        }

        Value value;
        bool wasFound = false;
    };

    // Those go that have not been wanted since room was last made. If that frees too little, a second pass takes all.
    void makeRoom()
    {
        while (m_entries.size() > m_most * 3 / 4)
            for (auto entry = m_entries.begin(); entry != m_entries.end();)
                entry = std::exchange(entry.value().wasFound, false) ? std::next(entry) : m_entries.erase(entry);
    }

    std::size_t m_most;
    tsl::robin_map<Digest, Entry, WordHash> m_entries;
};

} // namespace sandtable
