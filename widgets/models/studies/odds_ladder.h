#pragma once

#include "core/lab/studies/assessment.h"
#include "widgets/models/playback/party_player.h"
#include "widgets/models/studies/last_edit.h"
#include "widgets/models/studies/odds.h"

#include <QTimer>

namespace sandtable {

/// The party's odds from the start under each player, counted one at a time, quickest first. Slow battles are played
/// only on request: in every other figure, an expert keeps to its plan.
class OddsLadder : public QObject {
    Q_OBJECT

public:
    /// How the headline falls short of the picked player's figure.
    enum class Shortfall : std::uint8_t { None, Practice, Thinking };

    OddsLadder(Document& document, PartyPlayer& partyPlayer);

    void setSeed(std::uint64_t seed);
    /// Forgets every figure, and counts no more until the next edit.
    void clear();
    /// While it is paused it keeps its figures, and counts no more.
    void setPaused(bool isPaused);

    /// An empty player is a party whose units differ.
    const Odds& rung(std::optional<AiProfile> player) const { return m_odds[slotOf(player)]; }
    /// The picked player's in slow battles, where other units are experts.
    const Odds& againstExperts() const { return m_odds[bossSlot]; }
    /// Whether any unit is an expert that the pick would not change.
    bool hasBoss() const { return m_hasBoss; }

    /// The large figure: the picked player's or, until that is in, the nearest to it.
    const Odds& headline() const { return m_odds[m_headline]; }
    Shortfall shortfall() const { return m_shortfall; }
    const Odds::Figures* figures() const { return headline().figures(); }
    bool isStale() const { return headline().isStale(); }
    /// Whether the picked player's quick figure is still to come, or to sharpen.
    bool isRunning() const { return m_awaitsCheck || m_odds[pickedSlot()].lacks(Odds::fullRuns); }
    /// Whether both ends of the range are in.
    bool hasRange() const;
    std::optional<Diagnostic> fault() const;
    /// How far the last edit has moved the headline; empty until both rates are known.
    std::optional<LastEdit::Change> changeByEdit() const;
    void forgetLastEdit();
    /// From 0 to 1, while a plan is being practised.
    std::optional<double> practice() const;

    /// The document's brief, as far as the counts go.
    Assessment brief() const;
    /// It is not known until enough of its player's battles are in, with every expert thinking ahead.
    Ruling rulingOn(const Criterion& criterion) const;
    /// The count that says how a criterion stands; null if only a study can.
    const Odds* oddsFor(const Criterion& criterion) const;
    /// Whether its battles are slow ones, which are played only on request.
    bool isOnRequest(const Odds& odds) const { return &odds == &againstExperts() || &odds == &rung(AiProfile::Expert); }

    /// The odds that the pick needs slow battles for; null if it needs none.
    const Odds* slowOdds() const;
    /// Asks for the expert's rung or for `againstExperts`, until the next edit.
    void request(const Odds& slow);
    void cancelRequest();
    bool isRequested(const Odds& slow) const;

signals:
    void changed();

private:
    /// After one for each player of the ladder.
    static constexpr std::size_t mixedSlot = ladder.size();
    static constexpr std::size_t unpractisedSlot = mixedSlot + 1;
    static constexpr std::size_t bossSlot = mixedSlot + 2;

    struct Turn {
        std::size_t slot = 0;
        std::uint64_t goal = 0;
        /// It makes way for the next once it has had a second.
        bool isBrief = false;
    };

    static std::size_t slotOf(std::optional<AiProfile> player);
    std::optional<AiProfile> quickPlayer() const;
    std::size_t pickedSlot() const { return slotOf(quickPlayer()); }
    std::size_t firstSlot() const;
    std::optional<std::size_t> slowSlot() const;

    void noteEdit(Document::Change change);
    void noteCheck();
    void measure();
    void aimForThePick();
    Odds::Source sourceFor(std::optional<AiProfile> player, bool thinksAhead) const;
    std::vector<Turn> turns() const;
    void advance();
    void chooseHeadline();

    Document& m_document;
    PartyPlayer& m_partyPlayer;
    std::uint64_t m_seed = 1;
    std::array<Odds, bossSlot + 1> m_odds;
    std::size_t m_headline = mixedSlot;
    Shortfall m_shortfall = Shortfall::None;
    std::optional<std::size_t> m_requested;
    /// What the figures are of.
    LastEdit::Version m_measured;
    std::vector<Criterion> m_criteria;
    /// Whether the document has changed in nothing but its notes since the counts were aimed.
    bool m_isAimedRight = false;
    LastEdit m_lastEdit;
    bool m_isRealTime = false;
    bool m_hasBoss = false;
    /// Whether even a tactician's figure waits for somebody's practice.
    bool m_othersPractise = false;
    bool m_awaitsCheck = false;
    bool m_isPaused = false;
    bool m_isArranging = false;
    QTimer m_ticker;
};

} // namespace sandtable
