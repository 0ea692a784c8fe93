#include "widgets/lab/studies.h"
#include "widgets/lab/study_settings.h"

namespace sandtable {
namespace {

class DesignSettings final : public StudySettings {
public:
    Result<Lab::Work> work() override { return studies::batch(0); }
};

} // namespace

StudySettings* makeDesignSettings(Workspace& /*workspace*/)
{
    return new DesignSettings;
}

} // namespace sandtable
