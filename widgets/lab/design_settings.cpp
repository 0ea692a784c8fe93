#include "core/lab/design/design_findings.h"
#include "widgets/common/arithmetic.h"
#include "widgets/common/controls.h"
#include "widgets/common/inputs.h"
#include "widgets/lab/brief_bar.h"
#include "widgets/lab/design_rows.h"
#include "widgets/lab/study_settings.h"

#include <QCoreApplication>
#include <QMenu>

namespace sandtable {
namespace {

class DesignSettings final : public StudySettings {
    Q_DECLARE_TR_FUNCTIONS(sandtable::DesignSettings)

public:
    explicit DesignSettings(Workspace& workspace)
        : m_workspace(workspace)
        , m_briefBar(makeBriefBar(workspace))
    {
        setObjectName("designSettings");
        makeColumn(this, {QMargins(8, 0, 8, 4), 3}, {makeAimRow(), m_lines, makeLastRow()});
        connect(&workspace.lab, &Lab::progressed, this, &DesignSettings::showProgress);
        connect(&workspace.document, &Document::checked, this, &DesignSettings::offerChoices);
        connect(&workspace.document, &Document::opened, this, &DesignSettings::startAfresh);
        startAfresh();
    }

    Result<Lab::Work> work() override
    {
        const Scenario& scenario = *m_workspace.document.scenario();
        DesignGoal goal{.criteria = criteria(scenario), .budget = static_cast<std::uint64_t>(m_budget->value())};
        if (goal.criteria.empty())
            return failure(tr("This encounter has no brief yet. Write one, or aim at a target.").toStdString());
        if (m_rows.empty())
            return failure(tr("Nothing is free to change. Use Let More Change.").toStdString());
        for (const auto& [kind, row] : m_rows)
            if (const Result<void> added = row->addTo(goal.freedoms, scenario); !added)
                return tl::make_unexpected(added.error());
        m_watch = goal.watch;
        return [goal](const ScenarioPtr& played, const Study& study) {
            return design(*played, goal, study).map([](const Design& found) { return StudyResult{findingsOf(found)}; });
        };
    }

