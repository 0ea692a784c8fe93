#pragma once

#include "core/io/replay_file.h"
#include "widgets/document/background_job.h"
#include "widgets/document/document.h"
#include "widgets/document/playback.h"

namespace sandtable {

/// One version of the battle.
struct Branch {
    QString name;
    TimelinePtr timeline;
    /// For a replay that today's rules play differently: what was recorded.
    std::shared_ptr<const BattleReport> recording;
};

/// The battles on offer, one of which the playback shows. The first is the AI playing the document on the seed, and
/// is played again whenever either changes.
class Branches : public QObject {
    Q_OBJECT

public:
    Branches(Document& document, Playback& playback);

    BattleSeed seed() const { return m_seed; }
    void setSeed(BattleSeed seed);

    const std::vector<Branch>& all() const { return m_branches; }
    std::size_t currentIndex() const { return m_current; }
    const Branch& current() const { return m_branches[m_current]; }
    void switchTo(std::size_t index);
    /// The document must already hold the replay's encounter.
    void addReplay(Replay replay);

    /// Whether the AI's battle is still being played in the background.
    bool isBusy() const { return m_isBusy; }
    /// Where the AI's battle will be shown from once it is ready. Without a step, it starts to play.
    void openAt(std::optional<std::size_t> step);

signals:
    void changed();
    void seedChanged();

private:
    void startAfresh();
    void playAgain();
    void accept(TimelinePtr timeline);

    Document& m_document;
    Playback& m_playback;
    BattleSeed m_seed;
    std::vector<Branch> m_branches;
    std::size_t m_current = 0;
    std::optional<std::size_t> m_openingStep;
    bool m_playsOnOpening = false;
    bool m_isBusy = false;
    BackgroundJob m_job;
};

} // namespace sandtable
