#pragma once

#include "core/model/encounter.h"

#include <QPixmap>
#include <QTimer>

#include <memory>

namespace sandtable {

class StillBoard;

/// Small pictures of encounters, drawn one at a time between the window's other work, and only when asked for.
class Thumbnails : public QObject {
    Q_OBJECT

public:
    /// In logical pixels.
    explicit Thumbnails(QSize size);
    ~Thumbnails() override;
    Q_DISABLE_COPY_MOVE(Thumbnails)

    /// Until it is ready, paints the one before it under that name, or an empty frame. The encounter's own pictures
    /// are looked for in the folder.
    void paint(QPainter& painter, QPoint corner, const QString& name, const std::shared_ptr<const Encounter>& encounter,
               const QString& folder);
    void clear() { m_entries.clear(); }

signals:
    void drawn();

private:
    struct Entry {
        std::weak_ptr<const Encounter> encounter;
        QString folder;
        qreal ratio = 1;
        bool isWanted = false;
        QPixmap picture;
    };

    void drawNext();

    QSize m_size;
    std::map<QString, Entry> m_entries;
    std::unique_ptr<StillBoard> m_board;
    QTimer m_timer;
};

} // namespace sandtable
