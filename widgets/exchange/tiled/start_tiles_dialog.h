#pragma once

#include "core/editing/start_tiles.h"

#include <QDialog>

namespace sandtable {

class ValueBox;

/// Chooses a unit type for each free start tile.
class StartTilesDialog : public QDialog {
    Q_OBJECT

public:
    /// Users' own sprites are looked for in the folder.
    StartTilesDialog(const Encounter& encounter, const QString& folder, QWidget* parent);

    /// Adds the units, and any stock types that they need.
    void fill(Encounter& encounter) const;

private:
    std::vector<StartTile> m_tiles;
    std::vector<ValueBox*> m_types;
};

} // namespace sandtable
