#include "core/files/text/file_writing.h"

#include "core/files/text/text_file.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>

#include <cerrno>
#include <deque>
#include <fstream>
#include <random>
#include <thread>

#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

namespace sandtable {
namespace {

namespace fs = std::filesystem;

// Of a file that somebody may write, but we cannot. On Windows a spreadsheet locks the file that it shows.
#ifdef _WIN32
constexpr const char* whyShut = "another program has it open, or it is read-only";
// A virus scanner or a sync client holds a file for a moment after it is written.
constexpr int mostRenames = 10;
#else
constexpr const char* whyShut = "it is read-only";
constexpr int mostRenames = 1;
#endif

tl::unexpected<Diagnostic> cannotWrite(const std::string& path, const std::string& cause)
{
    return failureIn(path, "cannot be written: " + cause);
}

// Of a file, or of the names in a folder.
bool flushToDisk(const fs::path& path)
{
#ifdef _WIN32
    const int handle = _wopen(path.c_str(), _O_RDWR);
    const bool isFlushed = handle >= 0 && _commit(handle) == 0;
#else
    const int handle = open(path.c_str(), O_RDONLY | O_CLOEXEC);
    // Some file systems have nothing to flush.
    const bool isFlushed = handle >= 0 && (fsync(handle) == 0 || errno == EINVAL);
#endif
    if (handle >= 0)
        close(handle);
    return isFlushed;
}

// So that a file which a team shares through its group stays theirs. Only root may keep another user as the owner.
void copyAccess(const fs::path& from, const fs::path& to)
{
    std::error_code error;
    const fs::file_status status = fs::status(from, error);
    if (!fs::exists(status))
        return;
#ifndef _WIN32
    if (struct stat old{}; stat(from.c_str(), &old) == 0 && chown(to.c_str(), old.st_uid, old.st_gid) != 0)
        std::ignore = chown(to.c_str(), static_cast<uid_t>(-1), old.st_gid);
#endif
    fs::permissions(to, status.permissions(), error);
}

bool writeBytes(const fs::path& path, std::string_view bytes)
{
    errno = 0;
    std::ofstream file(path, std::ios::binary);
    file << bytes;
    file.close();
    return !file.fail();
}

std::error_code renameOver(const fs::path& from, const fs::path& to)
{
    std::error_code error;
    fs::rename(from, to, error);
    for (int left = mostRenames - 1; error && left > 0; --left) {
        std::this_thread::sleep_for(std::chrono::milliseconds(50));
        fs::rename(from, to, error);
    }
    return error;
}

// A file's new bytes, waiting beside it under another name. Whatever is left of them goes with this.
class Replacement {
public:
    explicit Replacement(std::string name)
        : m_name(std::move(name))
    {
        std::error_code error;
        m_status = fs::status(nativePath(m_name), error);
        m_path = isDevice() ? nativePath(m_name) : resolvedPath(nativePath(m_name));
        const std::string stem = fmt::format(".sandtable-{:08x}", std::random_device()());
        m_new = m_path.parent_path() / (stem + ".new");
        m_old = m_path.parent_path() / (stem + ".old");
    }
    Replacement(const Replacement&) = delete;
    Replacement& operator=(const Replacement&) = delete;
    ~Replacement()
    {
        std::error_code absent;
        fs::remove(m_new, absent);
        fs::remove(m_old, absent);
    }

    Result<void> prepare(std::string_view bytes) const
    {
        if (isDevice())
            return {};
        if (std::error_code error;
            !fs::is_directory(m_path.parent_path(), error) && error != std::errc::permission_denied)
            return cannotWrite(m_name, "its folder does not exist");
        if (fs::is_directory(m_status))
            return cannotWrite(m_name, "it is a folder, not a file");
        if (isReadOnly())
            return cannotWrite(m_name, "it is read-only");
        if (fs::exists(m_status) && !std::ofstream(m_path, std::ios::app))
            return cannotWrite(m_name, whyShut);
        if (!writeBytes(m_new, bytes) || !flushToDisk(m_new))
            return cannotWrite(m_name, errno == EACCES ? "you may not write in its folder" : lastSystemError());
        copyAccess(m_path, m_new);
        return {};
    }

    /// Makes `takeBack` possible.
    Result<void> keepOld() const
    {
        std::error_code error;
        if (fs::is_regular_file(m_status))
            fs::copy_file(m_path, m_old, error);
        return error ? cannotWrite(m_name, error.message()) : Result<void>();
    }

    Result<void> putInPlace(std::string_view bytes) const
    {
        if (isDevice())
            return writeBytes(m_path, bytes) ? Result<void>() : cannotWrite(m_name, lastSystemError());
        if (const std::error_code error = renameOver(m_new, m_path))
            return cannotWrite(m_name, error.message());
        // Not every system can flush a folder, and the file is in place either way.
        flushToDisk(m_path.parent_path());
        return {};
    }

    void takeBack() const
    {
        std::error_code error;
        if (fs::is_regular_file(m_status))
            error = renameOver(m_old, m_path);
        else if (!isDevice())
            fs::remove(m_path, error);
    }

private:
    // Or a pipe. It must be written to, not replaced.
    bool isDevice() const { return fs::is_other(m_status); }

    // A rename asks only for the folder's permission, and root needs none at all.
    bool isReadOnly() const
    {
        constexpr fs::perms writing = fs::perms::owner_write | fs::perms::group_write | fs::perms::others_write;
        return fs::exists(m_status) && (m_status.permissions() & writing) == fs::perms::none;
    }

    std::string m_name;
    fs::file_status m_status;
    /// With links followed, so that a link stays one.
    fs::path m_path;
    fs::path m_new;
    fs::path m_old;
};

} // namespace

Result<void> checkWritable(const std::string& path)
{
    return Replacement(path).prepare({});
}

Result<void> writeFiles(std::span<const FileContents> files)
{
    std::deque<Replacement> replacements;
    for (const FileContents& file : files) {
        const Replacement& next = replacements.emplace_back(file.path);
        if (Result<void> ready = next.prepare(file.bytes); !ready)
            return ready;
        if (Result<void> kept = &file != &files.back() ? next.keepOld() : Result<void>(); !kept)
            return kept;
    }
    for (std::size_t index = 0; index < files.size(); ++index) {
        if (Result<void> placed = replacements[index].putInPlace(files[index].bytes); !placed) {
            while (index-- > 0)
                replacements[index].takeBack();
            return placed;
        }
    }
    return {};
}

Result<void> writeTextFile(const std::string& path, std::string_view text)
{
    const FileContents file{path, std::string(text)};
    return writeFiles({&file, 1});
}

} // namespace sandtable
