#include "widgets/battle/panels/forecast_card.h"

#include "core/rules/actions/walking.h"
#include "core/wording/foresight_text.h"
#include "widgets/battle/view/cast_marks.h"
#include "widgets/common/controls.h"
#include "widgets/look/theme.h"
#include "widgets/models/playback/position_text.h"

#include <QEvent>
#include <QGuiApplication>

namespace sandtable {
namespace {

constexpr int forecastWidth = 232;
constexpr int forecastPadding = 7;
constexpr int forecastInset = 6;
constexpr int rowGap = 6;
constexpr int patienceMs = 200;
constexpr int paragraphFlags = Qt::TextWordWrap | Qt::AlignTop;

// The tiles that the order is about, besides those of units.
std::vector<Tile> tilesInPlay(const Battle& battle, const Command& order)
{
    const World& world = battle.world();
    if (const auto* move = std::get_if<Move>(&order))
        return tilesOf(world.grid(), battle.reach(move->unit).pathTo(world.grid().cellAt(move->to)));
    if (const auto* use = std::get_if<UseAt>(&order))
        return tilesCovered(world, castOf(world, *use));
    if (const auto* use = std::get_if<Use>(&order))
        return tilesCovered(world, castOf(world, *use));
    return {};
}

std::optional<UnitId> targetOf(const Command& order)
{
    if (const auto* attack = std::get_if<Attack>(&order))
        return attack->target;
    const auto* use = std::get_if<Use>(&order);
    return use != nullptr ? std::optional(use->target) : std::nullopt;
}

} // namespace

ForecastCard::ForecastCard(Workspace& workspace, BoardView& board)
    : QFrame(&board)
    , m_workspace(workspace)
    , m_board(board)
{
    setObjectName("forecast");
    setAccessibleName(tr("Forecast"));
    setProperty("role", "card");
    setAttribute(Qt::WA_TransparentForMouseEvents);
    setStyleSheet("font-size: 11px");
    hide();
    board.installEventFilter(this);
    m_patience.setSingleShot(true);

    const auto ask = [this] { m_workspace.forecaster.ask(orderPointedAt()); };
    connect(&workspace.hand, &Hand::changed, this, ask);
    connect(&workspace.aiming, &Aiming::changed, this, ask);
    connect(&workspace.selection, &Selection::pointerChanged, this, ask);
    connect(&workspace.selection, &Selection::unitsChanged, this, ask);
    connect(&workspace.viewpoint, &Viewpoint::changed, this, &ForecastCard::present);
    connect(&m_patience, &QTimer::timeout, this, &ForecastCard::present);
    connect(&workspace.forecaster, &Forecaster::changed, this, [this] {
        m_patience.start(patienceMs);
        present();
    });
}

std::optional<Command> ForecastCard::orderPointedAt() const
{
    const Battle* battle = m_workspace.playback.battle();
    if (battle == nullptr || battle->isOver() || m_workspace.branches.current().isDeploying)
        return std::nullopt;
    const World& world = battle->world();
    const Aiming& aiming = m_workspace.aiming;
    if (aiming.picked() && aiming.fixedAim())
        return aiming.intentAt(*aiming.fixedAim()).command;
    const std::optional<Selection::Pointer>& pointer = m_workspace.selection.pointer();
    if (!pointer || !pointer->withLine || !world.grid().contains(pointer->tile) || battle->state().conversation)
        return std::nullopt;
    if (aiming.picked())
        return aiming.intentAt(pointer->tile).command;
    if (m_workspace.hand.actor()) {
        const bool mayStrikeAlly = QGuiApplication::keyboardModifiers().testFlag(Qt::ShiftModifier);
        const std::optional<Command> order = m_workspace.hand.intentAt(pointer->tile, mayStrikeAlly).command;
        const bool isUncertain = order
            && (std::holds_alternative<Attack>(*order)
                || (std::holds_alternative<Move>(*order) && walksStepByStep(world.arsenal())));
        return isUncertain ? order : std::nullopt;
    }
    const std::optional<UnitId> unit = aiming.user() ? aiming.user() : m_workspace.focusUnit();
    const std::optional<UnitId> other = world.occupant(world.grid().cellAt(pointer->tile));
    if (m_workspace.playback.isPlaying() || !unit || !other || world.sideOf(*unit) == world.sideOf(*other))
        return std::nullopt;
    return Attack{*unit, *other};
}

void ForecastCard::present()
{
    const Forecaster& forecaster = m_workspace.forecaster;
    m_rows.clear();
    if (forecaster.foresight())
        m_rows = rowsOf(*forecaster.foresight(), *forecaster.order());
    else if (forecaster.isBusy() && !m_patience.isActive())
        m_rows = {{tr("Counting the outcomes…")}};
    QStringList texts;
    for (const Row& row : m_rows)
        texts << row.text;
    setAccessibleDescription(texts.join('\n'));
    setVisible(!m_rows.empty());
    if (m_rows.empty())
        return;
    ensurePolished();
    shortenTo(m_board.height() - 2 * forecastInset);
    resize(forecastWidth, wantedHeight());
    place();
    update();
}

std::vector<ForecastCard::Row> ForecastCard::rowsOf(const Foresight& seen, const Command& order) const
{
    if (seen.fault)
        return {{tr("This would stop the battle: %1").arg(placeAndCause(*seen.fault))}};
    const World& world = m_workspace.playback.battle()->world();
    const Observation view = m_workspace.viewpoint.on(world);
    std::vector<UnitId> units;
    if (const auto* attack = std::get_if<Attack>(&order))
        units = {attack->target, attack->unit};
    std::ranges::copy_if(unitsAtStake(world, seen), std::back_inserter(units), [&, first = units](UnitId unit) {
        return std::ranges::count(first, unit) == 0 && !view.hides(unit) && !world.isSpare(unit);
    });

    std::vector<Row> rows;
    if (const std::optional<UnitId> target = targetOf(order);
        target && !view.hides(*target) && world.sideOf(*target) != world.sideOf(orderedUnit(order).value_or(*target)))
        if (const QString position = positionText(world, orderedUnit(order).value_or(*target), *target);
            !position.isEmpty())
            rows.push_back({position});
    for (const UnitId unit : units) {
        const Outlook& outlook = seen.units[indexOf(unit)];
        const QString name =
            fontMetrics().elidedText(toQt(world.scenario().label(unit)), Qt::ElideRight, forecastWidth / 2);
        rows.push_back({tr("%1: %2").arg(name, toQt(outlookText(world, unit, outlook))),
                        unit,
                        {outlook.health, world.healthLeft(unit), world.healthOf(unit)}});
    }
    Foresight known{.units = {}, .parts = seen.parts};
    std::erase_if(known.parts, [&](const Happening& part) { return view.hides(part); });
    for (const std::string& line : partLines(world.scenario(), known))
        rows.push_back({toQt(line)});
    if (!rows.empty() && !seen.isExact)
        rows.insert(rows.begin(), {tr("From a sample: there are too many outcomes to count.")});
    return rows;
}

void ForecastCard::shortenTo(int height)
{
    // The first two charts are worth more than any line below them.
    constexpr int chartsKept = 2;
    auto charts = std::ranges::count_if(m_rows, [](const Row& row) { return row.unit.has_value(); });
    for (auto row = m_rows.rbegin(); row != m_rows.rend() && charts > chartsKept && wantedHeight() > height; ++row) {
        charts -= row->unit ? 1 : 0;
        row->chart = {};
    }
    for (int dropped = 2; wantedHeight() > height && m_rows.size() > 2; ++dropped) {
        m_rows.pop_back();
        m_rows.back() = {tr("and %1 more").arg(dropped)};
    }
    for (auto row = m_rows.rbegin(); row != m_rows.rend() && wantedHeight() > height; ++row)
        row->chart = {};
}

QRect ForecastCard::textRect(const Row& row, int top) const
{
    const int left = forecastPadding + (row.unit ? tilePixels + 3 : 0);
    QRect rect(left, top, forecastWidth - forecastPadding - left, 0);
    rect.setHeight(
        std::max(row.unit ? tilePixels : 0, fontMetrics().boundingRect(rect, paragraphFlags, row.text).height()));
    return rect;
}

int ForecastCard::heightOf(const Row& row) const
{
    return textRect(row, 0).height() + (row.unit ? row.chart.height() + rowGap : 0);
}

int ForecastCard::wantedHeight() const
{
    int height = 2 * forecastPadding;
    for (const Row& row : m_rows)
        height += heightOf(row);
    return height;
}

// In the corner where it hides least: above all not the tile pointed at, then those that the order is about.
void ForecastCard::place()
{
    const Battle& battle = *m_workspace.playback.battle();
    const World& world = battle.world();
    const Command& order = *m_workspace.forecaster.order();
    std::vector<std::pair<Tile, int>> weights{{world.tileOf(*orderedUnit(order)), 100}};
    if (const std::optional<Selection::Pointer>& pointer = m_workspace.selection.pointer())
        weights.insert(weights.end(), {{pointer->tile, 10'000}, {pointer->tile - Tile{0, 1}, 20}});
    for (const Row& row : m_rows)
        if (row.unit)
            weights.emplace_back(world.tileOf(*row.unit), 100);
    for (const Tile tile : tilesInPlay(battle, order))
        weights.emplace_back(tile, 20);
    for (const UnitId unit : world.scenario().unitIds())
        if (world.isStanding(unit))
            weights.emplace_back(world.tileOf(unit), 1);
    const auto hiddenFrom = [&](QPoint corner) {
        int hidden = 0;
        for (const auto& [tile, weight] : weights)
            hidden += m_board.viewportRectOf(tile).intersects(QRect(corner, size())) ? weight : 0;
        return hidden;
    };
    const int right = m_board.width() - forecastInset - width();
    const int bottom = std::max(0, m_board.height() - forecastInset - height());
    // A tie goes to the top, which leaves room for a tooltip below.
    move(std::ranges::min({QPoint(right, forecastInset), QPoint(forecastInset, forecastInset), QPoint(right, bottom),
                           QPoint(forecastInset, bottom)},
                          {}, hiddenFrom));
}

void ForecastCard::paintEvent(QPaintEvent* event)
{
    QFrame::paintEvent(event);
    QPainter painter(this);
    QFont small = font();
    small.setPixelSize(10);
    int top = forecastPadding;
    for (const Row& row : m_rows) {
        const QRect text = textRect(row, top);
        painter.setFont(font());
        painter.setPen(row.unit ? themeColors().text : themeColors().muted);
        painter.drawText(text, Qt::TextWordWrap | Qt::AlignVCenter, row.text);
        if (row.unit)
            drawSprite(painter, QRect(forecastPadding, top, tilePixels, tilePixels),
                       m_workspace.battleArt()[indexOf(*row.unit)].standing);
        painter.setFont(small);
        if (!row.chart.chances.empty())
            row.chart.draw(
                painter, {forecastPadding, text.bottom() + 1, forecastWidth - 2 * forecastPadding, row.chart.height()});
        top += heightOf(row);
    }
}

bool ForecastCard::eventFilter(QObject* watched, QEvent* event)
{
    // Once the board has fitted its map again.
    if (event->type() == QEvent::Resize && !isHidden())
        m_patience.start(0);
    return QFrame::eventFilter(watched, event);
}

} // namespace sandtable
