#include "widgets/lab/ladder_card.h"

#include "core/base/percent.h"
#include "core/lab/findings/batch_findings.h"
#include "core/lab/findings/measure_findings.h"
#include "core/wording/capitals.h"
#include "core/wording/measure_text.h"
#include "widgets/forms/brief_dialog.h"
#include "widgets/lab/player_text.h"

namespace sandtable {

LadderCard::LadderCard(Workspace& workspace, QWidget& parent)
    : QFrame(&parent, Qt::Popup)
    , m_workspace(workspace)
{
    setObjectName("ladderCard");
    setProperty("role", "card");
    // A click on the button that opened it closes it, and must not open it again.
    setAttribute(Qt::WA_NoMouseReplay);
    auto* grid = new QGridLayout;
    grid->setHorizontalSpacing(12);
    grid->setVerticalSpacing(4);
    grid->addWidget(makeLabel(tr("Who plays the party"), "section"), 0, 0, 1, 2);
    const auto addHeading = [&](int column, const QString& text, const QString& tip) {
        QLabel* heading = makeLabel(text, "section");
        heading->setToolTip(tip);
        grid->addWidget(heading, 0, column, Qt::AlignRight);
    };
    addHeading(2, tr("Wins"), tr("The share of battles won, with its 95% interval"));
    addHeading(4, tr("Fallen"), tr("How many of the party are knocked out at the end of a battle, on average"));
    addHeading(5, tr("Health left"), tr("The share of the party's health that is left at the end, on average"));
    addHeading(6, tr("Battles"), tr("How many have been counted"));
    addRow(*grid, {});
    for (const AiProfile player : ladder)
        addRow(*grid, player);

    QPushButton* plan = makePlainButton("ladderPlan", tr("How to Beat It"), tr("Read the practised player's plan"));
    m_note->setWordWrap(true);
    m_stall->setWordWrap(true);
    m_briefGrid->setContentsMargins(0, 4, 0, 0);
    m_briefGrid->setHorizontalSpacing(8);
    m_briefGrid->setVerticalSpacing(4);
    m_briefGrid->setColumnStretch(1, 1);
    m_briefGrid->addWidget(m_briefHeadline, 0, 0, 1, 4);
    makeColumn(this, {QMargins(12, 10, 12, 10), 8},
               {grid, m_stall, m_note, m_brief, makeRow(nullptr, {}, {plan, m_editBrief, {}, m_count})});

    connect(plan, &QPushButton::clicked, this, [this] {
        hide();
        emit m_workspace.planWanted();
    });
    connect(m_editBrief, &QPushButton::clicked, this, [this] {
        hide();
        BriefDialog(m_workspace, parentWidget()->window()).exec();
    });
    connect(m_count, &QPushButton::clicked, this, [this] {
        OddsLadder& odds = m_workspace.odds;
        const Odds& expert = odds.rung(AiProfile::Expert);
        odds.isRequested(expert) ? odds.cancelRequest() : odds.request(expert);
    });
    connect(&workspace.odds, &OddsLadder::changed, this, [this] {
        if (isVisible())
            refresh();
    });
}

void LadderCard::addRow(QGridLayout& grid, std::optional<AiProfile> player)
{
    const QString name = player ? playerName(player) : QString("file");
    const auto cell = [&](const char* column, const char* role) {
        QLabel* label = makeLabel({}, role);
        label->setObjectName(name + column);
        return label;
    };
    const Row& row = m_rows.emplace_back(Row{player, makePlainButton("", player ? name : tr("as the file says")),
                                             cell("Who", "muted"), cell("Wins", "headline"), cell("Spread", "muted"),
                                             cell("Fallen", ""), cell("Health", ""), cell("Battles", "muted")});
    row.pick->setObjectName(name + "Pick");
    row.pick->setCheckable(true);
    row.pick->setAutoExclusive(true);
    connect(row.pick, &QPushButton::clicked, this, [this, player] { m_workspace.partyPlayer.setPick(player); });
    const int line = grid.rowCount();
    grid.addWidget(row.pick, line, 0);
    int column = 1;
    for (QLabel* label : {row.who, row.wins, row.spread, row.fallen, row.health, row.battles})
        grid.addWidget(label, line, column++, label == row.who || label == row.spread ? Qt::AlignLeft : Qt::AlignRight);
}

void LadderCard::popUp(QPoint corner)
{
    m_corner = corner;
    resize(0, 0);
    refresh();
    show();
    std::ranges::find(m_rows, m_workspace.partyPlayer.pick(), &Row::player)->pick->setFocus();
}

bool LadderCard::isRealTime() const
{
    return resolve(m_workspace.document.encounter()).rules.clock == ClockKind::RealTime;
}

void LadderCard::refresh()
{
    for (const Row& row : m_rows)
        fill(row);
    const Odds& expert = m_workspace.odds.rung(AiProfile::Expert);
    m_count->setVisible(!isRealTime() && expert.lacks(Odds::slowRuns));
    m_count->setText(m_workspace.odds.isRequested(expert) ? tr("Cancel the Expert's Count")
                                                          : tr("Count the Expert's Battles"));
    m_note->setText(noteText());
    m_stall->setText(stallWarning());
    m_stall->setVisible(!m_stall->text().isEmpty());
    showBrief();
    layout()->activate();
    // It never narrows while open, or the buttons would shift under the pointer.
    const int wide = std::max(width(), layout()->minimumSize().width());
    setGeometry(std::max(0, m_corner.x() - wide), m_corner.y(), wide, layout()->totalHeightForWidth(wide));
}

void LadderCard::showBrief()
{
    constexpr std::size_t mostLines = 12;
    const Assessment brief = m_workspace.odds.brief();
    m_brief->setVisible(!brief.rulings.empty());
    m_editBrief->setText(brief.rulings.empty() ? tr("Write a Brief…") : tr("Edit the Brief…"));
    m_briefHeadline->setText(toQt(headlineOf(brief)));
    while (m_briefLines.size() < std::min(brief.rulings.size(), mostLines)) {
        m_briefLines.push_back({new QLabel, makeLabel(), makeLabel({}, "muted"), makeLabel({}, "", "briefResult")});
        for (int column = 0; QLabel * label : m_briefLines.back())
            m_briefGrid->addWidget(label, static_cast<int>(m_briefLines.size()), column++);
    }
    for (std::size_t line = 0; line < m_briefLines.size(); ++line) {
        for (QLabel* label : m_briefLines[line])
            label->setVisible(line < brief.rulings.size());
        if (line >= brief.rulings.size())
            continue;
        const Ruling& ruling = brief.rulings[line];
        const auto& [mark, words, found, result] = m_briefLines[line];
        mark->setPixmap(markOf(ruling).pixmap(14));
        words->setText(toQt(capitalised(toText(ruling.criterion, brief.isRealTime))));
        found->setText(ruling.isKnown() ? toQt(foundText(ruling, brief.isRealTime)) : whyUnknown(ruling.criterion));
        result->setText(toQt(resultText(ruling)).toLower());
        setFlag(*result, "good", ruling.isMet());
        setFlag(*result, "wrong", ruling.isMissed());
    }
}

QString LadderCard::whyUnknown(const Criterion& criterion) const
{
    const OddsLadder& counts = m_workspace.odds;
    const Odds* odds = counts.oddsFor(criterion);
    if (odds == nullptr)
        return tr("Check plays it");
    return counts.isOnRequest(*odds) && !counts.isRequested(*odds) ? tr("counted on request") : QString();
}

void LadderCard::fill(const Row& row) const
{
    const PartyPlayer& partyPlayer = m_workspace.partyPlayer;
    row.pick->setChecked(row.player == partyPlayer.pick());
    if (row.player)
        row.who->setText(whoIs(*row.player));
    else
        row.who->setText(partyPlayer.written() ? tr("Here that is %1").arg(playerName(partyPlayer.written()))
                                               : tr("Each unit's own AI"));
    const Odds& odds = m_workspace.odds.rung(row.player);
    // Where the file names a player of the ladder, that player's row has the figures.
    const bool isBlank = row.player ? row.player == AiProfile::Expert && isRealTime()
                                    : std::ranges::count(ladder, partyPlayer.written()) > 0;
    const Odds::Figures* figures = isBlank ? nullptr : odds.freshFigures();
    if (figures == nullptr) {
        for (QLabel* label : {row.wins, row.fallen, row.health, row.battles})
            label->clear();
        row.spread->setText(isBlank ? (row.player ? tr("as practised") : QString()) : whyEmpty(row, odds));
        return;
    }
    row.wins->setText(toQt(percentText(figures->partyWins().rate)));
    row.spread->setText(spreadText(*figures));
    row.fallen->setText(fallenText(*figures));
    row.health->setText(healthLeftText(*figures));
    row.battles->setText(m_workspace.odds.isRequested(odds)
                             ? tr("%1 of %2").arg(figures->tally.runs).arg(Odds::slowRuns)
                             : tr("%L1").arg(figures->tally.runs));
}

QString LadderCard::whyEmpty(const Row& row, const Odds& odds) const
{
    if (odds.fault())
        return tr("a formula fails");
    if (!odds.lacks(1) || (!row.player && m_workspace.partyPlayer.pick()))
        return "–";
    if (row.player == AiProfile::Expert && !m_workspace.odds.isRequested(odds))
        return tr("on request");
    if (const std::optional<double> share = m_workspace.odds.practice(); share && odds.isPreparing())
        return tr("practising: %1").arg(progressText(*share));
    return odds.isRunning() ? tr("measuring…") : tr("waiting…");
}

QString LadderCard::noteText() const
{
    QString text = tr("The picked player gives the large figure, and plays the party in the AI's battle and in every "
                      "study. The file is not changed.");
    if (isRealTime())
        text += ' ' + tr("In real time an expert plays as a practised player does.");
    if (!m_workspace.odds.hasBoss())
        return text;
    text += "\n\n" + tr("Some units are experts. For speed they keep to their plan here, except in the expert's row.");
    if (const Odds::Figures* figures = m_workspace.odds.againstExperts().freshFigures())
        text += ' '
            + tr("When they think ahead, %1 wins %2 %3.")
                  .arg(playerName(m_workspace.partyPlayer.player()), toQt(percentText(figures->partyWins().rate)),
                       spreadText(*figures));
    return text;
}

QString LadderCard::stallWarning() const
{
    const Odds::Figures* figures = m_workspace.odds.headline().freshFigures();
    // It may name any unit.
    if (figures == nullptr || m_workspace.keepsSecrets())
        return {};
    const QString warning = toQt(stalemateWarning(*figures->scenario, figures->tally));
    return warning.isEmpty() ? warning : tr("With %1: %2.").arg(playerName(figures->scenario->player()), warning);
}

} // namespace sandtable
