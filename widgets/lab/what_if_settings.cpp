#include "widgets/lab/studies.h"
#include "widgets/lab/study_settings.h"

namespace sandtable {
namespace {

class WhatIfSettings final : public StudySettings {
public:
    Result<Lab::Work> work() override { return studies::batch(0); }
};

} // namespace

StudySettings* makeWhatIfSettings(Workspace& /*workspace*/)
{
    return new WhatIfSettings;
}

} // namespace sandtable
