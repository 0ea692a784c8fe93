#include "widgets/help/menu_commands.h"

#include <QMenu>
#include <QMenuBar>
#include <QRegularExpression>

namespace sandtable {
namespace {

QString withoutMnemonic(const QString& caption)
{
    static const QRegularExpression mnemonic("&(.)");
    return caption.section('\t', 0, 0).replace(mnemonic, "\\1");
}

QString keysOfAction(const QAction& action)
{
    QStringList keys;
    for (const QKeySequence& key : action.shortcuts())
        keys << key.toString(QKeySequence::NativeText);
    keys.removeDuplicates();
    // What follows a tab is shown by the menu as its key.
    return keys.isEmpty() ? action.text().section('\t', 1) : keys.join(QMenu::tr(" or "));
}

void addCommandsOf(const QWidget& holder, const QStringList& path, bool isEnabled, std::vector<MenuCommand>& commands)
{
    for (QAction* action : holder.actions()) {
        const QString name = withoutMnemonic(action->text());
        if (!action->isVisible() || action->isSeparator() || name.isEmpty())
            continue;
        if (QMenu* menu = action->menu()) {
            // Some menus fill themselves only as they open.
            emit menu->aboutToShow();
            addCommandsOf(*menu, path + QStringList{name}, isEnabled && action->isEnabled(), commands);
        } else if (std::ranges::none_of(commands, [&](const MenuCommand& known) { return known.action == action; })) {
            commands.push_back(
                {action, path, name, action->statusTip(), keysOfAction(*action), isEnabled && action->isEnabled()});
        }
    }
}

} // namespace

std::vector<MenuCommand> commandsIn(const QMenuBar& bar)
{
    std::vector<MenuCommand> commands;
    addCommandsOf(bar, {}, true, commands);
    return commands;
}

} // namespace sandtable
