#include "widgets/models/document/disk_copy.h"

#include "core/files/campaigns/campaign_file.h"
#include "core/files/encounters/encounter_file.h"
#include "core/files/encounters/rulebook_file.h"
#include "widgets/art/conversions.h"

#include <QDir>

namespace sandtable {

QString pathOf(const Document& document, FilePart part)
{
    if (part == FilePart::Encounter)
        return document.path();
    if (document.encounter().rulebook && !document.origins().rulebook)
        return {};
    const QString path = toQt(rulebookPathOf(document.encounter(), document.path().toStdString()));
    return QDir::isAbsolutePath(path) ? path : QString();
}

std::optional<std::string> contentsOf(const Encounter& encounter, FilePart part)
{
    if (part == FilePart::Encounter)
        return writeEncounter(encounter);
    return encounter.rulebook ? std::optional(writeRulebook(*encounter.rulebook)) : std::nullopt;
}

std::optional<std::string> originOf(const Document& document, FilePart part)
{
    return part == FilePart::Encounter ? document.origins().encounter : document.origins().rulebook;
}

bool isEdited(const Document& document, FilePart part)
{
    return contentsOf(document.encounter(), part) != originOf(document, part);
}

QString DiskCopy::name() const
{
    return QFileInfo(path).fileName();
}

QString DiskCopy::problemText() const
{
    return placeAndCause(problem.value());
}

QString unusedPathFrom(const QString& stem)
{
    QString path = stem + ".json";
    for (int number = 2; QFileInfo::exists(path) || QFileInfo(path).fileName() == toQt(campaignFileName); ++number)
        path = stem + QString("-%1.json").arg(number);
    return path;
}

DiskCopy diskCopyOf(const QString& path, FilePart part)
{
    DiskCopy copy{path, QFileInfo::exists(path)};
    Diagnostics doubts;
    Result<std::string> text = readOrdinaryFile(path.toStdString(), &doubts);
    if (!text) {
        copy.problem = text.error();
        return copy;
    }
    copy.text = std::move(*text);
    Diagnostics found;
    if (part == FilePart::Encounter)
        copy.read = readEncounter(copy.text, found);
    else if (std::optional<Rulebook> rulebook = readRulebook(copy.text, found))
        copy.read.emplace().rulebook = std::move(rulebook);
    if (copy.read)
        copy.contents = contentsOf(*copy.read, part);
    else
        copy.problem = *std::ranges::find(found, Severity::Error, &Diagnostic::severity);
    if (copy.read && !doubts.empty())
        copy.problem = doubts.front();
    return copy;
}

} // namespace sandtable
