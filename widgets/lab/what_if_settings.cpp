#include "core/files/studies/variant_output.h"
#include "core/lab/variants/what_if_findings.h"
#include "widgets/common/arithmetic.h"
#include "widgets/common/controls.h"
#include "widgets/common/inputs.h"
#include "widgets/lab/study_settings.h"

#include <QSpinBox>

namespace sandtable {
namespace {

class WhatIfSettings final : public StudySettings {
    Q_DECLARE_TR_FUNCTIONS(sandtable::WhatIfSettings)

public:
    explicit WhatIfSettings(Workspace& workspace)
        : m_workspace(workspace)
    {
        m_unit->setSizeAdjustPolicy(QComboBox::AdjustToContents);
        m_unit->setToolTip(tr("The unit to try on each tile. A click on a unit of the board also picks it."));
        m_tiles->setObjectName("whatIfTiles");
        m_tiles->setAccessibleName(tr("Nearest tiles"));
        m_tiles->setToolTip(tr("Where more tiles than this have room for the unit, the nearest are tried"));
        m_tiles->setRange(1, WhatIfQuestion::limitOfTiles);
        m_tiles->setSingleStep(100);
        m_tiles->setValue(WhatIfQuestion::usualTiles);
        makeRow(this, {QMargins(8, 2, 8, 2), 5},
                {makeLabel(tr("Unit"), "muted"), m_unit, makeLabel(tr("Nearest tiles"), "muted"), m_tiles, {}});

        // Whatever set it off has finished by then, and may have started the study itself.
        m_soon.setSingleShot(true);
        connect(&m_soon, &QTimer::timeout, this, &WhatIfSettings::follow);
        const auto refresh = [this] {
            listUnits();
            m_soon.start();
        };
        connect(&workspace.selection, &Selection::unitsChanged, this, refresh);
        connect(&workspace.document, &Document::checked, this, refresh);
        connect(&workspace.tint, &BoardTint::pageTurned, this, refresh);
        connect(&workspace.preferences, &Preferences::modeChanged, this, refresh);
        connect(&workspace.partyPlayer, &PartyPlayer::picked, this, refresh);
        connect(&workspace.branches, &Branches::seedChanged, this, refresh);
        connect(&workspace.document, &Document::changed, this, [this] {
            if (m_workspace.tint.isFed() && !isUpToDate())
                m_workspace.lab.cancel();
        });
        connect(m_unit, &QComboBox::activated, this,
                [this] { m_workspace.selection.select({m_unit->currentData().toString().toStdString()}); });
        refresh();
    }

    void judgeBy(Measure measure) override
    {
        m_measure = measure;
        m_soon.start();
    }

    Result<Lab::Work> work() override
    {
        const std::optional<std::size_t> index = findUnit(m_workspace.document.encounter(), chosenId());
        if (!index)
            return failure(tr("Pick a unit first.").toStdString());
        m_tiles->interpretText();
        m_asked = wish();
        m_workspace.branches.showStart();
        const WhatIfQuestion question{static_cast<UnitId>(*index), static_cast<std::size_t>(m_tiles->value())};
        return [question, feed = m_workspace.tint.openFeed()](const ScenarioPtr& scenario, const Study& study) {
            const auto pass = [&](const WhatIf& known) { feed->put(std::make_shared<const WhatIf>(known)); };
            return askWhatIf(scenario, question, study, pass).map([](const WhatIf& found) {
                return StudyResult{.findings = findingsOf(found),
                                   .csv = toCsv(found),
                                   .whatIf = std::make_shared<const WhatIf>(found)};
            });
        };
    }

private:
    /// All that the page follows by itself.
    struct Wish {
        Encounter encounter;
        std::string unit;
        Measure measure = Measure::Wins;
        std::uint64_t seed = 0;
        std::optional<AiProfile> player;

        bool operator==(const Wish&) const = default;
    };

    std::string chosenId() const { return m_unit->currentData().toString().toStdString(); }
    Wish wish() const
    {
        return {m_workspace.document.encounter(), chosenId(), m_measure, m_workspace.branches.seed().seed,
                m_workspace.partyPlayer.pick()};
    }
    bool isUpToDate() const { return m_asked == wish(); }

    void listUnits()
    {
        const ScenarioPtr& scenario = m_workspace.document.scenario();
        if (!scenario || m_workspace.tint.page() != StudyKind::WhatIf)
            return;
        const std::vector<Owner> selected = m_workspace.selectedOwners();
        const QVariant before = m_unit->currentData();
        m_unit->clear();
        for (const UnitId unit : scenario->unitIds().first(scenario->source().units.size()))
            m_unit->addItem(toQt(scenario->label(unit)).left(30), toQt(scenario->unit(unit).spec.id));
        m_unit->setCurrentIndex(selected.empty() ? std::max(0, m_unit->findData(before))
                                                 : static_cast<int>(selected.front().unitIndex));
    }

    // It never takes the lab from another study, and leaves slow battles for the user to start.
    void follow()
    {
        const BoardTint& tint = m_workspace.tint;
        if (tint.isAskingWhatIf() && isVisible() && m_workspace.document.scenario() && !isUpToDate()
            && !m_workspace.partyPlayer.isSlow() && (!m_workspace.lab.isBusy() || tint.isFed()))
            emit m_workspace.lab.requested(StudyKind::WhatIf, {});
    }

    Workspace& m_workspace;
    ChoiceBox* m_unit = new ChoiceBox("whatIfUnit", tr("Unit"));
    QSpinBox* m_tiles = new Summing<QSpinBox>;
    Measure m_measure = Measure::Wins;
    std::optional<Wish> m_asked;
    QTimer m_soon;
};

} // namespace

StudySettings* makeWhatIfSettings(Workspace& workspace)
{
    return new WhatIfSettings(workspace);
}

} // namespace sandtable
