#pragma once

#include "widgets/models/playback/party_player.h"

class QMenu;

namespace sandtable {

/// Picks who plays the party.
QMenu* makePlayerMenu(PartyPlayer& partyPlayer, QMenu& parent);

} // namespace sandtable
