#include "widgets/campaign/menu_button.h"

namespace sandtable {

QToolButton* makeMenuButton(const char* name, const QString& text, const QString& tip,
                            const std::function<void(QMenu&)>& fill)
{
    auto* button = new QToolButton;
    button->setObjectName(name);
    button->setProperty("role", "menu");
    button->setText(text);
    button->setToolTip(tip);
    button->setPopupMode(QToolButton::InstantPopup);
    auto* menu = new QMenu(button);
    button->setMenu(menu);
    QObject::connect(menu, &QMenu::aboutToShow, menu, [menu, fill] {
        menu->clear();
        fill(*menu);
    });
    return button;
}

} // namespace sandtable
