#pragma once

#include <QSplitter>

namespace sandtable {

class TypePalette;

/// The palette over the form of its chosen type. Until the divide is dragged, the palette has what it needs, up to a
/// share of the page.
class TypesPage : public QSplitter {
    Q_OBJECT

public:
    TypesPage(TypePalette* palette, QWidget* form);

protected:
    void resizeEvent(QResizeEvent* event) override;
    void showEvent(QShowEvent* event) override;

private:
    void shareRoom();

    TypePalette* m_palette;
    bool m_isDividedByHand = false;
};

} // namespace sandtable
