#include "core/files/encounters/story_files.h"

#include "core/base/strings.h"
#include "core/files/text/text_file.h"
#include "core/model/limits.h"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

namespace sandtable {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t mostFiles = 256;

fs::path linkedPath(std::string utf8)
{
    // A story written on Windows includes `acts\one.ink`.
    std::ranges::replace(utf8, '\\', '/');
    return nativePath(utf8);
}

bool leadsOut(const fs::path& relative)
{
    return relative.empty() || relative.has_root_path() || *relative.begin() == "..";
}

std::string withPlainLineEnds(std::string_view text)
{
    std::string plain;
    for (std::size_t at = 0; at < text.size(); ++at)
        if (text[at] != '\r' || !text.substr(at).starts_with("\r\n"))
            plain += text[at] == '\r' ? '\n' : text[at];
    return plain;
}

// It may find too many, in block comments for one. A file that cannot be had matters only if the compiler asks for it.
std::vector<std::string> includedNames(std::string_view text)
{
    constexpr std::string_view keyword = "INCLUDE";
    std::vector<std::string> names;
    while (!text.empty()) {
        const std::string_view line = text.substr(0, text.find('\n'));
        text.remove_prefix(std::min(text.size(), line.size() + 1));
        const std::string_view code = trimmed(line.substr(0, std::min(line.find("//"), line.find("/*"))));
        if (code.starts_with(keyword))
            names.emplace_back(trimmed(code.substr(keyword.size())));
    }
    return names;
}

bool isLinkedOut(const fs::path& folder, const fs::path& name)
{
    const fs::path base = resolvedPath(folder);
    return leadsOut(wayTo(resolvedPath(base / name), base));
}

Result<void> checkOrdinary(const std::string& path)
{
    std::error_code error;
    return fs::is_other(fs::status(linkedPath(path), error)) ? failure("cannot be read: it is not an ordinary file")
                                                             : Result<void>();
}

} // namespace

Result<std::string> readOrdinaryFile(const std::string& path, Diagnostics* warnings)
{
    return checkOrdinary(path).and_then([&] { return readTextFile(path, limits::encounterBytes, warnings); });
}

Result<std::string> readOrdinaryBytes(const std::string& path, std::size_t mostBytes)
{
    return checkOrdinary(path).and_then([&] { return readFileBytes(path, mostBytes); });
}

std::string pathBeside(const std::string& file, const std::string& name)
{
    return utf8Of(joinedPath(linkedPath(file).parent_path(), linkedPath(name)));
}

bool staysInFolder(const std::string& name)
{
    return !leadsOut(linkedPath(name).lexically_normal());
}

Result<StorySource> readStory(const std::string& path, const TextReader& reader)
{
    const fs::path folder = linkedPath(path).parent_path();
    StorySource source{.main = utf8Of(linkedPath(path).filename()), .folder = utf8Of(folder / "")};
    const auto read = [&](const std::string& file) {
        return reader ? reader(file) : readOrdinaryFile(file, &source.warnings);
    };
    Result<std::string> first = read(utf8Of(linkedPath(path)));
    if (!first) {
        first.error().file = path;
        return tl::make_unexpected(first.error());
    }

    std::size_t bytes = first->size();
    std::vector<std::string> wanted = includedNames(source.files[source.main] = withPlainLineEnds(*first));
    while (!wanted.empty()) {
        const std::string name = std::move(wanted.back());
        wanted.pop_back();
        if (source.files.contains(name) || source.refusals.contains(name))
            continue;
        Result<std::string> text = failure("it is outside the story's own folder");
        if (source.files.size() < mostFiles && staysInFolder(name)
            && (reader || !isLinkedOut(folder, linkedPath(name))))
            text = bytes <= limits::encounterBytes ? read(utf8Of(folder / linkedPath(name))) : std::string();
        bytes += text ? text->size() : 0;
        if (source.files.size() >= mostFiles || bytes > limits::encounterBytes)
            text =
                failure(fmt::format("a story's limit is {} files and {} MB", mostFiles, limits::encounterBytes >> 20U));
        if (!text) {
            const int line = text.error().line;
            source.refusals[name] = (line > 0 ? fmt::format("line {}: ", line) : "") + text.error().message;
            continue;
        }
        const std::vector<std::string> more = includedNames(source.files[name] = withPlainLineEnds(*text));
        wanted.insert(wanted.end(), more.begin(), more.end());
    }
    return source;
}

StorySources readStories(const Encounter& encounter, const std::string& encounterPath, const TextReader& reader)
{
    StorySources sources;
    for (const UnitEntry& unit : encounter.units) {
        const auto* file = std::get_if<std::string>(writtenValue(encounter, unit, "story.file"));
        if (file != nullptr && !file->empty() && !sources.contains(*file))
            sources.emplace(*file, readStory(pathBeside(encounterPath, *file), reader));
    }
    return sources;
}

} // namespace sandtable
