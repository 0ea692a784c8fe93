#pragma once

#include "core/lab/practice/key_parts.h"
#include "core/wording/role_text.h"
#include "widgets/models/studies/lab.h"
#include "widgets/models/studies/odds_ladder.h"

namespace sandtable {

/// The plan that the practised player has found for the document: to read, to watch and to keep.
class Playbook : public QObject {
    Q_OBJECT

public:
    Playbook(Document& document, const OddsLadder& odds, Branches& branches, Lab& lab);

    /// Null until practice has found one for the encounter as it is now.
    const PlanAccount* account() const { return m_practised ? &m_account : nullptr; }
    /// They are looked for once somebody reads the plan, and come a little later.
    const std::vector<KeyPart>& keyParts() const { return m_keyParts; }
    /// Whether its marks fit that scenario's board and units.
    bool isFor(const Scenario& scenario) const;
    /// Whether somebody is reading it, so that its marks belong on the board.
    bool isShown() const { return m_isShown; }
    void setShown(bool isShown);

    bool canWatch() const;
    /// Shows the first of the counted battles that the plan wins.
    void watchAWin();

    /// False if the encounter already holds this very plan.
    bool canKeep() const { return m_practised && m_canKeep; }
    void keep();
    bool canForget() const;
    void forget();

signals:
    void changed();

private:
    void follow();
    void findKeyParts();

    Document& m_document;
    const OddsLadder& m_odds;
    Branches& m_branches;
    Lab& m_lab;
    ScenarioPtr m_practised;
    PlanAccount m_account;
    std::vector<KeyPart> m_keyParts;
    bool m_hasSoughtKeyParts = false;
    bool m_canKeep = false;
    bool m_isShown = false;
    BackgroundJob m_search;
    BackgroundJob m_weighing;
};

} // namespace sandtable