    void judgeBy(Measure measure) override
    {
        // Picking a measure would do nothing to a brief, so it means that a target is wanted.
        if (std::exchange(m_measure, measure) != measure)
            m_aim->setCurrentIndex(1);
        const double target = isShare(measure) ? 0.6 : (measure == Measure::Fallen ? 1 : 10);
        for (const auto& [box, value] : {std::pair(m_target, target), {m_tolerance, usualTolerance(measure, target)}}) {
            box->setRange(0, isShare(measure) ? 100 : 100'000);
            box->setDecimals(measure == Measure::Fallen ? 2 : 1);
            box->setSuffix(isShare(measure) ? "%" : "");
            box->setValue(value * writtenScaleOf(measure));
        }
    }

protected:
    // A region may have been selected on the map since.
    void showEvent(QShowEvent* /*event*/) override { offerChoices(); }

private:
    using Kind = FreedomRow::Kind;

    QLayout* makeAimRow()
    {
        m_aim->addItems({tr("the brief"), tr("a target")});
        m_aim->setSizeAdjustPolicy(QComboBox::AdjustToContents);
        m_target->setObjectName("designTarget");
        m_target->setAccessibleName(tr("Target"));
        m_tolerance->setObjectName("designTolerance");
        m_tolerance->setAccessibleName(tr("Tolerance"));
        auto* target = new QWidget;
        makeRow(target, {QMargins(), 5}, {m_target, makeLabel(tr("±"), "muted"), m_tolerance});
        const auto follow = [this, target] {
            target->setVisible(m_aim->currentIndex() == 1);
            m_briefBar->setVisible(m_aim->currentIndex() == 0);
        };
        connect(m_aim, &QComboBox::currentIndexChanged, this, follow);
        target->hide();
        return makeRow(nullptr, {QMargins(), 5},
                       {makeLabel(tr("Aim at"), "muted"), m_aim, target, {m_briefBar, 100}, {}});
    }

    QLayout* makeLastRow()
    {
        m_budget->setObjectName("designBudget");
        m_budget->setAccessibleName(tr("Budget"));
        m_budget->setRange(0, 100'000'000);
        m_budget->setSingleStep(50'000);
        m_budget->setSpecialValueText(tr("%1 batches").arg(DesignGoal::usualBatches));
        m_budget->setToolTip(tr("The most battles that the search may play. It stops sooner once it has its answers."));
        connect(m_enough, &QPushButton::clicked, this, [this] {
            if (const std::shared_ptr<DesignWatch> watch = m_watch.lock())
                watch->hasEnough = true;
        });
        showProgress();
        return makeRow(nullptr, {QMargins(), 5},
                       {makeAddButton(), makeLabel(tr("Budget"), "muted"), m_budget, m_enough, m_found, {}});
    }

    void showProgress()
    {
        const std::shared_ptr<DesignWatch> watch = m_workspace.lab.isBusy() ? m_watch.lock() : nullptr;
        m_enough->setVisible(watch != nullptr);
        m_enough->setEnabled(watch && !watch->hasEnough);
        m_found->setText(
            watch ? tr("Drafts: %1. Answers so far: %2.").arg(watch->drafts.load()).arg(watch->answers.load())
                  : QString());
    }

    QWidget* makeAddButton()
    {
        QPushButton* button =
            makePlainButton("addFreedom", tr("Let More Change"), tr("Add to what the search may change"));
        auto* menu = new QMenu(button);
        const auto offer = [&](Kind kind, const char* name, const QString& text) {
            return addNewAction(menu, {name, text, {}}, [this, kind] { addRow(kind); });
        };
        offer(Kind::Side, "freeASide", tr("Where a &Side Stands"));
        QAction* count = offer(Kind::Count, "freeACount", tr("How &Many of a Type"));
        QAction* number = offer(Kind::Number, "freeNumbers", tr("&Numbers"));
        QAction* wave = offer(Kind::Wave, "freeAWave", tr("When a &Wave Comes"));
        offer(Kind::Ground, "freeSomeTiles", tr("Walls and &Cover"));
        connect(menu, &QMenu::aboutToShow, this, [=, this] {
            const Encounter& encounter = m_workspace.document.encounter();
            count->setEnabled(!typesIn(encounter).empty());
            number->setEnabled(rowsOf(Kind::Number) == 0);
            wave->setVisible(!entriesIn(encounter, Catalog::Waves).empty());
        });
        button->setMenu(menu);
        return button;
    }

    int rowsOf(Kind kind) const { return static_cast<int>(std::ranges::count(m_rows, kind, &Row::kind)); }

    void addRow(Kind kind)
    {
        FreedomRow* row = makeFreedomRow(kind, m_workspace, rowsOf(kind));
        auto* line = new QWidget;
        QToolButton* remove =
            makeButton(makeAction(line, {"removeFreedom", tr("Remove"), tr("Leave this as it is"), "cross"},
                                  [this, row] { removeRow(row); }));
        makeRow(line, {QMargins(), 4}, {{remove, 0, Qt::AlignTop}, row, {}});
        m_lines->addWidget(line);
        m_rows.push_back({kind, row});
        offerChoices();
    }

    void removeRow(FreedomRow* row)
    {
        std::erase_if(m_rows, [row](const Row& one) { return one.row == row; });
        row->parentWidget()->hide();
        row->parentWidget()->deleteLater();
    }

    void startAfresh()
    {
        while (!m_rows.empty())
            removeRow(m_rows.back().row);
        addRow(Kind::Side);
        m_aim->setCurrentIndex(criteriaOf(resolve(m_workspace.document.encounter()).expected).empty() ? 1 : 0);
    }

    void offerChoices()
    {
        if (const ScenarioPtr& scenario = m_workspace.document.scenario())
            for (const auto& [kind, row] : m_rows)
                row->offerChoices(*scenario);
    }

    std::vector<Criterion> criteria(const Scenario& scenario) const
    {
        if (m_aim->currentIndex() == 0)
            return criteriaOf(scenario.spec().expected);
        const double scale = writtenScaleOf(m_measure);
        return {criterionAround(m_measure, m_target->value() / scale, m_tolerance->value() / scale)};
    }

    struct Row {
        Kind kind;
        FreedomRow* row;
    };

    Workspace& m_workspace;
    QWidget* m_briefBar;
    Measure m_measure = Measure::Wins;
    QComboBox* m_aim = new ChoiceBox("designAim", tr("Aim at"));
    QDoubleSpinBox* m_target = new Summing<QDoubleSpinBox>;
    QDoubleSpinBox* m_tolerance = new Summing<QDoubleSpinBox>;
    QSpinBox* m_budget = new Summing<QSpinBox>;
    QPushButton* m_enough =
        makePlainButton("designEnough", tr("That Will Do"), tr("Stop searching, and confirm what has been found"));
    QLabel* m_found = makeLabel({}, "muted", "designFound");
    /// Of the search that is under way.
    std::weak_ptr<DesignWatch> m_watch;
    QBoxLayout* m_lines = makeColumn(nullptr, {QMargins(), 2});
    std::vector<Row> m_rows;
};

} // namespace

StudySettings* makeDesignSettings(Workspace& workspace)
{
    return new DesignSettings(workspace);
}

} // namespace sandtable
