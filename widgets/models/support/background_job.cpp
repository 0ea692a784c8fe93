#include "widgets/models/support/background_job.h"

namespace sandtable {

BackgroundJob::~BackgroundJob()
{
    cancel();
    m_pool.waitForDone();
}

void BackgroundJob::start(Work work)
{
    cancel();
    m_current = std::stop_source();
    m_pool.start([this, work = std::move(work), stop = m_current.get_token()] {
        work(stop, [&](std::function<void()> result) {
            auto deliver = [stop, result = std::move(result)] {
                if (!stop.stop_requested())
                    result();
            };
            QMetaObject::invokeMethod(this, std::move(deliver), Qt::QueuedConnection);
        });
    });
}

void BackgroundJob::cancel()
{
    m_current.request_stop();
    m_pool.clear();
}

} // namespace sandtable
