#pragma once

#include "widgets/models/document/document.h"
#include "widgets/models/document/project_files.h"
#include "widgets/models/editor_state.h"
#include "widgets/models/playback/aiming.h"
#include "widgets/models/playback/branches.h"
#include "widgets/models/playback/deliberation.h"
#include "widgets/models/playback/forecaster.h"
#include "widgets/models/playback/hand.h"
#include "widgets/models/playback/pilot.h"
#include "widgets/models/playback/playback.h"
#include "widgets/models/playback/selection.h"
#include "widgets/models/playback/talker.h"
#include "widgets/models/playback/viewpoint.h"
#include "widgets/models/preferences.h"
#include "widgets/models/studies/board_tint.h"
#include "widgets/models/studies/hindsight.h"
#include "widgets/models/studies/lab.h"
#include "widgets/models/studies/odds_ladder.h"
#include "widgets/models/studies/playbook.h"
#include "widgets/models/studies/proposals.h"
#include "widgets/models/studies/variant_draft.h"

namespace sandtable {

/// The models that panels watch. A panel gets these, and never the window or another panel.
class Workspace : public QObject {
    Q_OBJECT

public:
    /// All the tabs of a window share both.
    Workspace(Preferences& sharedPreferences, const ProjectFiles& sharedProject);

    Preferences& preferences;
    const ProjectFiles& project;
    Document document;
    Selection selection;
    Viewpoint viewpoint;
    PartyPlayer partyPlayer{document};
    Playback playback;
    Deliberation deliberation{playback};
    Branches branches{document, partyPlayer, playback};
    Hand hand{branches, playback, selection};
    Pilot pilot{branches, playback};
    Aiming aiming{playback, hand, pilot};
    Forecaster forecaster{playback};
    Talker talker{branches, playback, hand, pilot};
    EditorState editor;
    OddsLadder odds{document, partyPlayer};
    Odds oddsFromHere;
    Lab lab{document, partyPlayer, branches};
    BoardTint tint{lab};
    Proposals proposals{document, lab};
    VariantDraft variantDraft{document};
    Playbook playbook{document, odds, branches, lab};
    Hindsight hindsight{playback};

    /// The selected units that the document has, in list order.
    std::vector<Owner> selectedOwners() const;
    /// Whose rules the forms edit: the encounter's, or its rulebook's.
    Owner rulesOwner() const
    {
        return editor.prefersRulebook() && document.encounter().rulebook ? Owner::ofRulebook() : Owner{};
    }
    /// The document's, and any formula that has failed while the odds were counted.
    Diagnostics problems() const;
    /// Starts `oddsFromHere` on the battle at the cursor.
    void measureFromHere();

    /// The art of the shown battle's units, in list order.
    const std::vector<UnitArt>& battleArt() const { return m_battleArt; }
    /// In the shown battle: the selected unit or, with none, the one whose turn it is.
    std::optional<UnitId> focusUnit() const;
    /// Whose hearts are shown: the unit that a person steers or has selected of their own, else a party of one.
    std::optional<UnitId> hero() const;
    /// The sides that the battle is shown to: the viewer's, else those that people play, else the party.
    std::set<SideId> audience() const;
    /// Whether the document or the shown battle holds face-down units that the viewer may not see.
    bool keepsSecrets() const;
    /// The tile that "why not that one?" is about, in a battle of the shown scenario.
    std::optional<Tile> questionedTile(const World& world) const;
    /// Selects a unit of the shown battle, and asks the AI about it.
    void pick(UnitId unit);

signals:
    /// News for the status bar.
    void noticed(const QString& message);
    void savedFightWanted();
    void planWanted();
    void hindsightWanted();
    void typeUsesWanted(const QString& type);
    void problemsChanged();
    /// Names the moment that `oddsFromHere` is about.
    void measuringFrom(const QString& moment);

private:
    void followEdit(Document::Change change);
    void followRenames();
    void loadBattleArt();

    std::vector<UnitArt> m_battleArt;
    /// What the art was loaded for.
    ScenarioPtr m_artScenario;
    /// As they were before the last edit.
    UnitIds m_unitIds;
    bool m_hadFault = false;
};

} // namespace sandtable
