#include "core/files/studies/balance_output.h"
#include "core/lab/causes/post_mortem.h"
#include "widgets/common/arithmetic.h"
#include "widgets/common/controls.h"
#include "widgets/lab/heat_picker.h"
#include "widgets/lab/study_settings.h"

#include <QCheckBox>
#include <QCoreApplication>
#include <QDoubleSpinBox>

namespace sandtable {
namespace {

class PostMortemSettings final : public StudySettings {
    Q_DECLARE_TR_FUNCTIONS(sandtable::PostMortemSettings)

public:
    explicit PostMortemSettings(Workspace& workspace)
        : m_isSlow(workspace.partyPlayer.isSlow())
    {
        m_margin->setObjectName("studyMargin");
        m_margin->setAccessibleName(tr("Or until ±"));
        m_margin->setRange(0, 20);
        m_margin->setDecimals(1);
        m_margin->setSingleStep(0.5);
        m_margin->setSuffix("%");
        m_margin->setSpecialValueText(tr("off"));
        m_margin->setToolTip(
            tr("In place of a number of battles, play until the party's 95% interval is this near on each side"));
        m_triesCauses->setObjectName("tryCauses");
        m_triesCauses->setChecked(!m_isSlow);
        m_triesCauses->setToolTip(tr("Take each suspect out of the encounter in turn, and play the same dice. "
                                     "It plays up to about 10,000 more battles."));
        makeRow(this, {QMargins(8, 0, 8, 2), 5},
                {makeLabel(tr("Or until ±"), "muted"), m_margin, m_triesCauses, makeHeatPicker(workspace), {}});

        connect(m_margin, &QDoubleSpinBox::valueChanged, this, [this] { noteFixedRuns(); });
        connect(&workspace.partyPlayer, &PartyPlayer::changed, this, [this, &player = workspace.partyPlayer] {
            if (std::exchange(m_isSlow, player.isSlow()) != player.isSlow())
                m_triesCauses->setChecked(!m_isSlow);
        });
    }

    Result<Lab::Work> work() override
    {
        m_margin->interpretText();
        return [margin = m_margin->value() / 100, triesCauses = m_triesCauses->isChecked()](const ScenarioPtr& scenario,
                                                                                            const Study& study) {
            std::string csv = runsCsvHeader();
            const RunSink sink = [&](std::span<const RunResult> runs) { csv += toCsv(*scenario, runs); };
            return postMortemOf(scenario, study, {margin, triesCauses, sink}).map([&](const PostMortem& found) {
                return StudyResult{.findings = findingsOf(found), .tally = found.tally, .csv = std::move(csv)};
            });
        };
    }

    std::optional<std::uint64_t> fixedRuns() const override
    {
        constexpr std::uint64_t mostForAMargin = 2'000'000;
        m_margin->interpretText();
        return m_margin->value() > 0 ? std::optional(mostForAMargin) : std::nullopt;
    }

private:
    QDoubleSpinBox* m_margin = new Summing<QDoubleSpinBox>;
    QCheckBox* m_triesCauses = new QCheckBox(tr("Try causes"));
    bool m_isSlow;
};

} // namespace

StudySettings* makePostMortemSettings(Workspace& workspace)
{
    return new PostMortemSettings(workspace);
}

} // namespace sandtable
