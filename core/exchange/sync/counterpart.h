#pragma once

#include "core/base/diagnostic.h"
#include "core/exchange/sync/difference.h"
#include "core/exchange/sync/splice.h"
#include "core/model/encounter.h"

#include <algorithm>
#include <memory>

namespace sandtable {

/// The two, once some differences are settled. Nothing has been written.
struct Settlement {
    Encounter encounter;
    /// Of the linked file.
    std::string bytes;
    std::vector<ChangedLine> lines = {};
};

/// A linked file, read and compared with an encounter as that then was.
class Counterpart {
public:
    virtual ~Counterpart() = default;

    const std::string& path() const { return m_path; }
    /// As they were read.
    const std::string& bytes() const { return m_bytes; }
    /// Each with the treatment Leave.
    const Differences& differences() const { return m_differences; }
    /// What is neither a difference nor an error.
    const std::vector<std::string>& notes() const { return m_notes; }
    /// What an import would warn of, if the file has news.
    const std::vector<std::string>& warnings() const { return m_warnings; }
    bool hasNews() const
    {
        return std::ranges::any_of(m_differences,
                                   [](const Difference& one) { return one.changedIn != ChangedIn::Here; });
    }

    /// Takes those differences, with the treatments that they have been given. What is left stays a difference.
    virtual Result<Settlement> settle(const Differences& judged) const = 0;

protected:
    std::string m_path;
    std::string m_bytes;
    Differences m_differences;
    std::vector<std::string> m_notes;
    std::vector<std::string> m_warnings;
};

using CounterpartPtr = std::unique_ptr<const Counterpart>;

} // namespace sandtable
