#pragma once

#include "widgets/models/document/document.h"

// A document's two files, and how each stands with the disk.
namespace sandtable {

enum class FilePart : std::uint8_t { Encounter, Rulebook };
inline constexpr std::array fileParts{FilePart::Encounter, FilePart::Rulebook};

/// Empty while that part has no file.
QString pathOf(const Document& document, FilePart part);
/// As Sandtable would write it; none for a rulebook that the encounter lacks.
std::optional<std::string> contentsOf(const Encounter& encounter, FilePart part);
std::optional<std::string> originOf(const Document& document, FilePart part);
bool isEdited(const Document& document, FilePart part);

/// What one of the files holds now.
struct DiskCopy {
    QString path;
    bool exists = false;
    std::string text = {};
    /// None if it cannot be read. A rulebook is held as that of an otherwise empty encounter.
    std::optional<Encounter> read = {};
    /// What `contentsOf` gives for that.
    std::optional<std::string> contents = {};
    /// Why it cannot be read or, if it can, the doubt about its encoding.
    std::optional<Diagnostic> problem = {};

    QString name() const;
    /// The problem's place and cause, without the file.
    QString problemText() const;
    /// Whether it has that origin, however it is laid out.
    bool holds(const std::optional<std::string>& origin) const
    {
        return read && (contents == origin || text == origin);
    }
};

/// The path with `.json` added, and a number before that if the file exists or would be taken for a project's own.
QString unusedPathFrom(const QString& stem);

DiskCopy diskCopyOf(const QString& path, FilePart part);

} // namespace sandtable
