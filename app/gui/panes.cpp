#include "app/gui/panes.h"

#include "widgets/common/controls.h"

#include <QApplication>
#include <QDockWidget>
#include <QMainWindow>
#include <QMenu>
#include <QSettings>

#include <array>

namespace sandtable {
namespace {

// Percentages of the window; 0 hides a dock.
struct Shares {
    int edit;
    int right;
    int bottom;
};

// In the order of the Layout enumerators.
constexpr std::array<Shares, 4> layouts{{{26, 23, 21}, {60, 0, 20}, {0, 27, 26}, {30, 0, 42}}};

} // namespace

Panes::Panes(QMainWindow& window, const Contents& contents)
    : QObject(&window)
    , m_window(window)
    , m_edit(addDock("editDock", tr("Edit"), contents.edit))
    , m_decision(addDock("decisionDock", tr("AI Decision"), contents.decision))
    , m_sight(addDock("sightDock", tr("Line of Sight"), contents.sight))
    , m_bottom(addDock("bottomDock", tr("Log and Figures"), contents.bottom))
{
    window.setCorner(Qt::BottomLeftCorner, Qt::LeftDockWidgetArea);
    window.setCorner(Qt::BottomRightCorner, Qt::RightDockWidgetArea);
    // Its tabs say what it holds, so a slim grip serves as its title.
    auto* grip = static_cast<QLabel*>(m_bottom->titleBarWidget());
    grip->setText(" ");
    grip->setContentsMargins({});
    grip->setStyleSheet("font-size: 3px");
    arrange(Layout::Standard);
}

QDockWidget* Panes::addDock(const char* name, const QString& title, QWidget* content)
{
    auto* dock = new QDockWidget(title, &m_window);
    dock->setObjectName(name);
    dock->setWidget(content);
    QLabel* heading = makeLabel(title, "section");
    heading->setContentsMargins(8, 5, 8, 3);
    heading->setCursor(Qt::OpenHandCursor);
    heading->setToolTip(tr("Drag to move this pane; double-click to float it"));
    dock->setTitleBarWidget(heading);
    dock->toggleViewAction()->setStatusTip(tr("Show or hide this pane"));
    m_docks << dock;
    return dock;
}

void Panes::fillMenu(QMenu& menu)
{
    const auto addLayout = [&](Layout layout, const ActionSpec& spec) {
        addNewAction(&menu, spec, [this, layout] { arrange(layout); });
    };
    addLayout(Layout::Standard,
              {"standardLayout", tr("&Reset the Layout"), tr("Show every pane in its usual place"), {}, tr("Ctrl+1")});
    addLayout(Layout::Designing,
              {"designLayout", tr("Layout for &Designing"), tr("A large map to edit"), {}, tr("Ctrl+2")});
    addLayout(Layout::Testing,
              {"testLayout", tr("Layout for &Testing"), tr("The battle, its reasons and its log"), {}, tr("Ctrl+3")});
    addLayout(Layout::Tuning, {"tuneLayout", tr("Layout for T&uning"), tr("Forms and figures"), {}, tr("Ctrl+4")});
    addNewAction(&menu,
                 {"maximisePane", tr("&Maximise the Pane"), tr("Fill the window with the pane in use, or go back"),
                  "maximise", Qt::Key_F11},
                 [this] { toggleMaximised(); });
    QMenu* panes = menu.addMenu(tr("&Panes"));
    for (const QDockWidget* dock : m_docks)
        panes->addAction(dock->toggleViewAction());
}

void Panes::arrange(Layout layout)
{
    leaveMaximised();
    QWidget* focus = m_window.focusWidget();
    const Shares& shares = layouts[static_cast<std::size_t>(layout)];
    for (QDockWidget* dock : m_docks) {
        dock->setFloating(false);
        m_window.removeDockWidget(dock);
    }
    m_window.addDockWidget(Qt::LeftDockWidgetArea, m_edit);
    m_window.addDockWidget(Qt::RightDockWidgetArea, m_decision);
    m_window.addDockWidget(Qt::RightDockWidgetArea, m_sight);
    m_window.addDockWidget(Qt::BottomDockWidgetArea, m_bottom);
    m_edit->setVisible(shares.edit > 0);
    m_decision->setVisible(shares.right > 0);
    m_sight->setVisible(shares.right > 0);
    m_bottom->show();

    const QSize size = m_window.size();
    m_window.resizeDocks(
        {m_edit, m_decision},
        {size.width() * std::max(shares.edit, 20) / 100, size.width() * std::max(shares.right, 20) / 100},
        Qt::Horizontal);
    m_window.resizeDocks({m_decision, m_sight, m_bottom},
                         {size.height() * 52 / 100, size.height() * 36 / 100, size.height() * shares.bottom / 100},
                         Qt::Vertical);
    // Hiding a dock hands the focus to the tool bar, whose seed box would then swallow the single keys.
    (focus != nullptr && focus->isVisible() ? focus : m_window.centralWidget())->setFocus();
    emit arranged(layout);
}

void Panes::raiseBottom(int percent)
{
    if (const int wanted = m_window.height() * percent / 100; m_bottom->height() < wanted)
        m_window.resizeDocks({m_bottom}, {wanted}, Qt::Vertical);
}

bool Panes::restore()
{
    const QSettings settings;
    return m_window.restoreGeometry(settings.value("window/geometry").toByteArray())
        && m_window.restoreState(settings.value("window/panes").toByteArray());
}

void Panes::remember()
{
    QSettings settings;
    settings.setValue("window/geometry", m_window.saveGeometry());
    settings.setValue("window/panes", m_beforeMaximising.isEmpty() ? m_window.saveState() : m_beforeMaximising);
}

void Panes::toggleMaximised()
{
    if (!m_beforeMaximising.isEmpty()) {
        leaveMaximised();
        return;
    }
    m_beforeMaximising = m_window.saveState();
    const QWidget* focus = QApplication::focusWidget();
    bool isADock = false;
    for (QDockWidget* dock : m_docks) {
        const bool inUse = dock->isAncestorOf(focus);
        isADock = isADock || inUse;
        dock->setVisible(inUse);
    }
    m_window.centralWidget()->setVisible(!isADock);
}

void Panes::leaveMaximised()
{
    if (m_beforeMaximising.isEmpty())
        return;
    m_window.centralWidget()->show();
    m_window.restoreState(std::exchange(m_beforeMaximising, {}));
}

} // namespace sandtable
