#include "app/gui/panes.h"

#include "app/gui/bottom_tabs.h"
#include "widgets/battle/battle_pane.h"
#include "widgets/editor/edit_pane.h"
#include "widgets/editor/map_view.h"
#include "widgets/lab/balance_pane.h"
#include "widgets/look/theme.h"

#include <QApplication>
#include <QDockWidget>
#include <QMainWindow>
#include <QMenu>
#include <QSettings>

namespace sandtable {
namespace {

constexpr int percentForTables = 32;
constexpr int narrowestReasons = 180;

QString layoutSetting(Mode mode)
{
    return QString("window/layout/") + modeNames[indexOf(mode)];
}

QWidget* makeSlot()
{
    auto* slot = new QWidget;
    makeColumn(slot, noGaps);
    return slot;
}

void putIn(QWidget& slot, QWidget* content)
{
    if (content->parentWidget() != &slot)
        slot.layout()->addWidget(content);
    content->show();
}

} // namespace

Panes::Panes(QMainWindow& tab, const Contents& contents)
    : QObject(&tab)
    , m_tab(tab)
    , m_contents(contents)
    , m_edit(addDock("editDock", tr("Edit"), contents.editCurtain))
    , m_decision(addDock("decisionDock", tr("AI Decision"), contents.decision))
    , m_sight(addDock("sightDock", tr("Line of Sight"), contents.sight))
    , m_bottom(addDock("bottomDock", tr("Tables"), contents.bottom))
    , m_editTitle(m_edit->titleBarWidget())
    , m_noTitle(new QWidget(m_edit))
{
    tab.setCentralWidget(makeSlot());
    for (QWidget* reasons : {contents.decision, contents.sight})
        reasons->setMinimumWidth(narrowestReasons);
    tab.setCorner(Qt::BottomRightCorner, Qt::RightDockWidgetArea);
    // Without a middle to take it from, a dock that was hidden comes back at its least height.
    connect(
        m_bottom, &QDockWidget::visibilityChanged, this,
        [this](bool isVisible) {
            if (isVisible && m_mode == Mode::Design)
                raiseBottom(percentForTables);
        },
        Qt::QueuedConnection);
    bottomToggle()->setIcon(themedIcon("tables"));
    bottomToggle()->setIconVisibleInMenu(false);
    bottomToggle()->setToolTip(tr("Show or hide the tables of units, matchups and formulas"));
    // Its tabs say what it holds, so a slim grip serves as its title.
    auto* grip = static_cast<QLabel*>(m_bottom->titleBarWidget());
    grip->setText(" ");
    grip->setContentsMargins({});
    grip->setStyleSheet("font-size: 3px");
    tab.centralWidget()->layout()->addWidget(contents.battle);
}

QDockWidget* Panes::addDock(const char* name, const QString& title, QWidget* content)
{
    auto* dock = new QDockWidget(title, &m_tab);
    dock->setObjectName(name);
    dock->setWidget(content);
    QLabel* heading = makeLabel(title, "section");
    heading->setContentsMargins(8, 5, 8, 3);
    heading->setCursor(Qt::OpenHandCursor);
    heading->setToolTip(tr("Drag to move this pane; double-click to float it"));
    dock->setTitleBarWidget(heading);
    dock->toggleViewAction()->setStatusTip(tr("Show or hide this pane"));
    m_tab.addDockWidget(Qt::LeftDockWidgetArea, dock);
    m_docks << dock;
    return dock;
}

QList<QAction*> Panes::makeActions()
{
    auto* panes = new QMenu(tr("&Panes"), &m_tab);
    for (const QDockWidget* dock : m_docks)
        panes->addAction(dock->toggleViewAction());
    return {panes->menuAction(),
            makeAction(this,
                       {"resetLayout", tr("&Reset the Layout"), tr("Put this mode's panes in their usual places")},
                       [this] {
                           leaveMaximised();
                           arrange(m_mode.value());
                       }),
            makeAction(this,
                       {"maximisePane", tr("&Maximise the Pane"), tr("Fill the tab with the pane in use, or go back"),
                        "maximise", Qt::Key_F11},
                       [this] { toggleMaximised(); })};
}

QAction* Panes::bottomToggle() const
{
    return m_bottom->toggleViewAction();
}

void Panes::turnTo(Mode mode)
{
    const bool listsProblems = m_contents.bottom->takeWishForProblems();
    m_mode = mode;
    placeContents(mode);
    if (!m_tab.restoreState(QSettings().value(layoutSetting(mode)).toByteArray()))
        arrange(mode);
    if (mode == Mode::Design) {
        m_edit->setFloating(false);
        m_edit->show();
    }
    m_edit->toggleViewAction()->setEnabled(mode != Mode::Design);
    if (listsProblems)
        m_contents.bottom->showPage(BottomTabs::Page::Problems);
    // Hiding a dock hands the focus to the tool bar, whose seed box would then swallow the single keys.
    if (mode == Mode::Design)
        m_contents.edit->findChild<MapView*>()->setFocus();
    else
        m_contents.battle->setFocus();
}

void Panes::leave()
{
    if (!m_mode)
        return;
    leaveMaximised();
    setBoardEnlarged(false);
    QSettings().setValue(layoutSetting(std::exchange(m_mode, {}).value()), m_tab.saveState());
    for (QDockWidget* dock : m_docks)
        if (dock->isFloating())
            dock->hide();
}

void Panes::placeContents(Mode mode)
{
    QWidget& middle = *m_tab.centralWidget();
    if (mode == Mode::Test) {
        m_contents.edit->setPreview(nullptr);
        putIn(middle, m_contents.battle);
    } else if (!m_contents.edit->isAncestorOf(m_contents.battle)) {
        m_contents.edit->setPreview(m_contents.battle);
    }
    m_contents.battle->setCompact(mode != Mode::Test);
    m_contents.edit->setMapShown(mode != Mode::Balance);
    // The editor's dock takes the middle's room. Moving the editor there would restyle every row of its forms.
    middle.setVisible(mode != Mode::Design);
    m_edit->setTitleBarWidget(mode == Mode::Design ? m_noTitle : m_editTitle);
    m_edit->titleBarWidget()->show();
    m_contents.bottom->turnTo(mode);
    if (mode == Mode::Balance)
        putIn(middle, &m_contents.bottom->balance());
}

void Panes::arrange(Mode mode)
{
    constexpr int narrowestToTuneBeside = 1000;
    for (QDockWidget* dock : m_docks) {
        dock->setFloating(false);
        m_tab.removeDockWidget(dock);
    }
    m_tab.setCorner(Qt::BottomLeftCorner, mode == Mode::Design ? Qt::BottomDockWidgetArea : Qt::LeftDockWidgetArea);
    m_tab.addDockWidget(Qt::LeftDockWidgetArea, m_edit);
    m_tab.addDockWidget(Qt::RightDockWidgetArea, m_decision);
    m_tab.addDockWidget(Qt::RightDockWidgetArea, m_sight);
    m_tab.addDockWidget(Qt::BottomDockWidgetArea, m_bottom);
    const auto across = [this](int percent) { return m_tab.width() * percent / 100; };
    const auto down = [this](int percent) { return m_tab.height() * percent / 100; };
    // A dock takes its size only while it shows.
    std::ranges::for_each(m_docks, &QWidget::show);
    m_tab.resizeDocks({m_edit, m_decision},
                      {std::clamp(across(26), mode == Mode::Balance ? 330 : 280, 420), std::min(across(23), 400)},
                      Qt::Horizontal);
    m_tab.resizeDocks({m_decision, m_sight, m_bottom},
                      {down(52), down(36), down(mode == Mode::Test ? 24 : percentForTables)}, Qt::Vertical);
    if (mode == Mode::Test)
        return;
    m_tab.layout()->activate();
    for (QDockWidget* dock : m_docks)
        dock->setVisible(dock == m_edit && (mode == Mode::Design || m_tab.width() >= narrowestToTuneBeside));
}

void Panes::setBoardEnlarged(bool isEnlarged)
{
    constexpr int percentForBoard = 45;
    if (m_mode != Mode::Balance || isEnlarged == m_widthBeforeBoard.has_value())
        return;
    leaveMaximised();
    const int width = m_widthBeforeBoard.value_or(std::max(m_edit->width(), m_tab.width() * percentForBoard / 100));
    m_widthBeforeBoard = isEnlarged ? std::optional(m_edit->isHidden() ? 0 : m_edit->width()) : std::nullopt;
    m_contents.edit->setPreviewAlone(isEnlarged);
    m_edit->setTitleBarWidget(isEnlarged ? m_noTitle : m_editTitle);
    m_edit->titleBarWidget()->show();
    m_edit->setVisible(width > 0);
    if (width > 0)
        m_tab.resizeDocks({m_edit}, {width}, Qt::Horizontal);
    m_tab.layout()->activate();
}

void Panes::showEditor()
{
    setBoardEnlarged(false);
    m_edit->show();
}

void Panes::raiseBottom(int percent)
{
    if (const int wanted = m_tab.height() * percent / 100; m_bottom->height() < wanted)
        m_tab.resizeDocks({m_bottom}, {wanted}, Qt::Vertical);
}

void Panes::toggleMaximised()
{
    if (!m_beforeMaximising.isEmpty()) {
        leaveMaximised();
        return;
    }
    m_beforeMaximising = m_tab.saveState();
    const QWidget* focus = QApplication::focusWidget();
    bool isADock = false;
    for (QDockWidget* dock : m_docks) {
        const bool inUse = dock->isAncestorOf(focus);
        isADock = isADock || inUse;
        dock->setVisible(inUse);
    }
    m_edit->setVisible(m_edit->isVisible() || (!isADock && m_mode == Mode::Design));
    m_tab.centralWidget()->setVisible(!isADock && m_mode != Mode::Design);
}

void Panes::leaveMaximised()
{
    if (m_beforeMaximising.isEmpty())
        return;
    m_tab.centralWidget()->setVisible(m_mode != Mode::Design);
    m_tab.restoreState(std::exchange(m_beforeMaximising, {}));
}

} // namespace sandtable
