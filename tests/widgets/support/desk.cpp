#include "tests/widgets/support/desk.h"

#include "core/play/landmarks.h"
#include "widgets/forms/field_form.h"
#include "widgets/models/support/bundled.h"

#include <QAbstractButton>
#include <QClipboard>
#include <QDialogButtonBox>
#include <QLabel>
#include <QLineEdit>
#include <QMenuBar>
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
    qputenv("XDG_DATA_HOME", QFile::encodeName(path("data")));
    QSettings::setDefaultFormat(QSettings::IniFormat);
    QSettings::setPath(QSettings::IniFormat, QSettings::UserScope, path("settings"));
}

Desk::Desk(std::shared_ptr<FreshProfile> shared)
    : profile(std::move(shared))
    , workspace(window.opener().openEncounter({samples().front()}).workspace())
{
    workspace.preferences.set(Setting::Sounds, false);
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
    for (const Diagnostic& diagnostic : load(path))
        if (diagnostic.severity == Severity::Error)
            qFatal("%s", toText(diagnostic).c_str());
    settle();
    return path;
}

Diagnostics Desk::load(const QString& path) const
{
    Diagnostics diagnostics;
    if (std::optional<Opening> opening = readOpening(path, diagnostics))
        openIn(tab().workspace(), std::move(*opening));
    return diagnostics;
}

void Desk::loadFirstSample() const
{
    openIn(tab().workspace(), {samples().front()});
}

void Desk::settle() const
{
    QCoreApplication::processEvents();
    if (!QTest::qWaitFor([this] { return !tab().workspace().branches.isBusy(); }, 60'000))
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

void Desk::activate() const
{
    // After a dialog or a menu closes, the offscreen platform activates no other window, and keys need one.
    const QWidget* active = QApplication::activeWindow();
    if ((active == nullptr || !active->isVisible()) && QApplication::activeModalWidget() == nullptr) {
        window.windowHandle()->requestActivate();
        std::ignore = QTest::qWaitFor([this] { return QApplication::activeWindow() == &window; });
    }
}

void Desk::key(Qt::Key key, Qt::KeyboardModifiers modifiers) const
{
    activate();
    QTest::keyClick(QApplication::focusWidget() != nullptr ? QApplication::focusWidget() : window.centralWidget(), key,
                    modifiers);
}

void Desk::type(const QString& text) const
{
    for (const QChar letter : text)
        QTest::keyClick(QApplication::focusWidget(), letter.toLatin1());
}

void Desk::showTab(const QString& tabsName, const QString& title) const
{
    QTabBar* bar = find<QTabWidget>(tabsName).tabBar();
    for (int index = 0; index < bar->count(); ++index)
        if (bar->tabText(index).startsWith(title))
            QTest::mouseClick(bar, Qt::LeftButton, {}, bar->tabRect(index).center());
    QCoreApplication::processEvents();
}

void Desk::choose(const QString& actionName) const
{
    auto& action = find<QAction>(actionName);
    QList<QAction*> entries = window.menuBar()->actions();
    for (qsizetype index = 0; index < entries.size(); ++index) {
        QMenu* menu = QMenu::menuInAction(entries[index]);
        if (menu != nullptr && menu->actions().contains(&action)) {
            clickEntry(*menu, action.text());
            return;
        }
        if (menu != nullptr)
            entries += menu->actions();
    }
    qFatal("No menu has \"%s\"", qPrintable(actionName));
}

FieldRow& Desk::row(const QString& formName, const QString& key) const
{
    if (auto* form = qobject_cast<FieldForm*>(&find<QWidget>(formName)))
        form->prepare();
    return *find<QWidget>(formName).findChild<FieldRow*>(key);
}

FieldRow& Desk::revealed(const QString& formName, const QString& key) const
{
    if (auto* form = qobject_cast<FieldForm*>(&find<QWidget>(formName)))
        form->focusField(key.toStdString());
    return row(formName, key);
}

void Desk::fillIn(const QString& formName, const QString& key, const QString& text) const
{
    QCoreApplication::processEvents();
    QTest::mouseClick(&revealed(formName, key).input(), Qt::LeftButton);
    row(formName, key).input().setFocus();
    this->key(Qt::Key_A, Qt::ControlModifier);
    type(text);
}

UnitSpec Desk::spec(const std::string& id) const
{
    return tab().workspace().document.units()[findUnit(encounter(), id).value()];
}

void Desk::awaitMyTurn() const
{
    const auto isReady = [this] {
        const Playback& playback = tab().workspace().playback;
        return playback.isAtEnd() && (tab().workspace().hand.actor() || playback.battle()->isOver());
    };
    if (!QTest::qWaitFor(isReady, 60'000))
        qFatal("No turn came for a person");
}

void Desk::seekToFirstKnockOut()
{
    workspace.playback.seek(nextKnockOutStep(*workspace.playback.timeline(), 0).value());
}

void clickEntry(QMenu& menu, const QString& text)
{
    menu.popup({0, 0});
    for (QAction* entry : menu.actions()) {
        if (entry->text() == text && entry->isEnabled()) {
            QTest::mouseClick(&menu, Qt::LeftButton, {}, menu.actionGeometry(entry).center());
            return;
        }
    }
    qFatal("The menu offers no \"%s\"", qPrintable(text));
}

QMenu& menuAt(QWidget& widget, QPoint point)
{
    while (QWidget* open = QApplication::activePopupWidget())
        open->close();
    QCoreApplication::processEvents();
    // Only a click that comes through the window asks for a menu.
    QTest::mouseClick(widget.window()->windowHandle(), Qt::RightButton, {}, widget.mapTo(widget.window(), point));
    auto* menu = qobject_cast<QMenu*>(QApplication::activePopupWidget());
    if (menu == nullptr)
        qFatal("A right-click on \"%s\" opens no menu", qPrintable(widget.parent()->objectName()));
    return *menu;
}

QPoint pointOn(const BoardView& view, Tile tile)
{
    return view.viewportRectOf(tile).center().toPoint();
}

void click(BoardView& view, Tile tile, Qt::KeyboardModifiers modifiers, Qt::MouseButton button)
{
    QCoreApplication::processEvents();
    view.setFocus();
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
    view.setFocus();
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
        // A file that is selected in the list would win over the name.
        dialog.findChild<QAbstractItemView*>("listView")->clearSelection();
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
