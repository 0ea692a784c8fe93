#pragma once

#include "core/lab/practice/coach.h"
#include "widgets/models/document/document.h"
#include "widgets/models/support/effort.h"

namespace sandtable {

/// Whether its battles take far longer than usual, since an expert thinks ahead in them.
bool isSlow(const Scenario& scenario);
bool needsPractice(const Scenario& scenario);
/// The corner waits for practice, so it has every core. With traits it takes much longer, and leaves one to the window.
unsigned threadsToPractise(const Scenario& scenario);
/// Whether a seed gives the same battle in both.
bool playsAlike(const Scenario& one, const Scenario& other);
/// With the party played by `player`, or as the file says, but before any practice.
ScenarioPtr withPlayer(const ScenarioPtr& scenario, std::optional<AiProfile> player);
/// With every expert keeping to its plan, so that the battles are quick.
ScenarioPtr withoutThinkingAhead(const ScenarioPtr& scenario, const Dialogues& dialogues);
/// A profile's name or, for a party whose units differ, "its own AI".
QString playerName(std::optional<AiProfile> player);

/// Who plays the party, and the document's scenario made ready for that player.
class PartyPlayer : public QObject {
    Q_OBJECT

public:
    explicit PartyPlayer(Document& document);

    /// Empty for as the file says.
    std::optional<AiProfile> pick() const { return m_pick; }
    void setPick(std::optional<AiProfile> pick);
    /// The pick, or else the profile that the party's units share.
    std::optional<AiProfile> player() const { return m_pick ? m_pick : m_written; }
    /// The profile that the party's units shared when the document last had no errors.
    std::optional<AiProfile> written() const { return m_written; }
    /// Whether the picked player's battles are slow ones.
    bool isSlow() const { return m_isSlow; }

    /// Null while the document has none. During practice it is a stand-in, in which nobody has practised.
    const ScenarioPtr& scenario() const { return m_scenario; }
    bool isPractising() const { return m_progress != nullptr; }
    /// From 0 to 1.
    double progress() const { return shareDone(m_progress.get()); }
    const std::shared_ptr<Coach>& coach() const { return m_coach; }

signals:
    /// Sent after `changed`.
    void picked();
    /// There is another scenario to play, or none.
    void changed();

private:
    void drop();
    void prepare();

    Document& m_document;
    std::shared_ptr<Coach> m_coach = std::make_shared<Coach>();
    std::optional<AiProfile> m_pick;
    std::optional<AiProfile> m_written;
    bool m_isSlow = false;
    ScenarioPtr m_scenario;
    std::shared_ptr<Progress> m_progress;
    BackgroundJob m_job;
};

} // namespace sandtable
