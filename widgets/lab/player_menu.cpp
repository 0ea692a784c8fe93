#include "widgets/lab/player_menu.h"

#include "widgets/common/controls.h"
#include "widgets/lab/player_text.h"

#include <QActionGroup>
#include <QMenu>

namespace sandtable {

QMenu* makePlayerMenu(PartyPlayer& partyPlayer, QMenu& parent)
{
    auto* menu = new QMenu(tr("Who &Plays the Party"), &parent);
    auto* group = new QActionGroup(menu);
    const auto add = [&](std::optional<AiProfile> player, const QString& name, const ActionSpec& spec) {
        QAction* action = addNewAction(menu, spec, [&partyPlayer, player] { partyPlayer.setPick(player); });
        action->setObjectName("playedBy" + name);
        action->setCheckable(true);
        action->setChecked(player == partyPlayer.pick());
        group->addAction(action);
        QObject::connect(&partyPlayer, &PartyPlayer::picked, action,
                         [&partyPlayer, action, player] { action->setChecked(player == partyPlayer.pick()); });
    };
    add({}, "File", {"", tr("As the &File Says"), tr("Each unit plays by its own AI field")});
    menu->addSeparator();
    for (const AiProfile player : ladder) {
        const QString name = playerName(player).first(1).toUpper() + playerName(player).sliced(1);
        add(player, name, {"", name, whoIs(player)});
    }
    return menu;
}

} // namespace sandtable
