#include "widgets/lab/study_form.h"

#include "core/editing/brief_edits.h"
#include "core/wording/measure_text.h"
#include "widgets/common/arithmetic.h"
#include "widgets/common/controls.h"
#include "widgets/common/inputs.h"
#include "widgets/forms/measure_box.h"
#include "widgets/lab/brief_bar.h"
#include "widgets/lab/dial_list.h"
#include "widgets/lab/studies.h"
#include "widgets/lab/study_settings.h"

#include <QDoubleSpinBox>
#include <QFileDialog>

namespace sandtable {
namespace {

QDoubleSpinBox* makeAmountBox(const char* name)
{
    auto* box = new Summing<QDoubleSpinBox>;
    box->setObjectName(name);
    return box;
}

QComboBox* makeChoice(const char* name, const QStringList& items)
{
    auto* box = new ChoiceBox(name);
    box->addItems(items);
    box->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    return box;
}

tl::unexpected<Diagnostic> needs(const QString& advice)
{
    return failure(advice.toStdString());
}

} // namespace

StudyForm::StudyForm(Workspace& workspace)
    : m_workspace(workspace)
    , m_row(makeRow(nullptr, {QMargins(8, 0, 8, 2), 5}))
    , m_measure(new MeasureBox("studyMeasure"))
    , m_against(makeChoice("compareWith", {tr("the saved file"), tr("another file")}))
    , m_aim(makeChoice("tuneAim", {tr("a target"), tr("the brief")}))
    , m_target(makeAmountBox("tuneTarget"))
    , m_tolerance(makeAmountBox("tuneTolerance"))
    , m_scope(makeChoice("checkScope", {tr("this encounter"), tr("its whole folder")}))
    , m_sweepDials(new DialList(workspace.document, DialList::Use::Sweep))
    , m_tuneDials(new DialList(workspace.document, DialList::Use::Tune))
{
    using enum StudyKind;
    m_runs->setObjectName("studyRuns");
    m_runs->setRange(1, 2'000'000);
    m_runs->setSingleStep(1000);
    m_runs->setValue(m_runsByKind.front());
    m_runs->setToolTip(tr("Battles in each batch"));
    m_run->setRange(-1, 2'000'000);
    m_run->setValue(-1);
    m_run->setSpecialValueText(tr("first changed"));
    m_run->setToolTip(tr("The battle whose first difference is shown"));

    add(m_runs, tr("Battles"),
        {Batch, Difficulty, Compare, Variants, Sweep, Sensitivity, Tune, Design, WhatIf, Rulebook, Check});
    add(m_aim, tr("Aim at"), {Tune});
    add(m_measure, tr("Judge by"),
        {Batch, Difficulty, Compare, Variants, Sweep, Sensitivity, Tune, Design, WhatIf, Rulebook}, Aim::Target);
    add(m_against, tr("Against"), {Compare});
    add(m_run, tr("Run"), {Compare});
    add(m_target, tr("Target"), {Tune}, Aim::Target);
    add(m_tolerance, tr("±"), {Tune}, Aim::Target);
    add(m_scope, tr("Check"), {Check});
    m_row->addStretch();
    m_parts.insert(m_parts.end(),
                   {{m_brief, {Tune, Check}, Aim::Brief}, {m_sweepDials, {Sweep}}, {m_tuneDials, {Tune}}});
    makeRow(m_brief, {QMargins(8, 2, 8, 2)}, {makeBriefBar(workspace)});
    makeColumn(this, noGaps, {m_row, m_brief, m_sweepDials, m_tuneDials});

    connect(&workspace.partyPlayer, &PartyPlayer::changed, this, &StudyForm::followPace);
    connect(m_measure, &QComboBox::currentIndexChanged, this, &StudyForm::followMeasure);
    connect(m_aim, &QComboBox::currentIndexChanged, this, [this] {
        m_isAimChosen = true;
        showParts();
    });
    followMeasure();
    turnTo(Batch, {});
}

// A measure other than wins starts at its present value, since there is no telling what its target might be.
void StudyForm::followMeasure()
{
    constexpr double usualShare = 0.6;
    const Measure picked = m_measure->measure();
    const double scale = writtenScaleOf(picked);
    const std::optional<Rate> now = m_workspace.odds.rulingOn({picked}).estimate;
    const double target = picked == Measure::Wins || !now ? usualShare : now->rate;
    const bool isRealTime = resolve(m_workspace.document.encounter()).rules.clock == ClockKind::RealTime;
    for (QDoubleSpinBox* box : {m_target, m_tolerance}) {
        box->setDecimals(picked == Measure::Fallen ? 2 : 1);
        box->setRange(0, isShare(picked) ? 100 : 9999);
        box->setSingleStep(picked == Measure::Fallen ? 0.1 : 1);
    }
    m_target->setSuffix(toQt(unitAfter(picked, isRealTime)));
    m_tolerance->setSuffix(isShare(picked) ? "%" : "");
    m_target->setValue(scale * target);
    m_tolerance->setValue(scale * usualTolerance(picked, target));
    for (StudySettings* settings : m_settings)
        if (settings != nullptr)
            settings->judgeBy(picked);
}

bool StudyForm::aimsAtTheBrief() const
{
    return m_kind == StudyKind::Tune && m_aim->currentIndex() == 1;
}

void StudyForm::showParts()
{
    const StudySettings* settings = m_settings[indexOf(m_kind)];
    m_runs->setEnabled(settings == nullptr || !settings->fixedRuns());
    for (const auto& [widget, kinds, aim] : m_parts) {
        const bool suitsTheAim =
            m_kind != StudyKind::Tune || aim == Aim::Either || (aim == Aim::Brief) == aimsAtTheBrief();
        widget->setVisible(suitsTheAim && std::ranges::count(kinds, m_kind) > 0);
    }
}

void StudyForm::followPace()
{
    if (std::exchange(m_isSlow, m_workspace.partyPlayer.isSlow()) == m_workspace.partyPlayer.isSlow())
        return;
    m_runsByKind[indexOf(m_kind)] = m_runs->value();
    std::swap(m_runsByKind, m_otherRunsByKind);
    m_runs->setValue(m_runsByKind[indexOf(m_kind)]);
}

void StudyForm::add(QWidget* control, const QString& label, const std::vector<StudyKind>& kinds, Aim aim)
{
    control->setAccessibleName(label);
    for (QWidget* part : QList<QWidget*>{makeLabel(label, "muted"), control}) {
        m_row->addWidget(part);
        m_parts.push_back({part, kinds, aim});
    }
}

void StudyForm::addSettings(StudyKind kind)
{
    static const std::map<StudyKind, StudySettings* (*)(Workspace&)> makers{{StudyKind::Batch, makePostMortemSettings},
                                                                            {StudyKind::Variants, makeVariantSettings},
                                                                            {StudyKind::Design, makeDesignSettings},
                                                                            {StudyKind::WhatIf, makeWhatIfSettings}};
    if (!makers.contains(kind))
        return;
    StudySettings* settings = m_settings[indexOf(kind)] = makers.at(kind)(m_workspace);
    layout()->addWidget(settings);
    m_parts.push_back({settings, {kind}});
    settings->judgeBy(m_measure->measure());
    settings->noteFixedRuns = [this] { showParts(); };
}

void StudyForm::turnTo(StudyKind kind, const QString& path)
{
    if (m_settings[indexOf(kind)] == nullptr)
        addSettings(kind);
    m_runsByKind[indexOf(std::exchange(m_kind, kind))] = m_runs->value();
    m_runs->setValue(m_runsByKind[indexOf(kind)]);
    if (const QSignalBlocker quiet(m_aim); kind == StudyKind::Tune && !m_isAimChosen)
        m_aim->setCurrentIndex(writtenCriteria(m_workspace.document.encounter()).empty() ? 0 : 1);
    showParts();
    if (!path.isEmpty())
        (kind == StudyKind::Sweep ? m_sweepDials : m_tuneDials)->lead(path);
}

std::uint64_t StudyForm::runs() const
{
    m_runs->interpretText();
    const StudySettings* settings = m_settings[indexOf(m_kind)];
    return (settings != nullptr ? settings->fixedRuns() : std::nullopt)
        .value_or(static_cast<std::uint64_t>(m_runs->value()));
}

Measure StudyForm::measure() const
{
    return m_measure->isHidden() ? Measure::Wins : m_measure->measure();
}

Result<Lab::Work> StudyForm::work()
{
    const Document& document = m_workspace.document;
    if (!document.scenario())
        return needs(tr("Studies can run once Problems lists no errors."));
    switch (m_kind) {
    case StudyKind::Batch:
    case StudyKind::Variants:
    case StudyKind::Design:
    case StudyKind::WhatIf:
        return m_settings[indexOf(m_kind)]->work();
    case StudyKind::Difficulty:
        return studies::difficulty();
    case StudyKind::Compare:
        return comparison();
    case StudyKind::Sweep:
        return m_sweepDials->dials().map(studies::sweep);
    case StudyKind::Sensitivity:
        return studies::sensitivity();
    case StudyKind::Tune:
        return tuning();
    case StudyKind::Rulebook:
        if (document.path().isEmpty() || !document.encounter().rulebook)
            return needs(tr("This needs an encounter that is saved, and that uses a rulebook."));
        return studies::rulebookImpact(document.path());
    case StudyKind::Check:
        break;
    }
    return studies::check(m_scope->currentIndex() == 0 ? QString() : document.path(), m_workspace.project.files());
}

Result<Lab::Work> StudyForm::tuning()
{
    const Document& document = m_workspace.document;
    if (aimsAtTheBrief() && criteriaOf(document.scenario()->spec().expected).empty())
        return needs(tr("This encounter states no brief yet. Write one, or aim at a target."));
    const double scale = writtenScaleOf(measure());
    const std::optional<double> target = aimsAtTheBrief() ? std::nullopt : std::optional(m_target->value() / scale);
    return m_tuneDials->dials().map([&](const std::vector<Dial>& dials) {
        return studies::tuning({dials, target, m_tolerance->value() / scale}, document.path());
    });
}

Result<Lab::Work> StudyForm::comparison()
{
    const Document& document = m_workspace.document;
    const std::optional<std::uint64_t> run =
        m_run->value() >= 0 ? std::optional<std::uint64_t>(m_run->value()) : std::nullopt;
    if (m_against->currentIndex() == 0 && document.path().isEmpty())
        return needs(tr("This encounter has not been saved yet. Save it, or compare it with another file."));
    if (m_against->currentIndex() == 0)
        return studies::comparison(document.path(), tr("As saved"), run);
    const QString path =
        QFileDialog::getOpenFileName(this, tr("Compare With"), document.folder(), tr("Encounters (*.json)"));
    if (path.isEmpty() || !document.scenario())
        return needs({});
    return studies::comparison(path, QFileInfo(path).fileName(), run);
}

} // namespace sandtable
