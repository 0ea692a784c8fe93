#include "widgets/lab/settings_shelf.h"

#include <QEvent>

namespace sandtable {

SettingsShelf::SettingsShelf(QWidget* settings)
{
    setObjectName("settingsShelf");
    setFocusPolicy(Qt::NoFocus);
    setWidgetResizable(true);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Maximum);
    // A fixed height would be that of its labels wrapped at some other width.
    settings->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    setWidget(settings);
}

QSize SettingsShelf::sizeHint() const
{
    const QWidget& settings = *widget();
    const int height =
        settings.hasHeightForWidth() ? settings.heightForWidth(settings.width()) : settings.sizeHint().height();
    return {0, std::max(height, settings.minimumSizeHint().height())};
}

bool SettingsShelf::eventFilter(QObject* watched, QEvent* event)
{
    if (watched == widget() && (event->type() == QEvent::LayoutRequest || event->type() == QEvent::Resize))
        updateGeometry();
    return QScrollArea::eventFilter(watched, event);
}

} // namespace sandtable
