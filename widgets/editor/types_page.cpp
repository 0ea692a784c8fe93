#include "widgets/editor/types_page.h"

#include "widgets/editor/type_palette.h"

namespace sandtable {

TypesPage::TypesPage(TypePalette* palette, QWidget* form)
    : QSplitter(Qt::Vertical)
    , m_palette(palette)
{
    addWidget(palette);
    addWidget(form);
    setChildrenCollapsible(false);
    setStretchFactor(1, 1);
    connect(palette, &TypePalette::refilled, this, &TypesPage::shareRoom);
    connect(this, &QSplitter::splitterMoved, this, [this] { m_isDividedByHand = true; });
}

void TypesPage::resizeEvent(QResizeEvent* event)
{
    QSplitter::resizeEvent(event);
    shareRoom();
}

void TypesPage::showEvent(QShowEvent* event)
{
    QSplitter::showEvent(event);
    shareRoom();
}

void TypesPage::shareRoom()
{
    if (m_isDividedByHand || !isVisible())
        return;
    const int forPalette = std::min(m_palette->wantedHeight(), height() * 55 / 100);
    setSizes({forPalette, height() - handleWidth() - forPalette});
}

} // namespace sandtable
