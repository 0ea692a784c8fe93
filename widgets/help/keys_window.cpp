#include "widgets/help/keys_window.h"

#include "widgets/common/controls.h"

#include <QTreeWidget>

namespace sandtable {
namespace {

struct Gestures {
    QString place;
    /// What is pressed, and what it does.
    QList<std::pair<QString, QString>> rows;
};

QList<Gestures> gesturesOutsideMenus()
{
    return {
        {tr("Either board"),
         {{tr("Wheel"), tr("Zoom at the pointer")},
          {tr("Middle-drag or Alt+drag"), tr("Pan")},
          {tr("Rest the pointer"), tr("On a unit in the battle: its statuses, weapons and chances")}}},
        {tr("The map"),
         {{tr("Click or drag"), tr("Use the tool in hand")},
          {tr("Shift+click"), tr("Add a unit to the selection; when pasting, keep the copy in hand")},
          {tr("Shift+drag"), tr("A hollow rectangle, a box of height, or walls round a box")},
          {tr("Ctrl+click"), tr("With the Height tool: fill")},
          {tr("Right-click"), tr("A menu for the unit or tile")},
          {tr("Arrows"), tr("Nudge the selected units")},
          {tr("Esc"), tr("Let go of the drag, else the region, else the tool, else the selection")}}},
        {tr("Forms and tables"),
         {{tr("Up, Down"), tr("Step a number, and ten times as far with Shift")},
          {tr("Enter"), tr("Work out a sum, such as 8+2*3")},
          {tr("Shift+Enter"), tr("Start a new line in a formula")},
          {tr("Double-click a type"), tr("Rename it; a right-click offers the rest")},
          {tr("Right-click a number"), tr("Sweep or tune it")},
          {tr("Delete"), tr("In the table of units: back to the type's value or the default")},
          {tr("Insert, Ctrl+D, Delete"), tr("In a tree of parts: add, duplicate, remove")},
          {tr("Ctrl+Up, Ctrl+Down"), tr("In a tree of parts: move the part")}}},
        {tr("Watching a battle"),
         {{tr("Click a unit or a tile"), tr("Select it, and ask the AI \"why not that one?\"")},
          {tr("Arrows, then Enter"), tr("The same without the mouse")},
          {tr("Esc"), tr("Drop the question")},
          {tr("Drag the timeline"), tr("Seek; a click on a mark goes to that knock-out or bookmark")},
          {tr("Wheel on the turn cards"), tr("Show those that do not fit")}}},
        {tr("Playing in turns"),
         {{tr("Click a blue tile"), tr("Move there")},
          {tr("Click a target"), tr("Attack it; an ally needs Shift")},
          {tr("Arrows, then Enter"), tr("Point at a tile, and give its order")},
          {tr("Right-click"), tr("Select or ask, without giving an order")},
          {tr("1 to 9"), tr("Pick a weapon or an ability, or give an answer in a conversation")},
          {tr("E"), tr("Talk")},
          {tr("Shift+click an ally"), tr("While deploying: swap places")},
          {tr("Esc"), tr("Put the ability away, or leave the conversation")}}},
        {tr("Playing in real time"),
         {{tr("W, A, S, D or arrows"), tr("Walk while held")},
          {tr("Click"), tr("Walk to a tile, or attack an opponent; one that would talk needs Shift")},
          {tr("Space"), tr("Attack the opponent under the crosshair")},
          {tr("P"), tr("Pause or go on")}}},
        {tr("The log"),
         {{tr("Click, Up or Down"), tr("Go to that line's step")},
          {tr("Double-click"), tr("Write a note on that step")},
          {tr("Right-click"), tr("Bookmarks, notes and filters")},
          {tr("Enter, Shift+Enter"), tr("In its search: the next line that is found, or the one before")},
          {tr("Esc"), tr("In its search: show every line again")}}},
        {tr("Projects and campaigns"),
         {{tr("Enter"), tr("Open the chosen file or stage")},
          {tr("Right-click a file"), tr("Rename it, duplicate it, and the rest")},
          {tr("Alt+Up, Alt+Down"), tr("Play the chosen stage earlier, or later")},
          {tr("Delete"), tr("Take the chosen stage or member out of the campaign")}}},
        {tr("The console"), {{tr("Tab"), tr("Complete a command or an id")}, {tr("Up, Down"), tr("Recall a line")}}},
        {tr("The manual"),
         {{tr("Alt+Left, Alt+Right"), tr("Back, forward")}, {tr("Ctrl+F"), tr("Search every page")}}}};
}

} // namespace

KeysWindow::KeysWindow(QWidget& owner, std::span<const MenuCommand> commands)
    : LookupWindow(owner, "keysWindow", tr("Keys and Mouse"), 2)
{
    list().setSelectionMode(QAbstractItemView::NoSelection);
    for (const MenuCommand& command : commands)
        if (!command.keys.isEmpty())
            addRow(tr("%1 menu").arg(command.path.value(0)), command.keys, command.name, command.tip);
    for (const Gestures& gestures : gesturesOutsideMenus())
        for (const auto& [keys, meaning] : gestures.rows)
            addRow(gestures.place, keys, meaning, meaning);
    list().setColumnWidth(0, fontMetrics().horizontalAdvance(tr("Middle-drag or Alt+drag")) + 40);
    layout()->addWidget(makeLabel(tr("Keys without Ctrl work while you are not typing in a box."), "muted"));
    resizeWithinScreen(*this, {740, 620});
}

void KeysWindow::addRow(const QString& group, const QString& keys, const QString& meaning, const QString& tip)
{
    QTreeWidgetItem* last = list().topLevelItem(list().topLevelItemCount() - 1);
    auto* row =
        new QTreeWidgetItem(last != nullptr && last->text(0) == group ? last : addGroup(group), {keys, meaning});
    row->setFont(0, row->parent()->font(0));
    row->setToolTip(1, plainTooltip(tip));
}

} // namespace sandtable
