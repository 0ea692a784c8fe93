#include "tests/widgets/support/desk.h"

#include "core/run/landmarks.h"

#include <QAbstractButton>
#include <QClipboard>
#include <QDialogButtonBox>
#include <QLabel>
#include <QLineEdit>
#include <QMessageBox>
#include <QSettings>
#include <QTabBar>
#include <QTabWidget>
#include <QToolButton>

namespace sandtable::test {

FreshProfile::FreshProfile()
{
    QCoreApplication::setOrganizationName("SandtableTests");
    QCoreApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
    QSettings::setDefaultFormat(QSettings::IniFormat);
    QSettings::setPath(QSettings::IniFormat, QSettings::UserScope, path("settings"));
}

Desk::Desk(std::shared_ptr<FreshProfile> shared)
    : profile(std::move(shared))
{
    window.files().loadFirstSample();
    window.show();
    window.activateWindow();
    if (!QTest::qWaitForWindowActive(&window))
        qFatal("The window never became active");
    settle();
}

QString Desk::write(const QString& name, const QByteArray& bytes) const
{
    QFile file(profile->path(name));
    if (!file.open(QIODevice::WriteOnly) || file.write(bytes) != bytes.size())
        qFatal("Cannot write %s", qPrintable(name));
    return file.fileName();
}

QString Desk::open(const QByteArray& encounter)
{
    QString path = write("encounter.json", encounter);
    for (const Diagnostic& diagnostic : window.files().load(path))
        if (diagnostic.severity == Severity::Error)
            qFatal("%s", toText(diagnostic).c_str());
    settle();
    return path;
}

void Desk::settle() const
{
    QCoreApplication::processEvents();
    if (!QTest::qWaitFor([this] { return !workspace.branches.isBusy(); }, 60'000))
        qFatal("The battle was never played");
    QCoreApplication::processEvents();
}

QString Desk::text(const QString& labelName) const
{
    return find<QLabel>(labelName).text();
}

QString Desk::notes(const QString& listName) const
{
    QStringList lines;
    for (const Note& note : find<NoteList>(listName).notes())
        lines << QStringList{note.title, note.aside, note.detail}.join(" | ");
    return lines.join('\n');
}

void Desk::press(const QString& actionName) const
{
    QCoreApplication::processEvents();
    for (QToolButton* button : window.findChildren<QToolButton*>()) {
        if (button->isVisible() && button->defaultAction() != nullptr
            && button->defaultAction()->objectName() == actionName) {
            QTest::mouseClick(button, Qt::LeftButton);
            return;
        }
    }
    qFatal("No visible button does \"%s\"", qPrintable(actionName));
}

void Desk::key(Qt::Key key, Qt::KeyboardModifiers modifiers) const
{
    // After a dialog closes, the offscreen platform leaves no window active, and shortcuts need one.
    if (QApplication::activeWindow() == nullptr && QApplication::activeModalWidget() == nullptr) {
        window.windowHandle()->requestActivate();
        std::ignore = QTest::qWaitForWindowActive(window.windowHandle());
    }
    QTest::keyClick(QApplication::focusWidget() != nullptr ? QApplication::focusWidget() : window.centralWidget(), key,
                    modifiers);
}

void Desk::type(const QString& text) const
{
    QTest::keyClicks(QApplication::focusWidget(), text);
}

void Desk::showTab(const QString& tabsName, const QString& title) const
{
    QTabBar* bar = find<QTabWidget>(tabsName).tabBar();
    for (int index = 0; index < bar->count(); ++index)
        if (bar->tabText(index).startsWith(title))
            QTest::mouseClick(bar, Qt::LeftButton, {}, bar->tabRect(index).center());
    QCoreApplication::processEvents();
}

void Desk::seekToFirstKnockOut()
{
    const Timeline& timeline = *workspace.playback.timeline();
    workspace.playback.seek(
        findStepAfter(timeline, 0, [&](std::size_t step) { return findInStep<KnockedOut>(timeline, step); }).value());
}

QPoint pointOn(const BoardView& view, Tile tile)
{
    return view.viewportRectOf(tile).center().toPoint();
}

void click(BoardView& view, Tile tile, Qt::KeyboardModifiers modifiers, Qt::MouseButton button)
{
    QCoreApplication::processEvents();
    hover(view, tile);
    QTest::mouseClick(view.viewport(), button, modifiers, pointOn(view, tile));
}

void hover(QWidget& widget, QPoint point, Qt::MouseButtons held)
{
    QMouseEvent move(QEvent::MouseMove, point, widget.mapToGlobal(point), Qt::NoButton, held, {});
    QCoreApplication::sendEvent(&widget, &move);
}

void hover(BoardView& view, Tile tile)
{
    hover(*view.viewport(), pointOn(view, tile));
}

void drag(BoardView& view, Tile from, Tile to, Qt::KeyboardModifiers modifiers)
{
    QCoreApplication::processEvents();
    QTest::mousePress(view.viewport(), Qt::LeftButton, modifiers, pointOn(view, from));
    hover(*view.viewport(), pointOn(view, {(from.x + to.x) / 2, (from.y + to.y) / 2}), Qt::LeftButton);
    hover(*view.viewport(), pointOn(view, to), Qt::LeftButton);
    QTest::mouseRelease(view.viewport(), Qt::LeftButton, modifiers, pointOn(view, to));
}

void clickRow(QAbstractItemView& list, int row, int column)
{
    QCoreApplication::processEvents();
    const QModelIndex index = list.model()->index(row, column);
    list.scrollTo(index);
    QTest::mouseClick(list.viewport(), Qt::LeftButton, {}, list.visualRect(index).center());
}

QImage pictureOf(BoardView& view, Tile tile)
{
    return view.viewport()->grab(view.viewportRectOf(tile).toRect()).toImage();
}

QByteArray contentsOf(const QString& path)
{
    QFile file(path);
    return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
}

Dialogs::Dialogs(std::vector<Answer> answers)
    : m_answers(std::move(answers))
{
    QObject::connect(&m_timer, &QTimer::timeout, [this] { poll(); });
    m_timer.start(10);
}

void Dialogs::poll()
{
    QWidget* dialog = QApplication::activeModalWidget();
    if (dialog == nullptr)
        return;
    if (const auto* box = qobject_cast<QMessageBox*>(dialog))
        m_said += box->text() + '\n';
    if (allAnswered())
        qFatal("A dialog opened that no test expected: %s %s", qPrintable(dialog->windowTitle()), qPrintable(m_said));
    m_answers[m_next++](*dialog);
}

Dialogs::Answer Dialogs::file(const QString& path)
{
    return [path](QWidget& dialog) {
        auto* name = dialog.findChild<QLineEdit*>("fileNameEdit");
        dialog.activateWindow();
        std::ignore = QTest::qWaitForWindowActive(&dialog);
        name->setFocus();
        QTest::keyClick(name, Qt::Key_A, Qt::ControlModifier);
        // Pasted, since the dialog would select each folder on the way as it was typed.
        QApplication::clipboard()->setText(path);
        QTest::keyClick(name, Qt::Key_V, Qt::ControlModifier);
        if (QWidget* completions = QApplication::activePopupWidget())
            completions->hide();
        QTest::mouseClick(dialog.findChild<QDialogButtonBox*>()->buttons().front(), Qt::LeftButton);
    };
}

Dialogs::Answer Dialogs::button(const QString& text)
{
    return [text](QWidget& dialog) {
        for (QAbstractButton* button : dialog.findChildren<QAbstractButton*>()) {
            if (button->text().remove('&') == text) {
                QTest::mouseClick(button, Qt::LeftButton);
                return;
            }
        }
        qFatal("The dialog has no button \"%s\"", qPrintable(text));
    };
}

} // namespace sandtable::test
