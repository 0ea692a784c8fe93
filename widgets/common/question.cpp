#include "widgets/common/question.h"

#include <QPushButton>

namespace sandtable {

qsizetype ask(QWidget& window, QMessageBox::Icon icon, const QString& text, const QStringList& answers, qsizetype usual)
{
    QMessageBox box(icon, "Sandtable", {}, QMessageBox::NoButton, &window);
    box.setTextFormat(Qt::PlainText);
    box.setText(text);
    QList<QPushButton*> buttons;
    for (const QString& answer : answers)
        buttons << box.addButton(answer, QMessageBox::ActionRole);
    box.setDefaultButton(buttons[usual]);
    box.setEscapeButton(buttons.back());
    box.exec();
    const qsizetype chosen = buttons.indexOf(box.clickedButton());
    return chosen < 0 ? buttons.size() - 1 : chosen;
}

} // namespace sandtable
