#pragma once

#include <QObject>
#include <QThreadPool>

#include <functional>
#include <stop_token>

namespace sandtable {

/// Runs work off the window's thread. Starting again outdates the work before, whose results are then dropped.
class BackgroundJob : public QObject {
public:
    /// Runs a function on the window's thread, unless the work has been outdated by then.
    using Post = std::function<void(std::function<void()>)>;
    using Work = std::function<void(const std::stop_token&, const Post&)>;

    BackgroundJob() = default;
    ~BackgroundJob() override;
    Q_DISABLE_COPY_MOVE(BackgroundJob)

    void start(Work work);
    void cancel();

private:
    std::stop_source m_current;
    QThreadPool m_pool;
};

} // namespace sandtable
