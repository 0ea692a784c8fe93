#include "widgets/lab/study_form.h"

#include "widgets/common/arithmetic.h"
#include "widgets/common/controls.h"
#include "widgets/common/inputs.h"
#include "widgets/lab/dial_list.h"
#include "widgets/lab/studies.h"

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
    , m_margin(makePercentBox("studyMargin", 20, 0))
    , m_heat(makeChoice("heatMap", {tr("none"), tr("falls"), tr("hits"), tr("standing")}))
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
    m_margin->setSpecialValueText(tr("off"));
    m_margin->setSingleStep(0.5);
    m_margin->setToolTip(tr("Play until the party's 95% interval is this near on each side"));
    m_heat->setToolTip(
        tr("Colour the board by where units fall, are hit or stand. A click on a tile lists its battles."));
    m_run->setRange(-1, 2'000'000);
    m_run->setValue(-1);
    m_run->setSpecialValueText(tr("first changed"));
    m_run->setToolTip(tr("The battle whose first difference is shown"));

    add(m_runs, tr("Battles"), {Batch, Difficulty, Compare, Sweep, Sensitivity, Tune, Rulebook, Check});
    add(m_margin, tr("or until ±"), {Batch});
    add(m_heat, tr("Heat map"), {Batch});
    QLabel* heatKey = makeLabel({}, "muted");
    add(heatKey, {}, {Batch});
    add(m_against, tr("Against"), {Compare});
    add(m_run, tr("Run"), {Compare});
    add(m_target, tr("Party wins"), {Tune});
    add(m_tolerance, tr("±"), {Tune});
    add(m_scope, tr("Check"), {Check});
    m_row->addStretch();
    m_parts.insert(m_parts.end(), {{m_sweepDials, {Sweep}}, {m_tuneDials, {Tune}}});
    makeColumn(this, noGaps, {m_row, m_sweepDials, m_tuneDials});

    connect(m_margin, &QDoubleSpinBox::valueChanged, this, [this](double margin) { m_runs->setEnabled(margin == 0); });
    connect(m_heat, &QComboBox::currentIndexChanged, this, [this, heatKey](int index) {
        heatKey->setText(index > 0 ? tr("violet is rare, yellow is common") : QString());
        m_workspace.lab.showHeat(index > 0 ? std::optional(static_cast<Heat>(index - 1)) : std::nullopt);
    });
    connect(&workspace.hand, &Hand::tookOver, m_heat, [this] { m_heat->setCurrentIndex(0); });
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

void StudyForm::turnTo(StudyKind kind, const QString& path)
{
    if (kind != StudyKind::Batch)
        m_heat->setCurrentIndex(0);
    m_runsByKind[indexOf(std::exchange(m_kind, kind))] = m_runs->value();
    m_runs->setValue(m_runsByKind[indexOf(kind)]);
    m_runs->setEnabled(kind != StudyKind::Batch || m_margin->value() == 0);
    for (const auto& [part, kinds] : m_parts)
        part->setVisible(std::ranges::count(kinds, kind) > 0);
    if (!path.isEmpty())
        (kind == StudyKind::Sweep ? m_sweepDials : m_tuneDials)->lead(path);
}

std::uint64_t StudyForm::runs() const
{
    m_runs->interpretText();
    return static_cast<std::uint64_t>(m_runs->isEnabled() ? m_runs->value() : m_runs->maximum());
}

Result<Lab::Work> StudyForm::work()
{
    const Document& document = m_workspace.document;
    if (!document.scenario())
        return needs(tr("Studies can run once Problems lists no errors."));
    switch (m_kind) {
    case StudyKind::Batch:
        return studies::batch(m_margin->value() / 100);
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
