#include "widgets/lab/studies.h"
#include "widgets/lab/study_settings.h"

namespace sandtable {
namespace {

class PostMortemSettings final : public StudySettings {
public:
    Result<Lab::Work> work() override { return studies::batch(0); }
};

} // namespace

StudySettings* makePostMortemSettings(Workspace& /*workspace*/)
{
    return new PostMortemSettings;
}

} // namespace sandtable
