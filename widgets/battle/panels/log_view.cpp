#include "widgets/battle/panels/log_view.h"

#include "core/wording/bookmark_text.h"
#include "widgets/battle/panels/log_search.h"
#include "widgets/battle/panels/script_saving.h"

#include <QDockWidget>
#include <QInputDialog>
#include <QLineEdit>
#include <QMenu>
#include <QTabWidget>

namespace sandtable {

LogView::LogView(Workspace& workspace)
    : m_workspace(workspace)
    , m_table(new LogTable(workspace))
    , m_search(new LogSearch(workspace, *m_table))
{
    setObjectName("logView");
    setFocusProxy(m_table);
    QAction* search = addNewAction(this,
                                   {"searchLog", tr("Search the Lo&g"),
                                    tr("Narrow the log by words, units and kinds of event"), "search", Qt::Key_F3},
                                   [this] {
                                       bringForward();
                                       m_search->open();
                                   });
    addBookmarkActions();
    m_saveScript = addNewAction(this,
                                {"saveTestScript", tr("Save as a Test Scr&ipt…"),
                                 tr("Save this branch's orders and its ending, for sandtable-cli to check")},
                                [this] { saveTestScript(m_workspace, *this); });

    // The buttons stand beside the lines, which need the height more than the width.
    QBoxLayout* buttons = makeColumn(nullptr, noGaps);
    for (QAction* action : {search, m_bookmark, m_note}) {
        QToolButton* button = makeButton(action);
        button->setIconSize({14, 14});
        button->setMinimumHeight(14);
        buttons->addWidget(button);
    }
    buttons->addStretch();
    makeRow(this, noGaps, {{makeColumn(nullptr, noGaps, {m_search, {m_table, 1}}), 1}, buttons});

    m_table->setContextMenuPolicy(Qt::CustomContextMenu);
    connect(m_table, &QWidget::customContextMenuRequested, this, &LogView::openMenuAt);
    connect(m_table, &QTableView::doubleClicked, m_note, &QAction::trigger);
    connect(&workspace.playback, &Playback::moved, this, &LogView::refreshActions);
    connect(&workspace.branches, &Branches::bookmarksChanged, this, &LogView::refreshActions);
    refreshActions();
}

void LogView::bringForward()
{
    if (!isVisible())
        m_workspace.preferences.setMode(Mode::Test);
    for (QWidget* holder = parentWidget(); holder != nullptr && !isVisible(); holder = holder->parentWidget()) {
        if (auto* tabs = qobject_cast<QTabWidget*>(holder))
            tabs->setCurrentWidget(this);
        if (qobject_cast<QDockWidget*>(holder) != nullptr)
            holder->show();
    }
}

void LogView::addBookmarkActions()
{
    m_bookmark =
        addNewAction(this,
                     {"bookmark", tr("Book&mark This Step"),
                      tr("Bookmark the step that is shown, or take its bookmark off"), "bookmark", tr("Shift+B")},
                     [this] {
                         const std::size_t step = m_workspace.playback.step();
                         const bool isMarked = m_workspace.branches.current().bookmarks.contains(step);
                         m_workspace.branches.setBookmark(step, isMarked ? std::nullopt : std::optional(std::string()));
                         refreshActions();
                     });
    m_bookmark->setCheckable(true);
    m_note = addNewAction(
        this, {"note", tr("Write a Not&e…"), tr("Bookmark the step that is shown, with a note"), "note", tr("Shift+N")},
        [this] { editNote(); });
    m_jumps = {
        addNewAction(this, {"previousBookmark", tr("Previous Bookmark"), tr("Go back to a bookmark"), {}, tr("Ctrl+[")},
                     [this] { seekToBookmark(false); }),
        addNewAction(this, {"nextBookmark", tr("Next Bookmark"), tr("Go on to a bookmark"), {}, tr("Ctrl+]")},
                     [this] { seekToBookmark(true); })};
}

void LogView::refreshActions()
{
    const Bookmarks& bookmarks = m_workspace.branches.current().bookmarks;
    for (QAction* action : {m_bookmark, m_note, m_saveScript})
        action->setEnabled(m_workspace.playback.timeline() != nullptr);
    for (QAction* action : m_jumps)
        action->setEnabled(!bookmarks.empty());
    m_bookmark->setChecked(bookmarks.contains(m_workspace.playback.step()));
}

void LogView::editNote()
{
    Playback& playback = m_workspace.playback;
    playback.pause();
    const TimelinePtr timeline = playback.timeline();
    const std::size_t step = playback.step();
    const Bookmarks& bookmarks = m_workspace.branches.current().bookmarks;
    QInputDialog dialog(window());
    dialog.setObjectName("noteDialog");
    dialog.setWindowTitle(tr("Note"));
    dialog.setLabelText(tr("A note on step %1 (%2):").arg(step).arg(toQt(momentText(*timeline, step))));
    dialog.setTextValue(bookmarks.contains(step) ? toQt(bookmarks.at(step)) : QString());
    dialog.findChild<QLineEdit*>()->setMaxLength(static_cast<int>(limits::noteLetters));
    dialog.resize(460, dialog.sizeHint().height());
    if (dialog.exec() == QDialog::Accepted)
        m_workspace.branches.setBookmark(step, dialog.textValue().trimmed().toStdString());
}

void LogView::seekToBookmark(bool isForward)
{
    const Bookmarks& bookmarks = m_workspace.branches.current().bookmarks;
    Playback& playback = m_workspace.playback;
    auto found = isForward ? bookmarks.upper_bound(playback.step()) : bookmarks.lower_bound(playback.step());
    if (isForward)
        found = found == bookmarks.end() ? bookmarks.begin() : found;
    else
        found = std::prev(found == bookmarks.begin() ? bookmarks.end() : found);
    playback.pause();
    playback.seek(found->first);
    emit m_workspace.noticed(toQt(bookmarkText(*playback.timeline(), found->first, found->second)));
}

void LogView::openMenuAt(QPoint point)
{
    m_workspace.playback.pause();
    if (const QModelIndex line = m_table->indexAt(point); line.isValid())
        m_table->seekTo(line.row());
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    menu->addActions(QList{m_bookmark, m_note} + m_jumps);
    menu->addSeparator();
    menu->addAction(actions().front());
    if (const std::optional<UnitId> unit = m_workspace.focusUnit()) {
        const World& world = m_workspace.playback.battle()->world();
        menu->addAction(tr("Only Lines About %1").arg(plainCaption(m_workspace.viewpoint.nameOf(world, *unit))), this,
                        [this, id = world.spec(*unit).id] { m_search->showOnly(id); });
    }
    menu->addSeparator();
    menu->addAction(m_saveScript);
    menu->popup(m_table->viewport()->mapToGlobal(point));
}

} // namespace sandtable
