#pragma once

#include "core/content/scenario.h"
#include "widgets/look/art.h"

#include <QObject>

namespace sandtable {

/// The open encounter, with all that follows from it alone: its units as resolved, its problems and its scenario.
class Document : public QObject {
    Q_OBJECT

public:
    /// Replaces everything. The path is empty for an encounter that has no file.
    void reset(Encounter encounter, const QString& path);

    const Encounter& encounter() const { return m_encounter; }
    const QString& path() const { return m_path; }
    QString title() const;

    /// In list order.
    std::span<const UnitSpec> units() const { return m_units; }
    SpriteStore& sprites() { return m_sprites; }

    /// Null while the encounter has errors.
    const ScenarioPtr& scenario() const { return m_scenario; }
    const Diagnostics& problems() const { return m_problems; }

signals:
    /// Another encounter has been opened. `changed` and `checked` follow.
    void opened();
    void changed();
    /// The scenario and the problems are up to date again.
    void checked();

private:
    void resolveUnits();
    void check();

    Encounter m_encounter;
    QString m_path;
    std::vector<UnitSpec> m_units;
    SpriteStore m_sprites;
    ScenarioPtr m_scenario;
    Diagnostics m_problems;
};

} // namespace sandtable
