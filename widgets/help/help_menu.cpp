#include "widgets/help/help_menu.h"

#include "widgets/common/controls.h"
#include "widgets/help/command_list.h"
#include "widgets/help/help_topics.h"
#include "widgets/help/keys_window.h"
#include "widgets/help/legend_window.h"
#include "widgets/help/manual_window.h"

#include <QApplication>
#include <QKeyEvent>
#include <QMainWindow>
#include <QMessageBox>
#include <QTimer>

namespace sandtable {
namespace {

// Unlike QWidget::isAncestorOf, this goes on from a dialog to its owner.
bool descendsFrom(const QObject* object, const QObject& ancestor)
{
    while (object != nullptr && object != &ancestor)
        object = object->parent();
    return object != nullptr;
}

} // namespace

HelpMenu::HelpMenu(QMainWindow& window)
    : QMenu(tr("&Help"), &window)
    , m_window(window)
{
    setObjectName("helpMenu");
    addNewAction(
        this,
        {"manual", tr("&Manual"), tr("Open the manual at the page for what you are working in"), "book", Qt::Key_F1},
        [this] { showManualInContext(); });
    addNewAction(this, {"legend", tr("&Legend"), tr("What each mark and tint on the boards and turn cards means")},
                 [this] { showAfresh<LegendWindow>(); });
    addNewAction(this, {"keys", tr("&Keys and Mouse"), tr("Every shortcut and gesture")},
                 [this] { showAfresh<KeysWindow>(); });
    addNewAction(this,
                 {"commands", tr("Find a &Command…"), tr("Search every menu, and run what you find"), "search",
                  tr("Ctrl+Shift+P")},
                 [this] { findCommand(); });
    addSeparator();
    addNewAction(this, {"about", tr("&About Sandtable"), tr("Version and licences"), "help"}, [this] { showAbout(); });
    qApp->installEventFilter(this);
}

void HelpMenu::showManual(const QString& topic)
{
    // A modal dialog blocks every window but its own, so it gets a manual of its own, which goes when it does.
    QWidget* modal = QApplication::activeModalWidget();
    QWidget& owner = modal != nullptr ? *modal : m_window;
    auto* manual = owner.findChild<ManualWindow*>(QString(), Qt::FindDirectChildrenOnly);
    if (manual == nullptr) {
        manual = new ManualWindow(owner);
        if (const auto* dialog = qobject_cast<QDialog*>(modal))
            connect(dialog, &QDialog::finished, manual, &QWidget::hide);
    }
    manual->showTopic(topic);
}

void HelpMenu::showManualInContext()
{
    // A dialog that has only just opened may not have the focus yet.
    const QWidget* modal = QApplication::activeModalWidget();
    const QWidget* focus = modal != nullptr ? modal->focusWidget() : QApplication::focusWidget();
    QString topic = helpTopicOf(focus != nullptr ? focus : modal);
    if (topic.isEmpty())
        topic = helpTopicOf(QApplication::widgetAt(QCursor::pos()));
    showManual(topic.isEmpty() ? "window.md" : topic);
}

// The menu's shortcut does not reach a dialog, where the key arrives as any other.
bool HelpMenu::eventFilter(QObject* watched, QEvent* event)
{
    const auto* key = event->type() == QEvent::KeyPress ? static_cast<QKeyEvent*>(event) : nullptr;
    if (key == nullptr || key->key() != Qt::Key_F1 || key->modifiers() != Qt::NoModifier || !watched->isWidgetType())
        return false;
    const QWidget* top = static_cast<QWidget*>(watched)->window();
    const bool isOurs = descendsFrom(top, m_window) || (top->isModal() && top->parent() == nullptr);
    if (!isOurs || top->windowType() == Qt::Popup || qobject_cast<const ManualWindow*>(top) != nullptr)
        return false;
    showManualInContext();
    return true;
}

template <typename Window>
void HelpMenu::showAfresh()
{
    delete m_window.findChild<Window*>(QString(), Qt::FindDirectChildrenOnly);
    auto* shown = new Window(m_window, commandsIn(*m_window.menuBar()));
    shown->setAttribute(Qt::WA_DeleteOnClose);
    shown->show();
}

void HelpMenu::findCommand()
{
    std::vector<MenuCommand> commands = commandsIn(*m_window.menuBar());
    std::erase_if(commands,
                  [](const MenuCommand& one) { return one.action.isNull() || one.action->objectName() == "commands"; });
    CommandList list(m_window, std::move(commands));
    // Some commands act on whatever has the focus, so the window must have it back first.
    if (QAction* chosen = list.exec() == QDialog::Accepted ? list.chosen() : nullptr) {
        m_window.activateWindow();
        QTimer::singleShot(0, chosen, &QAction::trigger);
    }
}

void HelpMenu::showAbout()
{
    QMessageBox::about(
        &m_window, tr("About Sandtable"),
        tr("Sandtable %1\n\nAn editor and simulator for combat encounters in grid games, under the "
           "MIT licence. This program links QCustomPlot, and so as a whole is under the GPL 3.\n\nIt uses Qt (LGPL "
           "3), inkjs and Chart.js (MIT) and the Tiny5 font (SIL Open Font License 1.1).")
            .arg(SANDTABLE_VERSION));
}

} // namespace sandtable
