#include "widgets/lab/studies.h"
#include "widgets/lab/study_settings.h"

namespace sandtable {
namespace {

class VariantSettings final : public StudySettings {
public:
    Result<Lab::Work> work() override { return studies::batch(0); }
};

} // namespace

StudySettings* makeVariantSettings(Workspace& /*workspace*/)
{
    return new VariantSettings;
}

} // namespace sandtable
