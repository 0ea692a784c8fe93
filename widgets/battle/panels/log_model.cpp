#include "widgets/battle/panels/log_model.h"

#include "core/wording/bookmark_text.h"
#include "core/wording/event_text.h"
#include "core/wording/npc_text.h"
#include "widgets/common/controls.h"
#include "widgets/common/word_search.h"
#include "widgets/look/theme.h"

namespace sandtable {
namespace {

QColor colorOfLine(const Event& event, bool hasHappened, int column)
{
    const ThemeColors& colors = themeColors();
    QColor color = colors.text;
    if (column == 0 || std::holds_alternative<Missed>(event.what) || std::holds_alternative<Modified>(event.what)
        || std::holds_alternative<ResourceChanged>(event.what))
        color = colors.muted;
    else if (std::holds_alternative<Triggered>(event.what) || std::holds_alternative<Interrupted>(event.what))
        color = colors.warning;
    else if (std::holds_alternative<KnockedOut>(event.what))
        color = colors.bad;
    else if (std::holds_alternative<Ended>(event.what) || std::holds_alternative<RoundStarted>(event.what)
             || std::holds_alternative<Knocked>(event.what) || std::holds_alternative<FinalTurn>(event.what))
        color = colors.accent;
    color.setAlpha(hasHappened ? 255 : 130);
    return color;
}

} // namespace

LogModel::LogModel(const Workspace& workspace, QObject* parent)
    : QAbstractTableModel(parent)
    , m_workspace(workspace)
{
}

void LogModel::load()
{
    beginResetModel();
    const Branch& branch = m_workspace.branches.current();
    m_timeline = m_workspace.playback.timeline();
    m_recording = m_timeline ? branch.recording : nullptr;
    m_events = m_timeline ? m_timeline->events() : std::span<const Event>();
    if (m_recording)
        m_events = m_recording->events;
    m_rows.clear();
    m_hidden = hiddenUnits();
    m_bookmarks = m_timeline ? bookmarksUpTo(branch.bookmarks, m_timeline->lastStep()) : Bookmarks();
    if (m_timeline)
        listRows();
    endResetModel();
}

void LogModel::listRows()
{
    std::vector<UnitId> units;
    std::ranges::copy_if(m_timeline->scenario().unitIds(), std::back_inserter(units), [&](UnitId unit) {
        return m_filter.units.contains(m_timeline->scenario().unit(unit).spec.id);
    });
    auto bookmark = m_bookmarks.begin();
    int turn = 0;
    for (std::size_t index = 0; index <= m_events.size(); ++index) {
        for (; bookmark != m_bookmarks.end() && m_timeline->eventCountAt(bookmark->first) == index; ++bookmark)
            if (m_filter.passes(LogKind::Bookmarks) && hasAllWords(bookmarkLine(bookmark->first), m_filter.words))
                m_rows.push_back({index, turn, bookmark->first});
        if (index == m_events.size())
            break;
        if (const auto* started = std::get_if<TurnStarted>(&m_events[index].what))
            turn = started->turn;
        if (passes(m_events[index].what, units))
            m_rows.push_back({index, turn});
    }
}

// A line about a hidden unit passes no filter, or its coming and going would tell what it says.
bool LogModel::passes(const Happening& happening, std::span<const UnitId> units) const
{
    if (goesWithoutSaying(m_timeline->scenario(), happening))
        return false;
    if (m_filter.isEmpty())
        return true;
    const auto isInIt = [&](UnitId unit) { return isAbout(happening, unit); };
    return std::ranges::none_of(m_hidden, isInIt) && m_filter.passes(logKindOf(happening))
        && (m_filter.units.empty() || std::ranges::any_of(units, isInIt))
        && (m_filter.words.isEmpty() || hasAllWords(toQt(describe(m_timeline->scenario(), happening)), m_filter.words));
}

std::vector<UnitId> LogModel::hiddenUnits() const
{
    std::vector<UnitId> hidden;
    if (const Battle* battle = m_workspace.playback.battle())
        std::ranges::copy_if(battle->scenario().unitIds(), std::back_inserter(hidden),
                             [&](UnitId unit) { return m_workspace.viewpoint.on(battle->world()).hides(unit); });
    return hidden;
}

void LogModel::setFilter(LogFilter filter)
{
    m_filter = std::move(filter);
    load();
}

int LogModel::followCursor()
{
    if (!m_filter.isEmpty() && hiddenUnits() != m_hidden)
        load();
    m_step = m_workspace.playback.step();
    m_eventsShown = m_timeline ? m_timeline->eventCountAt(m_step) : 0;
    m_eventsBefore = m_timeline ? m_eventsShown - m_timeline->eventsOf(m_step).size() : 0;
    const auto hasHappened = [&](const Row& row) {
        return row.bookmark ? *row.bookmark <= m_step : row.event < m_eventsShown;
    };
    return static_cast<int>(std::ranges::partition_point(m_rows, hasHappened) - m_rows.begin()) - 1;
}

std::size_t LogModel::stepAt(int row) const
{
    return rowAt(row).bookmark.value_or(m_timeline->stepOfEvent(rowAt(row).event));
}

std::optional<Tile> LogModel::tileAt(int row) const
{
    if (isBookmark(row))
        return std::nullopt;
    const World& world = m_workspace.playback.battle()->world();
    const auto placeOf = [&](UnitId unit) {
        return world.isSpare(unit) ? std::nullopt : std::optional(world.tileOf(unit));
    };
    return std::visit(
        [&]([[maybe_unused]] const auto& event) -> std::optional<Tile> {
            if constexpr (requires { event.to; })
                return event.to;
            else if constexpr (requires { event.target; })
                return placeOf(event.target);
            else if constexpr (requires { event.unit; })
                return placeOf(event.unit);
            else
                return std::nullopt;
        },
        m_events[rowAt(row).event].what);
}

int LogModel::rowCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : static_cast<int>(m_rows.size());
}

