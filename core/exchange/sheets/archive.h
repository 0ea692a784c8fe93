#pragma once

#include "core/base/diagnostic.h"

#include <pugixml.hpp>

#include <memory>
#include <string_view>

struct zip;

// Private to the readers of workbooks, which are zip archives of XML.
namespace sandtable {

/// Of all that is inflated from one archive.
inline constexpr std::size_t mostInflatedBytes = std::size_t{64} << 20U;

bool isArchive(std::string_view bytes);

class Archive {
public:
    /// The bytes must outlive it.
    static Result<Archive> open(std::string_view bytes);

    bool has(const std::string& part) const;
    /// Elements and attributes lose their prefixes, since each program chooses its own.
    Result<void> read(const std::string& part, pugi::xml_document& document);

private:
    Result<std::string> inflate(const std::string& part);

    std::shared_ptr<zip> m_zip;
    std::size_t m_inflated = 0;
};

} // namespace sandtable
