#include "core/files/text/paths.h"

#include <algorithm>

#ifdef _WIN32
#include <io.h>
#endif

namespace sandtable {
namespace {

namespace fs = std::filesystem;

constexpr bool isWindows = fs::path::preferred_separator == '\\';

/// As in `//server/share`, or empty.
std::string shareOf(const fs::path& path)
{
    const std::string text = isWindows ? utf8Of(path) : std::string();
    if (!text.starts_with("//"))
        return {};
    const std::size_t afterServer = text.find('/', 2);
    return afterServer == std::string::npos ? text : text.substr(0, text.find('/', afterServer + 1));
}

} // namespace

fs::path nativePath(const std::string& utf8)
{
    return std::u8string(utf8.begin(), utf8.end());
}

std::string utf8Of(const fs::path& path)
{
    std::u8string text = isWindows ? path.u8string() : path.generic_u8string();
    if (isWindows)
        std::ranges::replace(text, u8'\\', u8'/');
    return {text.begin(), text.end()};
}

fs::path joinedPath(const fs::path& folder, const fs::path& name)
{
    return shareOf(name).empty() ? folder / name : name;
}

std::string tidiedPath(const std::string& utf8)
{
    const std::string share = shareOf(nativePath(utf8));
    return share + utf8Of(nativePath(utf8.substr(share.size())).lexically_normal());
}

fs::path resolvedPath(const fs::path& path)
{
    std::error_code error;
    const fs::path here = path.is_absolute() ? fs::path() : fs::current_path(error);
    const fs::path whole = path.empty() ? here : joinedPath(here, path);
    if (!shareOf(whole).empty())
        return nativePath(tidiedPath(utf8Of(whole)));
    const fs::path found = fs::weakly_canonical(whole, error);
    return error ? path : found;
}

std::string spelledAsOnDisk(const std::string& utf8)
{
#ifdef _WIN32
    const fs::path path = nativePath(utf8);
    const std::string share = shareOf(path);
    fs::path spelled = share.empty() ? path.root_path() : nativePath(share);
    for (const fs::path& name : nativePath(utf8.substr(share.size())).relative_path()) {
        spelled /= name;
        _wfinddata64_t found{};
        if (const intptr_t search = name == "." || name == ".." ? -1 : _wfindfirst64(spelled.c_str(), &found);
            search != -1) {
            _findclose(search);
            spelled.replace_filename(found.name);
        }
    }
    return utf8Of(spelled);
#else
    return utf8;
#endif
}

fs::path wayTo(const fs::path& target, const fs::path& folder)
{
    return shareOf(target) == shareOf(folder) ? target.lexically_relative(folder) : fs::path();
}

} // namespace sandtable
