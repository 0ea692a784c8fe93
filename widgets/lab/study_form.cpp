#include "widgets/lab/study_form.h"

#include "widgets/common/arithmetic.h"
#include "widgets/common/controls.h"
#include "widgets/common/inputs.h"
#include "widgets/lab/dial_list.h"
#include "widgets/lab/studies.h"
#include "widgets/lab/study_settings.h"

#include <QDoubleSpinBox>
#include <QFileDialog>

namespace sandtable {
namespace {

QDoubleSpinBox* makePercentBox(const char* name, double most, double value)
{
    auto* box = new Summing<QDoubleSpinBox>;
    box->setObjectName(name);
    box->setRange(0, most);
    box->setDecimals(1);
    box->setValue(value);
    box->setSuffix("%");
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
    , m_against(makeChoice("compareWith", {tr("the saved file"), tr("another file")}))
    , m_target(makePercentBox("tuneTarget", 100, 60))
    , m_tolerance(makePercentBox("tuneTolerance", 50, 3))
    , m_scope(makeChoice("checkScope", {tr("this encounter"), tr("its whole folder")}))
    , m_sweepDials(new DialList(workspace.document, DialList::Use::Sweep))
    , m_tuneDials(new DialList(workspace.document, DialList::Use::Tune))
{
    using enum StudyKind;
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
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
    add(m_against, tr("Against"), {Compare});
    add(m_run, tr("Run"), {Compare});
    add(m_target, tr("Party wins"), {Tune});
    add(m_tolerance, tr("±"), {Tune});
    add(m_scope, tr("Check"), {Check});
    m_row->addStretch();
    m_parts.insert(m_parts.end(), {{m_sweepDials, {Sweep}}, {m_tuneDials, {Tune}}});
    makeColumn(this, noGaps, {m_row, m_sweepDials, m_tuneDials});

    connect(&workspace.partyPlayer, &PartyPlayer::changed, this, &StudyForm::followPace);
    turnTo(Batch, {});
}

void StudyForm::followPace()
{
    if (std::exchange(m_isSlow, m_workspace.partyPlayer.isSlow()) == m_workspace.partyPlayer.isSlow())
        return;
    m_runsByKind[indexOf(m_kind)] = m_runs->value();
    std::swap(m_runsByKind, m_otherRunsByKind);
    m_runs->setValue(m_runsByKind[indexOf(m_kind)]);
}

void StudyForm::add(QWidget* control, const QString& label, const std::vector<StudyKind>& kinds)
{
    control->setAccessibleName(label);
    for (QWidget* part : QList<QWidget*>{makeLabel(label, "muted"), control}) {
        m_row->addWidget(part);
        m_parts.emplace_back(part, kinds);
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
    m_parts.emplace_back(settings, std::vector{kind});
}

void StudyForm::turnTo(StudyKind kind, const QString& path)
{
    if (m_settings[indexOf(kind)] == nullptr)
        addSettings(kind);
    m_runsByKind[indexOf(std::exchange(m_kind, kind))] = m_runs->value();
    m_runs->setValue(m_runsByKind[indexOf(kind)]);
    for (const auto& [part, kinds] : m_parts)
        part->setVisible(std::ranges::count(kinds, kind) > 0);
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
    return Measure::Wins;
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
        return m_tuneDials->dials().map([&](const std::vector<Dial>& dials) {
            return studies::tuning({dials, m_target->value() / 100, m_tolerance->value() / 100}, document.path());
        });
    case StudyKind::Rulebook:
        if (document.path().isEmpty() || !document.encounter().rulebook)
            return needs(tr("This needs an encounter that is saved, and that uses a rulebook."));
        return studies::rulebookImpact(document.path());
    case StudyKind::Check:
        break;
    }
    return studies::check(m_scope->currentIndex() == 0 ? QString() : document.path(), m_workspace.project.files());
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
