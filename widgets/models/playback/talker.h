#pragma once

#include "widgets/models/playback/hand.h"
#include "widgets/models/playback/pilot.h"

namespace sandtable {

/// A person's side of a conversation, under either clock.
class Talker {
public:
    Talker(Branches& branches, const Playback& playback, const Hand& hand, const Pilot& pilot);

    /// The unit that takes a person's orders now, if the battle has any story to hear.
    std::optional<UnitId> speaker() const;
    /// Whom E would talk to.
    std::optional<UnitId> listener() const;
    /// Whether the open conversation waits for a person's answer.
    bool canAnswer() const;

    void talk() const;
    void choose(int number) const;
    void leave() const;

private:
    Branches& m_branches;
    const Playback& m_playback;
    const Hand& m_hand;
    const Pilot& m_pilot;
};

} // namespace sandtable
