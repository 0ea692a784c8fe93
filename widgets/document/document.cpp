#include "widgets/document/document.h"

#include "core/content/field_path.h"
#include "core/content/validation.h"
#include "core/io/encounter_file.h"
#include "widgets/look/controls.h"

#include <QFileInfo>

namespace sandtable {

void Document::reset(Encounter encounter, const QString& path)
{
    m_encounter = std::move(encounter);
    m_path = path;
    m_scenario.reset();
    m_sprites.setFolder(path.isEmpty() ? QString() : QFileInfo(path).absolutePath());
    resolveUnits();
    emit opened();
    emit changed();
    check();
}

QString Document::title() const
{
    if (const std::string name = resolve(m_encounter).name; !name.empty())
        return toQt(name).simplified();
    return m_path.isEmpty() ? tr("Untitled") : QFileInfo(m_path).completeBaseName();
}

void Document::resolveUnits()
{
    m_units.clear();
    for (const UnitEntry& unit : m_encounter.units)
        m_units.push_back(resolve(m_encounter, unit));
}

void Document::check()
{
    m_problems = unknownKeyWarnings(m_encounter);
    m_scenario = checkEncounter(m_encounter, m_problems);
    for (std::size_t index = 0; index < m_units.size(); ++index) {
        const std::string& sprite = m_units[index].sprite;
        if (sprite.empty() || m_sprites.has(sprite))
            continue;
        const QString message = tr("\"%1\" is neither a built-in sprite nor a PNG file of up to 2048 x 2048 that can "
                                   "be read, so another is shown");
        m_problems.push_back(
            warningAt(pathTo(Owner::ofUnit(index), "sprite"), message.arg(toQt(sprite)).toStdString()));
    }
    emit checked();
}

} // namespace sandtable
