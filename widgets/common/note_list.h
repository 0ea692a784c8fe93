#pragma once

#include "core/grid/tile.h"
#include "widgets/look/theme.h"

#include <QListView>

#include <optional>
#include <vector>

namespace sandtable {

/// One row of a NoteList. All its text is plain.
struct Note {
    QIcon icon = {};
    QString title = {};
    /// At the right of the title.
    QString aside = {};
    /// Wraps below the title.
    QString detail = {};
    QColor ThemeColors::* titleColor = &ThemeColors::text;
    QColor ThemeColors::* asideColor = &ThemeColors::muted;
    bool isStrong = false;
    /// What to highlight on the board while the row is hovered.
    std::optional<Tile> tile = {};
    /// Null for the usual one.
    QColor ThemeColors::* detailColor = nullptr;
    /// How many rows it lies within.
    int depth = 0;
};

/// A list of titled rows whose text wraps, so that nothing is clipped or scrolls sideways.
class NoteList : public QListView {
    Q_OBJECT

public:
    NoteList(const char* name, const QString& accessibleName);

    const std::vector<Note>& notes() const;
    void setNotes(std::vector<Note> notes);

signals:
    /// Empty when the pointer is on no row that has a tile.
    void tileHovered(std::optional<sandtable::Tile> tile);
    /// By a click or Enter.
    void chosen(std::size_t row);

protected:
    void mouseMoveEvent(QMouseEvent* event) override;
    void leaveEvent(QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    class Model;
    class Delegate;

    Model* m_model;
};

} // namespace sandtable
