#pragma once

#include "core/lab/practice/review.h"
#include "widgets/models/playback/playback.h"
#include "widgets/models/support/background_job.h"
#include "widgets/models/support/effort.h"

namespace sandtable {

/// Where the shown battle turned. It is worked out in the background, and only while somebody wants it.
class Hindsight : public QObject {
    Q_OBJECT

public:
    explicit Hindsight(const Playback& playback);

    /// While it is wanted, each battle that is shown is reviewed.
    void setWanted(bool isWanted);
    void start();
    /// It starts again by itself only for another battle.
    void cancel();
    bool isBusy() const { return m_progress != nullptr || m_delay.isActive(); }
    /// From 0 to 1.
    double progress() const { return shareDone(m_progress.get()); }

    /// Of the shown battle or, for one that has been played on since, of its beginning. Otherwise null.
    const Review* review() const { return m_reviewed ? &m_review : nullptr; }
    bool isComplete() const { return m_reviewed && m_reviewed == m_playback.timeline(); }

signals:
    void changed();
    void progressed();

private:
    void follow();

    const Playback& m_playback;
    bool m_isWanted = false;
    TimelinePtr m_reviewed;
    Review m_review;
    std::shared_ptr<Progress> m_progress;
    QTimer m_delay;
    QTimer m_ticker;
    BackgroundJob m_job;
};

} // namespace sandtable
