#include "widgets/battle/panels/sight_panel.h"

#include "core/rules/actions/strikes.h"
#include "core/rules/perception/hostility.h"
#include "core/wording/report_text.h"
#include "core/wording/sight_text.h"
#include "widgets/battle/panels/side_pane.h"

namespace sandtable {
namespace {

// In a crowd the rest are only clear or blocked, since tracing and wrapping hundreds of reasons would slow every step.
// Pointing at one still gives its reason.
constexpr std::size_t mostExplained = 40;

// Empty for a line with nothing to tell.
QString reasonFor(const World& world, UnitId viewer, UnitId other)
{
    const SightLine line = traceSight(world, world.cellOf(viewer), world.cellOf(other));
    const bool isPlain = line.clear && line.returnClear && line.blockers.empty() && !line.leans
        && line.overlooked.empty() && line.shield.cover == Cover::None && !line.isFlanked && line.above == 0;
    return isPlain ? QString() : toQt(describe(world, line));
}

bool isSeen(const World& world, UnitId viewer, Cell cell)
{
    const std::optional<Cone> cone = coneOf(world, viewer);
    return cone ? isInCone(world, viewer, *cone, cell) : canSee(world, world.cellOf(viewer), cell);
}

} // namespace

SightPanel::SightPanel(Workspace& workspace)
    : m_workspace(workspace)
{
    makeColumn(this, noGaps, {m_headline, {m_list, 1}, m_pointed});

    connect(&workspace.playback, &Playback::moved, this, &SightPanel::refresh);
    connect(&workspace.selection, &Selection::unitsChanged, this, &SightPanel::refresh);
    connect(&workspace.selection, &Selection::pointerChanged, this, &SightPanel::describePointer);
    connect(m_list, &NoteList::tileHovered, this, [this](std::optional<Tile> tile) {
        m_workspace.selection.point(tile ? std::optional(Selection::Pointer{*tile}) : std::nullopt);
    });
    connect(m_list, &NoteList::chosen, this, [this](std::size_t row) {
        const World& world = m_workspace.playback.battle()->world();
        const std::optional<Tile> tile = m_list->notes()[row].tile;
        if (const std::optional<UnitId> unit = tile ? world.unitOn(world.grid().cellAt(*tile)) : std::nullopt)
            m_workspace.pick(*unit);
    });
}

void SightPanel::resizeEvent(QResizeEvent* /*event*/)
{
    fitSidePane(*this);
    // Room for the usual answer, so that the list does not jump as the pointer moves.
    m_pointed->setMinimumHeight(2 * m_pointed->fontMetrics().lineSpacing() + 10);
}

void SightPanel::refresh()
{
    describePointer();
    const std::optional<UnitId> viewer = m_workspace.focusUnit();
    if (!viewer) {
        m_headline->setText(tr("Select a unit to see what it sees"));
        m_list->setNotes({});
        return;
    }
    const World& world = m_workspace.playback.battle()->world();
    std::vector<UnitId> others(world.scenario().unitIds().begin(), world.scenario().unitIds().end());
    std::erase_if(others, [&](UnitId other) { return other == *viewer || world.isAway(other); });
    std::ranges::sort(others, {}, [&](UnitId other) {
        return std::tuple(!world.isStanding(other), world.sideOf(other) == world.sideOf(*viewer), other);
    });

    std::vector<UnitId> nearest = others;
    std::ranges::sort(nearest, {}, [&](UnitId other) { return std::pair(world.distance(*viewer, other), other); });
    nearest.resize(std::min(nearest.size(), mostExplained));

    std::vector<Note> notes;
    int seen = 0;
    for (const UnitId other : others) {
        notes.push_back(noteFor(world, *viewer, other));
        if (std::ranges::count(nearest, other) > 0)
            notes.back().detail = reasonFor(world, *viewer, other);
        seen += isSeen(world, *viewer, world.cellOf(other)) ? 1 : 0;
    }
    const QString form =
        world.isKnockedOut(*viewer) ? tr("%1 (KO) has a clear line to %2 of %3") : tr("%1 sees %2 of %3");
    m_headline->setText(
        form.arg(toQt(world.scenario().label(*viewer)), QString::number(seen), QString::number(others.size())));
    m_list->setNotes(std::move(notes));
}

Note SightPanel::noteFor(const World& world, UnitId viewer, UnitId other) const
{
    const bool isClear = canSee(world, world.cellOf(viewer), world.cellOf(other));
    const UnitArt& art = m_workspace.battleArt()[indexOf(other)];
    const bool canStrike = world.isStanding(viewer) && world.sideOf(other) != world.sideOf(viewer)
        && !(world.scenario().isRealTime() ? realtime::checkStrike(world, viewer, other)
                                           : checkTarget(world, viewer, world.cellOf(viewer), other));
    QString verdict = isClear ? tr("clear") : tr("blocked");
    if (canStrike)
        verdict = (isClear ? tr("clear, in range: %1") : tr("blocked, but in range: %1"))
                      .arg(toQt(forecastText(world, viewer, other)));
    if (isClear && !isSeen(world, viewer, world.cellOf(other)))
        verdict = tr("clear, but outside its cone");
    QString title = m_workspace.viewpoint.nameOf(world, other);
    if (world.isKnockedOut(other))
        title = tr("%1 (KO)").arg(title);
    const QPixmap face = world.isKnockedOut(other) ? art.knockedOut : art.standing;
    return {.icon = spriteIcon(world.isFaceDown(other) ? cardBack(art.side.color) : face),
            .title = title,
            .aside = verdict,
            .asideColor = isClear ? &ThemeColors::good : &ThemeColors::bad,
            .tile = world.tileOf(other)};
}

void SightPanel::describePointer()
{
    const std::optional<UnitId> viewer = m_workspace.focusUnit();
    const std::optional<Selection::Pointer>& pointer = m_workspace.selection.pointer();
    if (!viewer || !pointer || !m_workspace.playback.battle()->world().grid().contains(pointer->tile)) {
        m_pointed->setText(viewer ? tr("Point at a tile to trace the line to it.") : QString());
        return;
    }
    const World& world = m_workspace.playback.battle()->world();
    const SightLine line = traceSight(world, world.cellOf(*viewer), world.grid().cellAt(pointer->tile));
    m_pointed->setText(tr("To %1: %2").arg(toQt(toText(pointer->tile)), toQt(describe(world, line))));
}

} // namespace sandtable
