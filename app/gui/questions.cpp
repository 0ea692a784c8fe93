#include "app/gui/questions.h"

#include "widgets/common/controls.h"

namespace sandtable {
namespace {

using Kind = SaveObstacle::Kind;

QString textOf(const SaveObstacle& obstacle)
{
    const DiskCopy& disk = obstacle.disk;
    QString ofEncoding = disk.read && disk.problem
        ? tr("%1 is not UTF-8. Saving converts it, with its accented letters as they now show.").arg(disk.name())
        : QString();
    switch (obstacle.kind) {
    case Kind::Refused:
        return tr("The encounter could not be saved. Your changes are still here, and no file was changed.\n\n%1")
            .arg(toQt(toText(obstacle.refusal)));
    case Kind::Newer:
        return tr("%1 is not the version that your work began from. Saving over it would undo what was changed there.")
            .arg(disk.name());
    case Kind::Unreadable:
        return tr("Another program has changed %1, and it now has a fault. Saving over it would lose that edit.\n\n%1, "
                  "%2")
            .arg(disk.name(), disk.problemText());
    case Kind::Comments:
        return (tr("%1 has comments, and saving over it drops them.").arg(disk.name()) + "\n\n" + ofEncoding).trimmed();
    case Kind::Encoding:
        break;
    }
    return ofEncoding;
}

} // namespace

qsizetype ask(QWidget& window, QMessageBox::Icon icon, const QString& text, const QStringList& answers)
{
    QMessageBox box(icon, "Sandtable", {}, QMessageBox::NoButton, &window);
    box.setTextFormat(Qt::PlainText);
    box.setText(text);
    QList<QPushButton*> buttons;
    for (const QString& answer : answers)
        buttons << box.addButton(answer, QMessageBox::ActionRole);
    box.setDefaultButton(buttons.front());
    box.setEscapeButton(buttons.back());
    box.exec();
    const qsizetype chosen = buttons.indexOf(box.clickedButton());
    return chosen < 0 ? buttons.size() - 1 : chosen;
}

SaveAnswer askAbout(QWidget& window, const SaveObstacle& obstacle)
{
    std::vector<SaveAnswer> answers;
    QStringList captions;
    const auto offer = [&](SaveAnswer answer, const QString& caption) {
        answers.push_back(answer);
        captions << caption;
    };
    offer(SaveAnswer::SaveElsewhere,
          obstacle.part == FilePart::Rulebook ? tr("Save the Rulebook &As…") : tr("Save &As…"));
    if (obstacle.kind == Kind::Newer)
        offer(SaveAnswer::Reload, tr("&Reload"));
    if (obstacle.kind == Kind::Comments)
        offer(SaveAnswer::Overwrite, tr("&Drop the Comments"));
    else if (obstacle.kind != Kind::Refused)
        offer(SaveAnswer::Overwrite, obstacle.kind == Kind::Encoding ? tr("Con&vert") : tr("&Overwrite"));
    offer(SaveAnswer::Cancel, tr("Cancel"));
    const QMessageBox::Icon icon = obstacle.kind == Kind::Refused ? QMessageBox::Critical : QMessageBox::Warning;
    return answers[static_cast<std::size_t>(ask(window, icon, textOf(obstacle), captions))];
}

} // namespace sandtable
