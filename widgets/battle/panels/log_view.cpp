#include "widgets/battle/panels/log_view.h"

#include "core/wording/event_text.h"
#include "core/wording/npc_text.h"
#include "widgets/common/controls.h"
#include "widgets/look/theme.h"

#include <QHeaderView>
#include <QKeyEvent>
#include <QScopedValueRollback>

namespace sandtable {

class LogView::Model final : public QAbstractTableModel {
public:
    Model(const Workspace& workspace, QObject* parent)
        : QAbstractTableModel(parent)
        , m_workspace(workspace)
    {
    }

    void load()
    {
        beginResetModel();
        m_timeline = m_workspace.playback.timeline();
        m_recording = m_timeline ? m_workspace.branches.current().recording : nullptr;
        m_events = m_timeline ? m_timeline->events() : std::span<const Event>();
        if (m_recording)
            m_events = m_recording->events;
        m_rows.clear();
        for (std::size_t index = 0; index < m_events.size(); ++index)
            if (!goesWithoutSaying(m_timeline->scenario(), m_events[index].what))
                m_rows.push_back(index);
        endResetModel();
    }

    /// Returns the last row that has happened by then.
    int setStep(std::size_t step)
    {
        m_eventsShown = m_timeline ? m_timeline->eventCountAt(step) : 0;
        m_eventsBefore = m_timeline ? m_eventsShown - m_timeline->eventsOf(step).size() : 0;
        return static_cast<int>(std::ranges::lower_bound(m_rows, m_eventsShown) - m_rows.begin()) - 1;
    }

    std::size_t eventIndexAt(const QModelIndex& index) const { return m_rows[static_cast<std::size_t>(index.row())]; }

    /// The tile that a line is about, as the board is now.
    std::optional<Tile> tileAt(const QModelIndex& index) const
    {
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
            m_events[eventIndexAt(index)].what);
    }

    int rowCount(const QModelIndex& parent) const override
    {
        return parent.isValid() ? 0 : static_cast<int>(m_rows.size());
    }
    int columnCount(const QModelIndex& parent) const override { return parent.isValid() ? 0 : 2; }

    QVariant data(const QModelIndex& index, int role) const override
    {
        const std::size_t eventIndex = eventIndexAt(index);
        const Event& event = m_events[eventIndex];
        const bool beginsTurn = std::holds_alternative<TurnStarted>(event.what);
        const bool isHeading =
            beginsTurn || std::holds_alternative<RoundStarted>(event.what) || std::holds_alternative<Ended>(event.what);
        switch (role) {
        case Qt::DisplayRole:
            if (index.column() == 0 && m_timeline->scenario().isRealTime())
                return toQt(secondsText(event.tick));
            if (index.column() == 0)
                return beginsTurn && !m_timeline->scenario().hasRounds()
                    ? LogView::tr("tick %1").arg(countOf(event.tick))
                    : QString();
            return (isHeading || m_timeline->scenario().isRealTime() ? "" : "    ") + textOf(event);
        case Qt::ToolTipRole:
            return plainTooltip(textOf(event));
        case Qt::ForegroundRole:
            return colorOf(event, eventIndex < m_eventsShown, index.column());
        case Qt::BackgroundRole:
            return eventIndex >= m_eventsBefore && eventIndex < m_eventsShown ? themeColors().selection : QVariant();
        case Qt::FontRole: {
            QFont font;
            font.setBold(isHeading && index.column() == 1);
            font.setItalic(std::holds_alternative<Modified>(event.what) && index.column() == 1);
            return font;
        }
        default:
            return {};
        }
    }

private:
    // Lines that are still to come are shown too, and would give a card away.
    QString textOf(const Event& event) const
    {
        const World& world = m_workspace.playback.battle()->world();
        return m_workspace.viewpoint.on(world).hides(event.what) ? LogView::tr("(about a face-down unit)")
                                                                 : toQt(describe(m_timeline->scenario(), event.what));
    }

    static QColor colorOf(const Event& event, bool hasHappened, int column)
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

    const Workspace& m_workspace;
    TimelinePtr m_timeline;
    std::shared_ptr<const BattleReport> m_recording;
    std::span<const Event> m_events;
    /// For each row, the index of its event.
    std::vector<std::size_t> m_rows;
    std::size_t m_eventsBefore = 0;
    std::size_t m_eventsShown = 0;
};

LogView::LogView(Workspace& workspace)
    : m_workspace(workspace)
    , m_model(new Model(workspace, this))
{
    setObjectName("log");
    setAccessibleName(tr("Battle log"));
    setModel(m_model);
    setShowGrid(false);
    setWordWrap(false);
    setSelectionMode(NoSelection);
    setTabKeyNavigation(false);
    setMouseTracking(true);
    setMinimumHeight(48);
    horizontalHeader()->hide();
    horizontalHeader()->setStretchLastSection(true);
    horizontalHeader()->setDefaultSectionSize(fontMetrics().horizontalAdvance(tr("tick %1").arg(99999)) + 10);
    verticalHeader()->hide();
    verticalHeader()->setMinimumSectionSize(1);
    verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 4);

    connect(&workspace.playback, &Playback::timelineChanged, this, [this] { m_model->load(); });
    connect(&workspace.playback, &Playback::moved, this, &LogView::follow);
    connect(this, &QTableView::clicked, this, &LogView::seekTo);
    connect(this, &QTableView::entered, this,
            [this](const QModelIndex& index) { m_workspace.selection.highlight(m_model->tileAt(index)); });
}

void LogView::resizeEvent(QResizeEvent* event)
{
    QTableView::resizeEvent(event);
    follow();
}

void LogView::leaveEvent(QEvent* event)
{
    m_workspace.selection.point({});
    QTableView::leaveEvent(event);
}

void LogView::keyPressEvent(QKeyEvent* event)
{
    QTableView::keyPressEvent(event);
    if ((event->key() == Qt::Key_Up || event->key() == Qt::Key_Down) && currentIndex().isValid())
        seekTo(currentIndex());
}

void LogView::follow()
{
    const int row = m_model->setStep(m_workspace.playback.step());
    // A clicked line stays under the pointer.
    if (!m_isSeeking) {
        executeDelayedItemsLayout();
        updateGeometries();
        scrollTo(m_model->index(std::max(0, row), 0), PositionAtCenter);
    }
    viewport()->update();
}

void LogView::seekTo(const QModelIndex& index)
{
    const QScopedValueRollback seeking(m_isSeeking, true);
    m_workspace.playback.seek(m_workspace.playback.timeline()->stepOfEvent(m_model->eventIndexAt(index)));
}

} // namespace sandtable