QVariant LogModel::data(const QModelIndex& index, int role) const
{
    const Row& row = rowAt(index.row());
    if (role == Qt::DisplayRole && index.column() == 0)
        return timeOf(row);
    return row.bookmark ? bookmarkData(row, index.column(), role) : eventData(row, index.column(), role);
}

QString LogModel::timeOf(const Row& row) const
{
    const Scenario& scenario = m_timeline->scenario();
    if (scenario.isRealTime())
        return toQt(row.bookmark ? momentText(*m_timeline, *row.bookmark) : secondsText(m_events[row.event].tick));
    // A filter may have taken away the headings that say whose turn it is.
    if (!m_filter.isEmpty())
        return sandtable::tr("turn %1").arg(row.turn);
    const bool beginsTurn = !row.bookmark && std::holds_alternative<TurnStarted>(m_events[row.event].what);
    return beginsTurn && !scenario.hasRounds() ? sandtable::tr("tick %1").arg(countOf(m_events[row.event].tick))
                                               : QString();
}

QVariant LogModel::eventData(const Row& row, int column, int role) const
{
    const Event& event = m_events[row.event];
    const bool isHeading = std::holds_alternative<TurnStarted>(event.what)
        || std::holds_alternative<RoundStarted>(event.what) || std::holds_alternative<Ended>(event.what);
    switch (role) {
    case Qt::DisplayRole:
        return (isHeading || m_timeline->scenario().isRealTime() || !m_filter.isEmpty() ? "" : "    ")
            + textOf(event.what);
    case Qt::ToolTipRole:
        return plainTooltip(textOf(event.what));
    case Qt::ForegroundRole:
        return colorOfLine(event, row.event < m_eventsShown, column);
    case Qt::BackgroundRole:
        return row.event >= m_eventsBefore && row.event < m_eventsShown ? themeColors().selection : QVariant();
    case Qt::FontRole: {
        QFont font;
        font.setBold(isHeading && column == 1);
        font.setItalic(std::holds_alternative<Modified>(event.what) && column == 1);
        return font;
    }
    default:
        return {};
    }
}

QVariant LogModel::bookmarkData(const Row& row, int column, int role) const
{
    switch (role) {
    case Qt::DisplayRole:
        return bookmarkLine(*row.bookmark);
    case Qt::ToolTipRole:
        return plainTooltip(bookmarkLine(*row.bookmark));
    case Qt::DecorationRole:
        return column == 1 ? themedIcon("bookmark", &ThemeColors::good) : QVariant();
    case Qt::ForegroundRole:
        return column == 1 ? themeColors().good : themeColors().muted;
    case Qt::BackgroundRole:
        return row.bookmark == m_step ? themeColors().selection : QVariant();
    default:
        return {};
    }
}

// Lines that are still to come are shown too, and would give a card away.
QString LogModel::textOf(const Happening& happening) const
{
    const World& world = m_workspace.playback.battle()->world();
    return m_workspace.viewpoint.on(world).hides(happening) ? sandtable::tr("(about a face-down unit)")
                                                            : toQt(describe(m_timeline->scenario(), happening));
}

QString LogModel::bookmarkLine(std::size_t step) const
{
    const std::string& note = m_bookmarks.at(step);
    return note.empty() ? sandtable::tr("Bookmark") : toQt(withoutLineBreaks(note));
}

} // namespace sandtable
