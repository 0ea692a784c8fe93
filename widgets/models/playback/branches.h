#pragma once

#include "core/files/battles/replay_file.h"
#include "core/wording/console.h"
#include "widgets/models/document/document.h"
#include "widgets/models/playback/party_player.h"
#include "widgets/models/playback/playback.h"
#include "widgets/models/support/background_job.h"

#include <set>

namespace sandtable {

/// One version of the battle.
struct Branch {
    QString name;
    TimelinePtr timeline;
    /// For a replay that today's rules play differently: what was recorded.
    std::shared_ptr<const BattleReport> recording = {};
    /// Begun by a person's order, so it can be played on. The others are never changed.
    bool isByHand = false;
    Players players = {};
    /// Orders or bookmarks that no replay holds yet.
    bool hasUnsavedOrders = false;
    /// People are still placing their units, and the battle waits.
    bool isDeploying = false;
    /// A study's battle, with values that the document does not have or another player than the pick.
    bool isVariant = false;
    Bookmarks bookmarks = {};
    /// An earlier battle of the AI's, kept for its bookmarks.
    bool isSetAside = false;
};

/// The battles on offer, one of which the playback shows. The first is the AI playing the document on the seed, and
/// is played again whenever either changes, or its players do.
class Branches : public QObject {
    Q_OBJECT

public:
    Branches(Document& document, const PartyPlayer& partyPlayer, Playback& playback);

    BattleSeed seed() const { return m_seed; }
    void setSeed(BattleSeed seed);

    const std::vector<Branch>& all() const { return m_branches; }
    std::size_t currentIndex() const { return m_current; }
    const Branch& current() const { return m_branches[m_current]; }
    /// Whether the shown battle is of the encounter before an edit.
    bool isOutdated() const;
    void switchTo(std::size_t index);
    /// Shows the document's units where they begin. A person's own battle is only paused.
    void showStart();
    /// The document must already hold the replay's encounter.
    void addReplay(Replay replay);

    /// Shows it in place of any variant before that has no bookmarks.
    void showVariant(const QString& name, TimelinePtr timeline);
    /// The shown branch with its bookmarks, as a replay that opens at that step.
    std::string replayText(std::size_t step) const;
    /// The same only as far as that step, with who is playing.
    std::string fightText(std::size_t step) const;
    /// Marks a step of the shown branch or, with no note at all, unmarks it. One past the limit is `refused`.
    void setBookmark(std::size_t step, std::optional<std::string> note);
    /// The shown branch has been saved as a replay.
    void markSaved() { m_branches[m_current].hasUnsavedOrders = false; }

    /// Gives these sides to people from the cursor on, and the others to the AI. In real time a person steers one
    /// unit: the one preferred if it is theirs and standing, else their first.
    void takeOver(std::set<SideId> people, std::optional<UnitId> preferred = {});
    /// The pilot gives the hero's orders before each tick of a live fight.
    void setPilot(std::function<void(Timeline&, UnitId)> pilot) { m_pilot = std::move(pilot); }
    /// Carries out a person's commands at the cursor, the first of which must pass the battle's check.
    void give(std::span<const Command> commands);
    /// Ends the deployment, and lets the battle start.
    void begin();
    /// Gives Talk, Choose or Leave as soon as the story has answered, which it does in the background.
    void say(const Command& command);
    /// Carries out a console line at the cursor. One that fails changes nothing. Where an expert may have to think,
    /// the reply is work to do in the background first, as for a story.
    Reply run(std::string_view line);

    /// Whether the AI is still playing in the background.
    bool isBusy() const
    {
        return m_isPlayingDocument || m_isAnswering || m_isAskingStory || m_document.isCheckPending()
            || m_partyPlayer.isPractising();
    }
    /// Whether the AI's battle is a slow one that is still being played.
    bool isThinking() const
    {
        return m_isPlayingDocument && m_partyPlayer.scenario() && isSlow(*m_partyPlayer.scenario());
    }
    /// Where the AI's battle will be shown from once it is ready. Without a step, it starts to play.
    void openAt(std::optional<std::size_t> step);

signals:
    void changed();
    void seedChanged();
    void bookmarksChanged();
    void refused(const QString& reason);
    void noticed(const QString& message);

private:
    struct LineRun;

    void startAfresh();
    void noteEdit();
    void playAgain();
    void accept(TimelinePtr timeline);
    /// The AI's battle is about to become this one.
    void setAsideBookmarks(const Timeline& next);
    void takeBackBookmarks();

    Timeline timelineToCursor() const;
    void adopt(Timeline timeline, Players players, bool isDeploying);
    void showCurrent(std::size_t step);
    TimelinePtr playLiveTick();
    bool isWaitingForPerson() const;
    void letAiAnswer(bool thenPlay);

    Document& m_document;
    const PartyPlayer& m_partyPlayer;
    Playback& m_playback;
    BattleSeed m_seed;
    std::vector<Branch> m_branches;
    std::size_t m_current = 0;
    std::optional<std::size_t> m_openingStep;
    bool m_playsOnOpening = false;
    bool m_isPlayingDocument = false;
    bool m_isAnswering = false;
    bool m_isAskingStory = false;
    std::function<void(Timeline&, UnitId)> m_pilot;
    std::optional<Controllers> m_liveControllers;
    std::shared_ptr<LineRun> m_slowLine;
    BackgroundJob m_documentJob;
    BackgroundJob m_answerJob;
    BackgroundJob m_storyJob;
};

} // namespace sandtable
