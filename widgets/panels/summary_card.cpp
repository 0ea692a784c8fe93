#include "widgets/panels/summary_card.h"

#include "core/run/report.h"
#include "core/text/event_text.h"
#include "widgets/look/controls.h"
#include "widgets/look/theme.h"

#include <QBoxLayout>
#include <QEvent>
#include <QLabel>
#include <QPushButton>

namespace sandtable {
namespace {

constexpr int tableSlot = 2;
constexpr int heightWithoutRows = 200;
constexpr int rowHeight = 19;

} // namespace

SummaryCard::SummaryCard(Workspace& workspace, QWidget& board)
    : QFrame(&board)
    , m_workspace(workspace)
    , m_verdict(makeLabel())
    , m_reason(makeLabel({}, "muted"))
{
    setObjectName("summary");
    setProperty("role", "card");
    m_verdict->setProperty("role", "plate");
    m_verdict->setAlignment(Qt::AlignCenter);
    m_reason->setAlignment(Qt::AlignCenter);

    auto* again = new QPushButton(tr("Watch Again"));
    auto* close = new QPushButton(tr("Show the Board"));
    close->setObjectName("closeSummary");
    connect(again, &QPushButton::clicked, &workspace.playback, &Playback::play);
    connect(close, &QPushButton::clicked, this, [this] {
        m_isDismissed = true;
        hide();
    });
    auto* buttons = new QHBoxLayout;
    buttons->addWidget(again);
    buttons->addWidget(close);

    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(16, 12, 16, 12);
    layout->addWidget(m_verdict);
    layout->addWidget(m_reason);
    layout->addLayout(buttons);
    hide();
    board.installEventFilter(this);
    connect(&workspace.playback, &Playback::moved, this, [this] {
        if (m_workspace.playback.battle() != nullptr && m_workspace.playback.battle()->isOver())
            return;
        m_isDismissed = false;
        hide();
    });
}

void SummaryCard::present()
{
    const Battle* battle = m_workspace.playback.battle();
    if (battle == nullptr || !battle->isOver() || m_isDismissed)
        return;
    const Outcome& outcome = *battle->state().outcome;
    QString verdict = tr("DRAW");
    QColor color(0xd0d0d8);
    if (outcome.winner) {
        const bool won = outcome.winner == battle->scenario().party();
        verdict = won ? tr("VICTORY") : tr("DEFEAT");
        color = won ? 0xffd15c : 0xff5548;
    }
    const QPixmap text = pixelText(verdict, color);
    QPixmap large = text.scaled(text.size() * qRound(5 * devicePixelRatio()));
    large.setDevicePixelRatio(devicePixelRatio());
    m_verdict->setPixmap(large);
    setAccessibleName(verdict);
    m_reason->setText(tr("%1\nTurns: %2   Ticks: %3")
                          .arg(toQt(describe(battle->scenario(), outcome)), QString::number(battle->state().turnsBegun),
                               QString::number(countOf(battle->state().tick))));
    fillTable(*m_workspace.playback.timeline(),
              std::clamp((parentWidget()->height() - heightWithoutRows) / rowHeight, 0, 12));
    place();
    show();
}

void SummaryCard::fillTable(const Timeline& timeline, int mostRows)
{
    const World& world = timeline.head().world();
    const std::vector<UnitRecord> records = unitRecords(timeline);
    std::vector<UnitId> units(world.scenario().unitIds().begin(), world.scenario().unitIds().end());
    std::ranges::stable_sort(units, std::greater(), [&](UnitId unit) { return records[indexOf(unit)].damageDealt; });
    const bool isCut = std::ssize(units) > mostRows;
    units.resize(std::min(units.size(), static_cast<std::size_t>(mostRows)));
    if (!isCut)
        std::ranges::stable_sort(units, {}, [&](UnitId unit) { return world.sideOf(unit); });

    delete m_table;
    m_table = new QWidget;
    auto* grid = new QGridLayout(m_table);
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
                isDown ? tr("KO") : QString("%1/%2").arg(world.healthLeft(unit)).arg(world.spec(unit).stats.health),
                QString("%1/%2").arg(record.hits).arg(record.hits + record.misses), QString::number(record.damageDealt),
                QString::number(record.knockOuts)},
               isDown ? "muted" : "");
    }
    grid->setColumnStretch(1, 1);
    static_cast<QVBoxLayout*>(layout())->insertWidget(tableSlot, m_table);
    m_table->setVisible(!units.empty());
}

void SummaryCard::place()
{
    layout()->activate();
    adjustSize();
    // It covers the half of the board that has fewer units on it.
    const World& world = m_workspace.playback.battle()->world();
    int lean = 0;
    for (const UnitId unit : world.scenario().unitIds())
        lean += 2 * world.tileOf(unit).x + 1 - world.grid().width();
    const QRect room = parentWidget()->rect().adjusted(12, 0, -12, 0);
    move(lean > 0 ? room.left() : room.right() - width(), room.center().y() - height() / 2);
}

bool SummaryCard::eventFilter(QObject* watched, QEvent* event)
{
    if (event->type() == QEvent::Resize && !isHidden())
        present();
    return QFrame::eventFilter(watched, event);
}

} // namespace sandtable
