#pragma once

#include "widgets/project/project_rows.h"
#include "widgets/project/thumbnails.h"

#include <QAbstractItemView>
#include <QStyledItemDelegate>

namespace sandtable {

/// Draws the rows of a project's list.
class ProjectRowPainter : public QStyledItemDelegate {
public:
    ProjectRowPainter(const ProjectRows& rows, QAbstractItemView& view);

    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override;
    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override;
    void forgetPictures() { m_thumbnails.clear(); }

private:
    void paintFile(QPainter& painter, QRect room, const ProjectFile& file) const;

    const ProjectRows& m_rows;
    /// Painting is what asks for them.
    mutable Thumbnails m_thumbnails;
};

} // namespace sandtable
