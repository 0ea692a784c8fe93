#include "widgets/battle/panels/summary_card.h"

#include "core/play/report.h"
#include "core/rules/actions/strikes.h"
#include "core/wording/event_text.h"
#include "core/wording/npc_text.h"
#include "core/wording/plot_text.h"
#include "core/wording/stall_text.h"
#include "widgets/battle/cards/score_table.h"

#include <QEvent>

namespace sandtable {
namespace {

constexpr int tableSlot = 3;
constexpr int heightWithoutRows = 236;
constexpr int smallHeightWithoutRows = 170;
constexpr QSize smallestBoardForLargeCard(380, 280);
constexpr int rowHeight = 19;

} // namespace

SummaryCard::SummaryCard(Workspace& workspace, QWidget& board)
    : QFrame(&board)
    , m_workspace(workspace)
    , m_watchersButtons(makeButtons(false))
    , m_playersButtons(makeButtons(true))
{
    setObjectName("summary");
    setProperty("role", "card");
    m_verdict->setAlignment(Qt::AlignCenter);
    m_reason->setAlignment(Qt::AlignCenter);
    m_stall->setAlignment(Qt::AlignCenter);
    m_stall->setWordWrap(true);
    m_reason->setWordWrap(true);
    m_hindsight = makeButton(makeAction(this,
                                        {"summaryHindsight", tr("Where did it turn?"),
                                         tr("The party's chances along this battle, and what moved them")},
                                        [this] { emit m_workspace.hindsightWanted(); }),
                             Qt::ToolButtonTextOnly);
    m_hindsight->setProperty("role", "link");

    makeColumn(this, {QMargins(16, 12, 16, 12)},
               {m_verdict, m_reason, m_stall, {m_hindsight, 0, Qt::AlignHCenter}, m_watchersButtons, m_playersButtons});
    hide();
    board.installEventFilter(this);
    connect(&workspace.playback, &Playback::moved, this, [this] {
        if (m_workspace.playback.battle() != nullptr && m_workspace.playback.battle()->isOver())
            return;
        m_isDismissed = false;
        hide();
    });
}

QWidget* SummaryCard::makeButtons(bool isForAPlayer)
{
    auto* row = new QWidget;
    QBoxLayout* layout = makeRow(row, noMargins);
    const auto add = [&](const char* name, const QString& text, const std::function<void()>& handler) {
        QPushButton* button = makePlainButton(name, text);
        connect(button, &QPushButton::clicked, this, handler);
        layout->addWidget(button);
    };
    if (!isForAPlayer) {
        add("watchAgain", tr("Watch Again"), [this] { m_workspace.playback.play(); });
        add("closeSummary", tr("Show the Board"), [this] {
            m_isDismissed = true;
            hide();
        });
        return row;
    }
    add("restart", tr("&Restart"), [this] {
        const Players players = m_workspace.branches.current().players;
        m_workspace.playback.seek(0);
        m_workspace.branches.takeOver(players.people, players.hero);
        emit m_workspace.hand.tookOver();
    });
    add("loadSave", tr("L&oad Save"), [this] { emit m_workspace.savedFightWanted(); });
    add("mainMenu", tr("&Main Menu"), [this] {
        m_workspace.branches.switchTo(0);
        m_workspace.playback.seek(0);
        emit m_workspace.editor.revealRequested({});
    });
    return row;
}

QString SummaryCard::obituary(UnitId hero) const
{
    const Timeline& timeline = *m_workspace.playback.timeline();
    const UnitRecord record = unitRecords(timeline)[indexOf(hero)];
    Tick fell = timeline.head().state().tick;
    for (const Event& event : timeline.events())
        if (event.what == Happening(KnockedOut{hero}))
            fell = event.tick;
    const QString time = timeline.scenario().isRealTime() ? toQt(secondsText(fell)) : tr("%1 ticks").arg(countOf(fell));
    return tr("Defeated by: %1\nDamage dealt: %2\nTime survived: %3")
        .arg(record.felledBy ? toQt(timeline.scenario().label(*record.felledBy)) : tr("no blow"),
             QString::number(record.damageDealt), time);
}

void SummaryCard::setWanted(bool isWanted)
{
    m_isWanted = isWanted;
    if (isWanted)
        present();
    else
        hide();
}

void SummaryCard::present()
{
    const Battle* battle = m_workspace.playback.battle();
    if (battle == nullptr || !battle->isOver() || m_isDismissed || !m_isWanted)
        return;
    const Outcome& outcome = *battle->state().outcome;
    QString verdict = outcome.reason == EndReason::FormulaFault ? tr("STOPPED") : tr("DRAW");
    QColor color(0xd0d0d8);
    if (outcome.winner) {
        const bool won =
            outcome.winner == m_workspace.viewpoint.sideIn(battle->scenario()).value_or(battle->scenario().party());
        verdict = won ? tr("VICTORY") : tr("DEFEAT");
        color = won ? 0xffd15c : 0xff5548;
    }
    const bool isPlayed = !m_workspace.branches.current().players.people.empty();
    const std::optional<UnitId> hero = m_workspace.hero();
    const bool isGameOver =
        isPlayed && hero && battle->world().isKnockedOut(*hero) && outcome.winner != battle->world().sideOf(*hero);
    if (isGameOver) {
        verdict = tr("GAME OVER");
        color = 0xff5548;
    }
    m_watchersButtons->setVisible(!isPlayed);
    m_playersButtons->setVisible(isPlayed);
    const bool isSmall = shrinkForBoard();
    const QPixmap text = pixelText(verdict, color);
    QPixmap large = text.scaled(text.size() * qRound((isSmall ? 2 : 5) * devicePixelRatio()));
    large.setDevicePixelRatio(devicePixelRatio());
    m_verdict->setPixmap(large);
    setAccessibleName(verdict);
    const State& state = battle->state();
    const QString length = battle->scenario().isRealTime()
        ? toQt(secondsText(state.tick))
        : tr("Turns: %1   Ticks: %2").arg(state.turnsBegun).arg(countOf(state.tick));
    QStringList lines{toQt(describe(battle->scenario(), outcome)),
                      toQt(whyObjectiveIsLost(battle->scenario(), reportOf(*m_workspace.playback.timeline()))), length};
    lines.removeAll(QString());
    m_reason->setText(isGameOver ? obituary(*hero) : lines.join('\n'));
    m_reason->setToolTip(state.fault ? plainTooltip(toQt(toText(*state.fault))) : QString());
    const bool keepsSecrets = m_workspace.keepsSecrets();
    m_hindsight->setVisible(!keepsSecrets);
    m_stall->setText(keepsSecrets ? QString() : toQt(stallText(*m_workspace.playback.timeline())));
    m_stall->setVisible(!m_stall->text().isEmpty());
    const int stallHeight = m_stall->isHidden() ? 0 : m_stall->heightForWidth(m_watchersButtons->sizeHint().width());
    delete m_table;
    const bool isByScores = outcome.reason == EndReason::LowestScore || outcome.reason == EndReason::EmptyFinish;
    const int mostRows = std::clamp(
        (parentWidget()->height() - (isSmall ? smallHeightWithoutRows : heightWithoutRows) - stallHeight) / rowHeight,
        0, 12);
    m_table = isByScores ? makeScoreTable(battle->world()) : makeTable(*m_workspace.playback.timeline(), mostRows);
    static_cast<QVBoxLayout*>(layout())->insertWidget(tableSlot, m_table);
    m_table->setVisible(isByScores || mostRows > 0);
    place();
    show();
}

bool SummaryCard::shrinkForBoard()
{
    const QSize board = parentWidget()->size();
    const bool isSmall = board.expandedTo(smallestBoardForLargeCard) != board;
    layout()->setContentsMargins(isSmall ? QMargins(8, 4, 8, 4) : QMargins(16, 12, 16, 12));
    layout()->setSpacing(isSmall ? 1 : 6);
    for (QWidget* part : QWidgetList{m_verdict, m_reason, m_stall})
        setFlag(*part, "small", isSmall);
    for (QPushButton* button : findChildren<QPushButton*>())
        setFlag(*button, "small", isSmall);
    return isSmall;
}

QSize SummaryCard::wantedSize() const
{
    layout()->invalidate();
    layout()->activate();
    const QMargins margins = layout()->contentsMargins() + contentsMargins();
    const int unwrapped =
        m_reason->fontMetrics().size(0, m_reason->text()).width() + margins.left() + margins.right() + 2;
    const int width = std::min(std::max(unwrapped, layout()->totalMinimumSize().width()), parentWidget()->width() - 8);
    return {width, layout()->totalHeightForWidth(width)};
}

QWidget* SummaryCard::makeTable(const Timeline& timeline, int mostRows) const
{
    const World& world = timeline.head().world();
    const std::vector<UnitRecord> records = unitRecords(timeline);
    std::vector<UnitId> units(world.scenario().unitIds().begin(), world.scenario().unitIds().end());
    std::erase_if(units, [&](UnitId unit) {
        return m_workspace.viewpoint.on(world).hides(unit) || world.isAway(unit) || world.spec(unit).isProp;
    });
    const auto rank = [&](UnitId unit) { return std::pair(-records[indexOf(unit)].damageDealt, unit); };
    std::ranges::sort(units, {}, rank);
    const bool isCut = std::ssize(units) > mostRows;
    units.resize(std::min(units.size(), static_cast<std::size_t>(mostRows)));
    if (!isCut)
        std::ranges::sort(units, {}, [&](UnitId unit) { return std::pair(world.sideOf(unit), rank(unit)); });

    auto* table = new QWidget;
    auto* grid = new QGridLayout(table);
    grid->setContentsMargins(0, 2, 0, 4);
    grid->setHorizontalSpacing(10);
    grid->setVerticalSpacing(rowHeight - tilePixels);
    const auto addRow = [&](int row, const QStringList& cells, const char* role) {
        for (int column = 0; column < cells.size(); ++column)
            grid->addWidget(makeLabel(cells[column], role), row, column + 1,
                            column == 0 ? Qt::AlignLeft : Qt::AlignRight);
    };
    addRow(0, {isCut ? tr("Most damage") : tr("Unit"), tr("Health"), tr("Hits"), tr("Damage"), tr("KOs")}, "muted");
    for (const UnitId unit : units) {
        const UnitRecord& record = records[indexOf(unit)];
        const UnitArt& art = m_workspace.battleArt()[indexOf(unit)];
        const bool isDown = world.isKnockedOut(unit);
        const int row = grid->rowCount();
        auto* portrait = makeLabel();
        portrait->setPixmap(
            (isDown ? art.knockedOut : art.standing).scaled(tilePixels, tilePixels, Qt::KeepAspectRatio));
        grid->addWidget(portrait, row, 0);
        addRow(row,
               {fontMetrics().elidedText(toQt(world.scenario().label(unit)), Qt::ElideRight, 150),
                isDown ? tr("KO") : QString("%1/%2").arg(world.healthLeft(unit)).arg(world.healthOf(unit)),
                QString("%1/%2").arg(record.hits).arg(record.hits + record.misses), QString::number(record.damageDealt),
                QString::number(record.knockOuts)},
               isDown ? "muted" : "");
    }
    grid->setColumnStretch(1, 1);
    return table;
}

void SummaryCard::place()
{
    // On a board that is too low, the least needed parts make way, and the tooltip has their words.
    m_reason->show();
    QStringList leftOut;
    for (const auto& [part, words] : {std::pair<QWidget*, QString>(m_table, m_table->accessibleDescription()),
                                      {m_stall, m_stall->text()},
                                      {m_hindsight, {}},
                                      {m_reason, m_reason->text()}}) {
        if (wantedSize().height() <= parentWidget()->height())
            break;
        part->hide();
        if (!words.isEmpty())
            leftOut.prepend(words);
    }
    setToolTip(plainTooltip(leftOut.join('\n')));
    resize(wantedSize());
    // For a watcher it covers the half of the board that has fewer units on it; for a player, the middle.
    const World& world = m_workspace.playback.battle()->world();
    int lean = 0;
    for (const UnitId unit : world.scenario().unitIds())
        if (!world.isSpare(unit))
            lean += 2 * world.tileOf(unit).x + 1 - world.grid().width();
    const QRect room = parentWidget()->rect().adjusted(12, 0, -12, 0);
    const int left = lean > 0 ? room.left() : room.right() - width();
    const bool isAside = m_playersButtons->isHidden() && width() <= room.width();
    move(isAside ? left : (parentWidget()->width() - width()) / 2, (room.height() - height()) / 2);
}

bool SummaryCard::eventFilter(QObject* watched, QEvent* event)
{
    if (event->type() == QEvent::Resize && !isHidden())
        present();
    return QFrame::eventFilter(watched, event);
}

} // namespace sandtable
