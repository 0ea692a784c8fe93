#include "widgets/project/thumbnails.h"

#include "widgets/board/still_board.h"
#include "widgets/look/theme.h"

#include <QPainter>
#include <QPainterPath>

namespace sandtable {
namespace {

// Drawn several times too large and then shrunk, since pixel art that is drawn small is mere noise.
QPixmap thumbnailOf(const BoardView& board, QSize size)
{
    constexpr int oversampling = 4;
    const QRectF whole = board.terrain().boundingRect();
    QRectF source(QPointF(), QSizeF(size).scaled(whole.size(), Qt::KeepAspectRatio));
    source.moveCenter(whole.center());
    QImage large(size * oversampling, QImage::Format_RGB32);
    large.fill(Qt::black);
    QPainter painter(&large);
    if (!source.isEmpty())
        board.scene()->render(&painter, large.rect(), source);
    painter.end();
    return QPixmap::fromImage(large.scaled(size, Qt::IgnoreAspectRatio, Qt::SmoothTransformation));
}

} // namespace

Thumbnails::Thumbnails(QSize size)
    : m_size(size)
{
    m_timer.setSingleShot(true);
    m_timer.setInterval(5);
    connect(&m_timer, &QTimer::timeout, this, &Thumbnails::drawNext);
}

Thumbnails::~Thumbnails() = default;

void Thumbnails::paint(QPainter& painter, QPoint corner, const QString& name,
                       const std::shared_ptr<const Encounter>& encounter, const QString& folder)
{
    Entry& entry = m_entries[name];
    const qreal ratio = painter.device()->devicePixelRatio();
    if (entry.encounter.lock() != encounter || entry.ratio != ratio) {
        entry = {encounter, folder, ratio, true, entry.picture};
        m_timer.start();
    }
    QPainterPath frame;
    frame.addRoundedRect(QRect(corner, m_size), 4, 4);
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setClipPath(frame, Qt::IntersectClip);
    painter.fillPath(frame, themeColors().frame);
    painter.drawPixmap(QRect(corner, m_size), entry.picture);
    painter.restore();
}

void Thumbnails::drawNext()
{
    const auto next = std::ranges::find_if(m_entries, [](const auto& entry) { return entry.second.isWanted; });
    if (next == m_entries.end()) {
        m_board.reset();
        return;
    }
    Entry& entry = next->second;
    entry.isWanted = false;
    if (const std::shared_ptr<const Encounter> encounter = entry.encounter.lock()) {
        if (!m_board)
            m_board = std::make_unique<StillBoard>();
        m_board->display(*encounter, entry.folder, true);
        entry.picture = thumbnailOf(*m_board, m_size * entry.ratio);
        emit drawn();
    }
    m_timer.start();
}

} // namespace sandtable
