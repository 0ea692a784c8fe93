#include "widgets/lab/balance_pane.h"

#include "core/model/field_path.h"
#include "core/model/variant_fields.h"
#include "widgets/lab/findings_view.h"
#include "widgets/lab/odds_bars.h"
#include "widgets/lab/proposal_buttons.h"
#include "widgets/lab/report_export.h"
#include "widgets/lab/run_list.h"
#include "widgets/lab/settings_shelf.h"
#include "widgets/lab/study_form.h"
#include "widgets/models/document/document_file.h"
#include "widgets/models/project/new_files.h"

#include <QDir>
#include <QEvent>

namespace sandtable {
namespace {

// In the order of the StudyKind enumerators.
std::array<ActionSpec, studyKindCount> studySpecs()
{
    const auto tr = [](const char* text) { return BalancePane::tr(text); };
    return {{{"studyBatch",
              tr("Post-mortem"),
              tr("Why the party wins or loses: the main findings, with their evidence and the battles to watch"),
              {},
              tr("Ctrl+Shift+B")},
             {"studyDifficulty", tr("Difficulty"),
              tr("The odds with the party played by each player, from careless to practised")},
             {"studyCompare", tr("Compare"), tr("Play this and the saved file, or another, on the same seeds")},
             {"studyVariants", tr("Variants"),
              tr("Keep named versions of this encounter, and compare them on the same dice")},
             {"studySweep", tr("Sweep"),
              tr("The odds over a range of one field, or a grid of two. Right-click any number in a form to sweep it")},
             {"studySensitivity", tr("Sensitivity"), tr("Rank the values that matter most")},
             {"studyTune", tr("Tune"),
              tr("Find the values that reach a target or meet the brief. Right-click any number in a form to tune it")},
             {"studyDesign", tr("Design to a Brief"),
              tr("Move, add and remove foes, and change numbers, waves and walls, until the brief is met")},
             {"studyWhatIf", tr("What If"), tr("Colour each tile by the odds with the selected unit standing on it")},
             {"studyRulebook", tr("Rulebook Impact"),
              tr("What your unsaved changes to the rulebook do to each encounter of the folder that uses it")},
             {"studyCheck", tr("Check"), tr("Whether this encounter, or each of its folder, meets its brief")}}};
}

ReportExport::StudyNames studyNames()
{
    ReportExport::StudyNames names;
    std::ranges::transform(studySpecs(), names.begin(), &ActionSpec::text);
    return names;
}

// The title of the group that begins with that study; empty for the others.
QString groupOpenedBy(StudyKind kind)
{
    if (kind == StudyKind::Batch)
        return BalancePane::tr("See how it plays");
    if (kind == StudyKind::Sweep)
        return BalancePane::tr("Find what to change");
    return kind == StudyKind::Rulebook ? BalancePane::tr("Keep it in range") : QString();
}

} // namespace

BalancePane::BalancePane(Workspace& workspace)
    : m_workspace(workspace)
    , m_form(new StudyForm(workspace))
    , m_shelf(new SettingsShelf(m_form))
    , m_reportExport(new ReportExport(workspace, studyNames(), this))
{
    setObjectName("balancePane");
    makeActions();
    m_odds = makeOddsPage();
    m_findings->setWidgetResizable(true);
    m_findings->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_findings->setMinimumHeight(20);
    QBoxLayout* body = makeRow(nullptr, {}, {{m_odds, 1}, {m_findings, 1}, makeRunList(workspace.lab)});
    makeColumn(this, noGaps, {makeTopRow(), m_shelf, m_notice, {body, 1}});

    const Lab* lab = &workspace.lab;
    connect(lab, &Lab::progressed, this, &BalancePane::refresh);
    connect(lab, &Lab::viewChanged, this, &BalancePane::refresh);
    connect(lab, &Lab::finished, this, [this](StudyKind finished) {
        if (finished == kind()) {
            showFindings();
            foldSettingsIfCramped();
        }
    });
    connect(lab, &Lab::failed, this, [this](const QString& reason) { m_failure = reason; });
    connect(lab, &Lab::listingChanged, this, [this, lab] {
        if (lab->listing())
            emit wanted(false);
    });
    connect(lab, &Lab::requested, this, [this](StudyKind wantedKind, const QString& path) {
        turnTo(wantedKind, path);
        emit wanted(true);
        if (startsUnasked(wantedKind, path))
            start();
    });
    connect(m_reportExport, &ReportExport::made, this, &BalancePane::save);
    // This page follows the edits by itself, as the odds do.
    connect(&workspace.document, &Document::checked, this, [this, lab] {
        if (kind() == StudyKind::Rulebook && isVisible() && lab->isStale(StudyKind::Rulebook)
            && m_workspace.document.scenario() && !m_workspace.partyPlayer.isSlow())
            start();
    });
    turnTo({});
}

void BalancePane::makeActions()
{
    std::size_t index = 0;
    const auto addSeparator = [this] { addAction(QString())->setSeparator(true); };
    for (const ActionSpec& spec : studySpecs()) {
        const auto study = static_cast<StudyKind>(index++);
        if (const QString title = groupOpenedBy(study); !title.isEmpty()) {
            addSeparator();
            m_groups.push_back({title, {}});
        }
        m_groups.back().studies << addNewAction(this, spec,
                                                [this, study] { emit m_workspace.lab.requested(study, {}); });
    }
    addSeparator();
    m_report = addNewAction(this,
                            {"exportReport", tr("Report…"),
                             tr("Save the post-mortem, the brief and every study that is up to date as one HTML page, "
                                "with before and after if a proposal has just been applied")},
                            [this] { exportReport(); });
    m_csv = addNewAction(
        this, {"exportCsv", tr("CSV…"), tr("Save the batch's runs, or the sweep's points, for a spreadsheet")},
        [this] { exportCsv(); });
}

bool BalancePane::startsUnasked(StudyKind kind, const QString& path) const
{
    if (kind == StudyKind::Sweep)
        return !path.isEmpty();
    if (kind == StudyKind::Variants)
        return !variantsOf(m_workspace.document.encounter()).empty();
    return kind != StudyKind::Tune && kind != StudyKind::Design;
}

QLayout* BalancePane::makeTopRow()
{
    m_showSettings = makeAction(
        this,
        {"showStudySettings", tr("Settings"), tr("Show this study's settings, or give their room to its findings")},
        [] { });
    m_showSettings->setCheckable(true);
    connect(m_showSettings, &QAction::toggled, this, &BalancePane::refresh);
    m_settingsButton = makeButton(m_showSettings, Qt::ToolButtonTextOnly);
    m_pages->addItem(tr("Live odds"));
    for (const ActionSpec& spec : studySpecs())
        m_pages->addItem(spec.text);
    m_pages->setMaxVisibleItems(m_pages->count());
    m_pages->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    m_player->setToolTip(tr("Who plays the party in these figures. Pick another in the top right corner."));
    m_player->setMinimumWidth(1);

    QBoxLayout* row =
        makeRow(nullptr, {QMargins(8, 3, 8, 3), 6}, {m_pages, m_start, m_settingsButton, m_player, {m_progress, 100}});
    row->addStretch(1);
    for (QAction* action : {m_csv, m_report})
        row->addWidget(makeButton(action, Qt::ToolButtonTextOnly));

    connect(m_pages, &QComboBox::activated, this, [this](int index) {
        turnTo(index > 0 ? std::optional(static_cast<StudyKind>(index - 1)) : std::nullopt);
        emit wanted(index > 0);
    });
    connect(m_start, &QPushButton::clicked, this, [this] {
        if (!m_workspace.lab.isBusy()) {
            start();
            return;
        }
        m_reportExport->abandon();
        m_workspace.lab.cancel();
    });
    return row;
}

QWidget* BalancePane::makeOddsPage()
{
    auto* fromStart = new OddsBars(m_workspace.odds);
    auto* fromHere = new OddsBars(m_workspace.oddsFromHere);
    fromStart->setSubject(tr("From the start"));
    fromHere->setObjectName("oddsFromHerePanel");
    auto* panels = new QWidget;
    QWidget* cards = makeStudyCards(m_groups);
    makeColumn(panels, noGaps, {fromHere, fromStart, {cards, 1}, {}});
    const auto showCards = [this, cards] { cards->setVisible(m_workspace.preferences.mode() == Mode::Balance); };
    connect(&m_workspace.preferences, &Preferences::modeChanged, cards, showCards);
    showCards();
    fromHere->hide();
    connect(&m_workspace.oddsFromHere, &Odds::changed, fromHere, [this, fromHere] {
        fromHere->setVisible(m_workspace.oddsFromHere.isRunning() || m_workspace.oddsFromHere.figures() != nullptr);
    });
    connect(&m_workspace, &Workspace::measuringFrom, fromHere, [this, fromHere](const QString& moment) {
        fromHere->setSubject(moment);
        turnTo({});
        emit wanted(false);
    });
    auto* scroll = new QScrollArea;
    scroll->setWidgetResizable(true);
    scroll->setWidget(panels);
    scroll->setMinimumHeight(20);
    return scroll;
}

std::optional<StudyKind> BalancePane::kind() const
{
    return m_pages->currentIndex() > 0 ? std::optional(static_cast<StudyKind>(m_pages->currentIndex() - 1))
                                       : std::nullopt;
}

void BalancePane::turnTo(std::optional<StudyKind> kind, const QString& path)
{
    m_pages->setCurrentIndex(kind ? static_cast<int>(*kind) + 1 : 0);
    m_workspace.tint.turnTo(kind);
    if (kind)
        m_form->turnTo(*kind, path);
    m_showSettings->setChecked(true);
    m_findings->setVisible(kind.has_value());
    m_odds->setVisible(!kind);
    m_failure.clear();
    m_workspace.lab.closeListing();
    showFindings();
}

void BalancePane::changeEvent(QEvent* event)
{
    // Charts keep the colours of the theme that they were made in.
    if (event->type() == QEvent::StyleChange && kind())
        QTimer::singleShot(0, this, &BalancePane::showFindings);
    QWidget::changeEvent(event);
}

void BalancePane::resizeEvent(QResizeEvent* event)
{
    if (isCramped() != m_wasCramped)
        foldSettingsIfCramped();
    QWidget::resizeEvent(event);
}

bool BalancePane::isCramped() const
{
    constexpr int leastRoom = 280;
    const int settings = m_shelf->sizeHint().height();
    const std::optional<StudyKind> shown = kind();
    // These two are worked from their settings after they have run.
    return shown && shown != StudyKind::Variants && shown != StudyKind::WhatIf
        && m_workspace.lab.result(*shown) != nullptr && (settings > height() / 3 || height() - settings < leastRoom);
}

void BalancePane::foldSettingsIfCramped()
{
    m_wasCramped = isCramped();
    m_showSettings->setChecked(!m_wasCramped);
    refresh();
}

void BalancePane::start()
{
    const Result<Lab::Work> work = m_form->work();
    m_failure = work ? QString() : toQt(work.error().message);
    if (work)
        m_workspace.lab.start(kind().value(), m_form->runs(), *work, m_form->measure());
    refresh();
}

void BalancePane::showFindings()
{
    if (QWidget* old = m_findings->takeWidget())
        old->deleteLater();
    if (const std::optional<StudyKind> shown = kind(); shown && m_workspace.lab.result(*shown) != nullptr) {
        m_findings->setWidget(makeFindingsView(
            m_workspace.lab.result(*shown)->findings,
            [this, shown](const Link& link) { m_workspace.lab.follow(*shown, link); },
            [this, shown](const Proposal& proposal) { return makeProposalButtons(m_workspace, *shown, proposal); }));
    } else if (shown) {
        QLabel* purpose = makeWrappingLabel(studySpecs()[indexOf(*shown)].tip + '.', "muted");
        purpose->setAlignment(Qt::AlignTop);
        m_findings->setWidget(purpose);
    }
    refresh();
}

void BalancePane::refresh()
{
    const Lab& lab = m_workspace.lab;
    const std::optional<StudyKind> shown = kind();
    const StudyResult* result = shown ? lab.result(*shown) : nullptr;
    m_start->setText(lab.isBusy() ? tr("Cancel") : tr("Run"));
    m_start->setVisible(shown || lab.isBusy());
    m_shelf->setVisible(shown && m_showSettings->isChecked());
    m_settingsButton->setVisible(
        shown && (!m_showSettings->isChecked() || isCramped() || (result != nullptr && m_shelf->isTall())));
    m_progress->setVisible(lab.isBusy());
    showShare(*m_progress, lab.progress());
    const PartyPlayer& partyPlayer = m_workspace.partyPlayer;
    const std::optional<AiProfile> player = result != nullptr && !lab.isBusy() ? result->player : partyPlayer.pick();
    m_player->setText(tr("Party: %1").arg(player ? playerName(player) : tr("as the file says")));
    m_player->setVisible(shown && shown != StudyKind::Difficulty);
    m_csv->setEnabled(result != nullptr && !result->csv.empty());
    m_report->setEnabled(m_workspace.document.scenario() != nullptr);
    m_notice->setText(notice());
    m_notice->setVisible(!m_notice->text().isEmpty());
}

QString BalancePane::notice() const
{
    const std::optional<StudyKind> shown = kind();
    if (m_reportExport->isPending())
        return tr("Playing battles for the report, which is saved when they are done.");
    if (!m_failure.isEmpty() || !shown || !m_workspace.lab.isStale(*shown))
        return m_failure;
    if (m_workspace.lab.result(*shown)->player != m_workspace.partyPlayer.pick())
        return tr("Out of date: another player has been picked since this was run.");
    if (const Proposals::Applied* applied = m_workspace.proposals.lastApplied();
        applied != nullptr && applied->kind == shown)
        return tr("These changes are applied. Undo takes them back, and Report gives before and after.");
    return tr("Out of date: the encounter or the seed has changed since this was run.");
}

void BalancePane::exportReport()
{
    const QString path = askForFile(tr("Save the Report"), "html");
    if (path.isEmpty())
        return;
    m_failure.clear();
    m_reportExport->saveAs(path);
    refresh();
    emit wanted(false);
}

void BalancePane::exportCsv()
{
    const std::string csv = m_workspace.lab.result(kind().value())->csv;
    if (const QString path = askForFile(tr("Save as CSV"), "csv"); !path.isEmpty())
        save(path, csv);
}

QString BalancePane::askForFile(const QString& title, const QString& suffix)
{
    return askWhereToSave(this, title, m_workspace.document.folder(),
                          tr("%1 files (*.%2)").arg(suffix.toUpper(), suffix), suffix,
                          fileStemFor(toQt(resolve(m_workspace.document.encounter()).name)) + '.' + suffix);
}

void BalancePane::save(const QString& path, const Result<std::string>& text)
{
    const Result<void> written =
        text.and_then([&](const std::string& bytes) { return writeExport(m_workspace.document, path, bytes); });
    m_failure = written ? QString() : toQt(toText(written.error()));
    if (written)
        emit m_workspace.noticed(tr("Saved %1").arg(QDir::toNativeSeparators(path)));
    refresh();
}

} // namespace sandtable
