#include "core/exchange/sheets/archive.h"

#include "core/base/strings.h"

#include <fmt/format.h>
#include <zip.h>

#include <algorithm>

namespace sandtable {
namespace {

tl::unexpected<Diagnostic> damaged(const std::string& part, std::string_view cause)
{
    return tl::make_unexpected(errorAt(excerpt(part), "the workbook is damaged: " + asciiLower(cause)));
}

struct PrefixRemover : pugi::xml_tree_walker {
    bool for_each(pugi::xml_node& node) override
    {
        const auto shorten = [](auto named) {
            const std::string_view name = named.name();
            // LibreOffice adds attributes of its own under the standard's names.
            if (const std::size_t colon = name.find(':');
                colon != std::string_view::npos && !name.starts_with("calcext:"))
                named.set_name(std::string(name.substr(colon + 1)).c_str());
        };
        shorten(node);
        std::ranges::for_each(node.attributes(), shorten);
        return true;
    }
};

} // namespace

bool isArchive(std::string_view bytes)
{
    return bytes.starts_with("PK\x03\x04");
}

Result<Archive> Archive::open(std::string_view bytes)
{
    zip_error_t error;
    zip_error_init(&error);
    zip_source_t* source = zip_source_buffer_create(bytes.data(), bytes.size(), 0, &error);
    zip_t* opened = source != nullptr ? zip_open_from_source(source, ZIP_RDONLY, &error) : nullptr;
    const std::string cause = zip_error_code_zip(&error) == ZIP_ER_NOZIP ? "it is cut off" : zip_error_strerror(&error);
    zip_error_fini(&error);
    if (opened == nullptr) {
        zip_source_free(source);
        return damaged({}, cause);
    }
    Archive archive;
    archive.m_zip.reset(opened, zip_discard);
    return archive;
}

bool Archive::has(const std::string& part) const
{
    return zip_name_locate(m_zip.get(), part.c_str(), ZIP_FL_NOCASE) >= 0;
}

Result<std::string> Archive::inflate(const std::string& part)
{
    zip_stat_t stated{};
    if (zip_stat(m_zip.get(), part.c_str(), ZIP_FL_NOCASE, &stated) != 0)
        return damaged(part, "this part is missing");
    if (stated.size > mostInflatedBytes - m_inflated)
        return tl::make_unexpected(
            errorAt(excerpt(part),
                    fmt::format("the workbook unpacks to more than the limit of {} MB", mostInflatedBytes >> 20U)));
    m_inflated += stated.size;
    const std::unique_ptr<zip_file_t, int (*)(zip_file_t*)> file(zip_fopen_index(m_zip.get(), stated.index, 0),
                                                                 zip_fclose);
    if (!file)
        return damaged(part, zip_strerror(m_zip.get()));
    // One byte more finds a part that lies about its size, and makes the library check its sum.
    std::string bytes(stated.size + 1, '\0');
    const zip_int64_t size = zip_fread(file.get(), bytes.data(), bytes.size());
    char beyond = 0;
    if (size < 0 || std::cmp_not_equal(size, stated.size) || zip_fread(file.get(), &beyond, 1) != 0)
        return damaged(part, "this part is not as the archive describes it");
    bytes.pop_back();
    return bytes;
}

Result<void> Archive::read(const std::string& part, pugi::xml_document& document)
{
    return inflate(part).and_then([&](const std::string& bytes) -> Result<void> {
        const pugi::xml_parse_result parsed =
            document.load_buffer(bytes.data(), bytes.size(), pugi::parse_default | pugi::parse_ws_pcdata);
        if (!parsed)
            return damaged(part, parsed.description());
        PrefixRemover remover;
        document.traverse(remover);
        return {};
    });
}

} // namespace sandtable
