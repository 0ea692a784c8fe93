#include "widgets/campaign/campaign_page.h"

#include "core/files/campaigns/campaign_file.h"
#include "widgets/campaign/finish_panel.h"
#include "widgets/campaign/party_list.h"
#include "widgets/campaign/stage_form.h"
#include "widgets/campaign/stage_list.h"
#include "widgets/common/controls.h"
#include "widgets/common/question.h"

#include <QFileInfo>
#include <QScrollArea>
#include <QSplitter>
#include <QStackedWidget>

namespace sandtable {
namespace {

enum class CampaignAnswer : std::uint8_t { Overwrite, Reload, Cancel };

// The default answer loses nothing.
CampaignAnswer askAboutSaving(QWidget& page, const QString& name, const CampaignDocument::Obstacle& obstacle)
{
    using Kind = CampaignDocument::Obstacle::Kind;
    if (obstacle.kind == Kind::Refused) {
        ask(page, QMessageBox::Critical,
            tr("The campaign could not be saved. Your changes are still here, and no file was changed.\n\n%1, %2")
                .arg(name, obstacle.cause),
            {tr("OK")});
        return CampaignAnswer::Cancel;
    }
    QString text = tr("%1 has a fault. Saving over it would lose what it holds.\n\n%1, %2").arg(name, obstacle.cause);
    QStringList answers{tr("&Overwrite")};
    if (obstacle.kind == Kind::Newer) {
        text = tr("%1 is not the version that your work began from. Saving over it would undo what was changed there.")
                   .arg(name);
        answers << tr("&Reload");
    } else if (obstacle.kind == Kind::Comments) {
        text = tr("%1 has comments, and saving over it drops them.").arg(name);
        answers = {tr("&Drop the Comments")};
    } else if (obstacle.kind == Kind::Encoding) {
        text = tr("%1 is not UTF-8. Saving converts it, with its accented letters as they now show.").arg(name);
        answers = {tr("Con&vert")};
    }
    answers << tr("Cancel");
    const qsizetype chosen = ask(page, QMessageBox::Warning, text, answers, answers.size() - 1);
    return chosen == answers.size() - 1 ? CampaignAnswer::Cancel : static_cast<CampaignAnswer>(chosen);
}

} // namespace

CampaignPage::CampaignPage(const QString& path, ProjectFiles& files)
    : m_document(path)
    , m_odds(m_document, files)
    , m_stages(new StageList(m_document, m_odds, files))
    , m_results(new QStackedWidget)
    , m_advice(makeLabel({}, "muted", "campaignAdvice"))
    , m_addAll(makePlainButton("addAllStages", {}))
{
    setObjectName("campaignPage");
    auto* form = new StageForm(m_document, m_odds);
    auto* settings = new QWidget;
    makeColumn(settings, {QMargins(10, 8, 10, 8), 8},
               {makeNameBox(), {m_stages, 1}, form, new PartyList(m_document, m_odds), makeCarryRow()});
    auto* scroller = new QScrollArea;
    scroller->setWidget(settings);
    scroller->setWidgetResizable(true);
    scroller->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    scroller->setMinimumWidth(22 * fontMetrics().height());
    auto* finish = new FinishPanel(m_document, m_odds);
    m_results->addWidget(finish);
    m_results->addWidget(makeInvitation());
    auto* splitter = new QSplitter;
    splitter->addWidget(scroller);
    splitter->addWidget(m_results);
    splitter->setChildrenCollapsible(false);
    splitter->setSizes({3400, 6600});
    makeRow(this, noGaps, {splitter});
    setFocusProxy(m_stages);

    const auto followCurrent = [this, form, finish] {
        form->setStage(m_stages->current());
        finish->chart().setCurrentStage(m_stages->current());
    };
    connect(m_stages, &StageList::currentChanged, this, followCurrent);
    connect(m_stages, &StageList::openRequested, this, &CampaignPage::openRequested);
    connect(finish, &FinishPanel::stageChosen, m_stages, &StageList::setCurrent);
    connect(&finish->chart(), &CurveChart::stageClicked, m_stages, &StageList::setCurrent);
    connect(&finish->chart(), &CurveChart::stageDoubleClicked, this,
            [this](std::size_t stage) { emit openRequested(m_odds.pathOf(stage)); });
    connect(&m_document, &CampaignDocument::noticed, this, &CampaignPage::noticed);
    connect(&m_document, &CampaignDocument::changed, this, &CampaignPage::showInvitationIfEmpty);
    connect(&files, &ProjectFiles::listChanged, this, &CampaignPage::showInvitationIfEmpty);
    followCurrent();
    showInvitationIfEmpty();
}

// The panels refer to the models, so they must go first.
CampaignPage::~CampaignPage()
{
    m_stages->disconnect(this);
    delete findChild<QSplitter*>();
}

bool CampaignPage::save()
{
    std::optional<CampaignDocument::Obstacle> obstacle = m_document.save();
    for (; obstacle; obstacle = m_document.save(obstacle)) {
        const CampaignAnswer answer = askAboutSaving(*this, QFileInfo(m_document.path()).fileName(), *obstacle);
        if (answer == CampaignAnswer::Reload)
            m_document.reload();
        if (answer != CampaignAnswer::Overwrite)
            return false;
    }
    return true;
}

void CampaignPage::showEvent(QShowEvent* event)
{
    QWidget::showEvent(event);
    m_odds.setActive(true);
}

void CampaignPage::hideEvent(QHideEvent* event)
{
    QWidget::hideEvent(event);
    m_odds.setActive(false);
}

QWidget* CampaignPage::makeNameBox()
{
    auto* box = new TextBox;
    box->setObjectName("campaignName");
    box->setAccessibleName(tr("The campaign's name"));
    box->setPlaceholderText(tr("Name this campaign"));
    const auto typing = std::make_shared<Gesture>(newGesture());
    connect(box, &QLineEdit::editingFinished, box, [typing] { *typing = newGesture(); });
    const auto showName = [this, box] {
        if (const QString name = toQt(m_document.campaign().name); name != box->text())
            box->setText(name);
    };
    connect(box, &QLineEdit::textEdited, box, [this, typing, showName](const QString& text) {
        if (const std::string name = text.toStdString(); name.size() <= limits::campaignName)
            m_document.edit(tr("Rename the Campaign"), [&](Campaign& campaign) { campaign.name = name; }, *typing);
        showName();
    });
    connect(&m_document, &CampaignDocument::changed, box, showName);
    showName();
    return box;
}

QWidget* CampaignPage::makeCarryRow()
{
    const auto makeBox = [this](const char* name, const QString& text, const QString& tip, bool Carry::* member) {
        auto* box = new QCheckBox(text);
        box->setObjectName(name);
        box->setToolTip(tip);
        box->setChecked(m_document.campaign().carry.*member);
        connect(box, &QCheckBox::clicked, this, [this, member](bool isOn) {
            m_document.edit(tr("Change What Carries Over"), [&](Campaign& campaign) { campaign.carry.*member = isOn; });
        });
        connect(&m_document, &CampaignDocument::changed, box,
                [this, box, member] { box->setChecked(m_document.campaign().carry.*member); });
        return box;
    };
    auto* row = new QWidget;
    makeColumn(row, {QMargins(), 4},
               {makeLabel(tr("What carries over"), "section"),
                makeRow(nullptr, {QMargins(), 8},
                        {makeBox("carryWounds", tr("Wounds"),
                                 tr("Members begin a battle as hurt as they ended the last"), &Carry::wounds),
                         makeBox("carryResources", tr("Resources"),
                                 tr("Spent resources and uses of abilities stay spent"), &Carry::resources),
                         makeBox("carryFallen", tr("The fallen"),
                                 tr("A member who is knocked out stays so until raised"), &Carry::fallen),
                         {}})});
    return row;
}

QWidget* CampaignPage::makeInvitation()
{
    auto* invitation = new QWidget;
    QLabel* heading = makeLabel(tr("Link encounters into a campaign"), "headline");
    m_advice->setWordWrap(true);
    for (QLabel* label : {heading, m_advice})
        label->setAlignment(Qt::AlignCenter);
    makeColumn(invitation, {QMargins(40, 20, 40, 20), 12},
               {{}, heading, m_advice, {m_addAll, 0, Qt::AlignHCenter}, {}});
    connect(m_addAll, &QPushButton::clicked, this, [this] { m_stages->add(m_stages->unusedPaths()); });
    return invitation;
}

void CampaignPage::showInvitationIfEmpty()
{
    const bool isEmpty = m_document.campaign().stages.empty() && m_document.problems().empty();
    m_results->setCurrentIndex(isEmpty ? 1 : 0);
    if (!isEmpty)
        return;
    const qsizetype count = m_stages->unusedPaths().size();
    m_advice->setText(
        tr("One party fights them in order, and carries its wounds from each to the next.\nYou will see the "
           "difficulty curve, any spikes, and the chance of finishing.")
        + (count == 0 ? "\n\n" + tr("The project has no encounters yet. Make one first.") : QString()));
    m_addAll->setText(count == 1 ? tr("Add the Project's Encounter") : tr("Add All %1 Encounters").arg(count));
    m_addAll->setVisible(count > 0);
}

} // namespace sandtable
