#pragma once

#include "core/rules/world.h"
#include "widgets/art/art.h"

#include <QWidget>

namespace sandtable {

/// What one unit has left to pay with, each beside its gauge as the board draws it. Hidden if it has none.
class ResourceList : public QWidget {
public:
    ResourceList();

    void display(const World& world, UnitId unit);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    int columnWidth() const;

    QStringList m_lines;
    std::vector<Gauge> m_gauges;
};

} // namespace sandtable
