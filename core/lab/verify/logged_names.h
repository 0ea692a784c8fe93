#pragma once

#include "core/base/diagnostic.h"
#include "core/base/lists.h"
#include "core/base/spelling.h"
#include "core/base/strings.h"

#include <fmt/format.h>

namespace sandtable {

/// In any letter case, if none has exactly that name. `lack` begins the error.
template <typename Id>
Result<Id> calledAmong(const std::vector<std::pair<std::string, Id>>& known, const std::string& name,
                       std::string_view lack)
{
    for (const bool isExact : {true, false})
        for (const auto& [own, id] : known)
            if (isExact ? own == name : caseFolded(own) == caseFolded(name))
                return id;
    return failure(fmt::format("{} {}{}", lack, inQuotes(name),
                               suggestion(name, collected(known, &std::pair<std::string, Id>::first))));
}

} // namespace sandtable
