#pragma once

#include "core/exchange/tiled/mapping.h"

#include <QDir>
#include <QGridLayout>
#include <QScrollArea>

namespace sandtable {

class ValueBox;

/// A row for each layer, class of tile and class of object in a map, with what it becomes.
class MappingForm : public QScrollArea {
    Q_OBJECT

public:
    /// `folder` is the map's, and `base` has the terrain on offer. What the mapping says of parts that the map lacks is
    /// dropped.
    MappingForm(const tiled::Map& map, const QDir& folder, const tiled::Mapping& mapping, const Encounter& base,
                Entries types);

    const tiled::Mapping& mapping() const { return m_mapping; }

signals:
    void changed();

private:
    void addLayers(const tiled::Map& map);
    void addTileClasses(const tiled::Counts& classes);
    void addNumberedTiles(const tiled::Map& map, const QDir& folder);
    void addObjectClass(const std::string& name, int count);
    void addHeading(const QString& text);
    /// Null once the form is as long as anybody would read.
    ValueBox* addRow(const QString& kind, const std::string& name, const QString& caption, int count, int span);
    void bindTerrain(ValueBox& box, tiled::Choices& choices, const std::string& name);

    tiled::Mapping m_mapping;
    Entries m_types;
    std::vector<std::string> m_terrains;
    std::vector<std::string> m_sides;
    QGridLayout* m_grid = new QGridLayout;
    int m_rowsInSection = 0;
};

} // namespace sandtable
