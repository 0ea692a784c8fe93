#include "widgets/models/document/autosave.h"

#include "core/files/encounters/encounter_file.h"
#include "widgets/art/conversions.h"

#include <QFile>

namespace sandtable {
namespace {

constexpr auto encounterCopySuffix = ".json";
// Release 0.1 kept only the path.
constexpr auto pathSuffix = ".origin";

QJsonObject originsJson(const Document& document)
{
    const Origins& origins = document.origins();
    return {{"path", document.path()},
            {"encounter", toQt(origins.encounter)},
            {"rulebook", origins.rulebook ? QJsonValue(toQt(*origins.rulebook)) : QJsonValue()}};
}

Autosave::Leftover leftoverOf(const QString& file, Encounter encounter)
{
    const QJsonObject json = AutosaveCopy::originsOf(file);
    const QString path = json.isEmpty() ? toQt(AutosaveCopy::textOf(file + pathSuffix)) : json["path"].toString();
    const bool hasRulebookFile =
        json.isEmpty() ? originsOf(encounter, path).rulebook.has_value() : json["rulebook"].isString();
    return {file,
            std::move(encounter),
            path,
            {json["encounter"].toString().toStdString(),
             hasRulebookFile ? std::optional(json["rulebook"].toString().toStdString()) : std::nullopt}};
}

} // namespace

Autosave::Autosave(Document& document, std::function<Encounter()> contents)
    : m_document(document)
    , m_contents(std::move(contents))
    , m_copy(encounterCopySuffix, [this] { write(); })
{
    const auto schedule = [this] { m_copy.schedule(); };
    connect(&document, &Document::changed, this, schedule);
    connect(&document, &Document::rulebookAdopted, this, schedule);
    connect(&document, &Document::pathChanged, this, schedule);
    connect(&document.history(), &QUndoStack::cleanChanged, this,
            [this](bool isClean) { isClean ? discard() : m_copy.schedule(); });
}

std::vector<Autosave::Leftover> Autosave::leftovers()
{
    std::vector<Leftover> found;
    for (const QString& file : AutosaveCopy::abandoned(encounterCopySuffix)) {
        Diagnostics unused;
        if (std::optional<Encounter> encounter = readEncounter(AutosaveCopy::textOf(file), unused))
            found.push_back(leftoverOf(file, std::move(*encounter)));
    }
    return found;
}

void Autosave::remove(const QString& file)
{
    AutosaveCopy::remove(file);
    QFile::remove(file + pathSuffix);
}

void Autosave::recover(const Leftover& leftover)
{
    m_document.reset(leftover.encounter, leftover.path, {}, leftover.origins);
    m_document.history().resetClean();
    if (write())
        remove(leftover.file);
}

void Autosave::discard()
{
    m_copy.discard();
}

bool Autosave::write()
{
    if (!m_document.isModified())
        return false;
    const Result<void> saved =
        m_copy.write(writeEncounter(m_contents(), RulebookText::Embedded), originsJson(m_document));
    if (saved)
        emit written();
    else
        emit failed(tr("Autosave failed: %1").arg(toQt(toText(saved.error()))));
    return saved.has_value();
}

} // namespace sandtable
