#include "widgets/forms/formula_panel.h"

#include "core/rules/actions/strikes.h"
#include "core/rules/position.h"
#include "core/wording/forecast_text.h"
#include "widgets/forms/document_target.h"
#include "widgets/forms/field_row.h"

namespace sandtable {
namespace {

// Whether all that a formula could read of the target's place, but the distance, would be the same there.
bool isLikeItsPlace(const World& world, UnitId attacker, UnitId target, Cell cell)
{
    const Grid& walked = world.gridFor(target);
    const auto positionsAt = [&](Cell at) {
        return positionsOf(world, attacker, target, {world.cellOf(attacker), at});
    };
    return cell == world.cellOf(target)
        || (!walked.blocksMovement(cell) && world.hasRoomFor(target, cell)
            && walked.terrainIndexAt(cell) == walked.terrainIndexAt(world.cellOf(target))
            && positionsAt(cell) == positionsAt(world.cellOf(target)));
}

// The chance comes from playing the attack, so the target must really stand that far off.
QString knockOutAt(const World& world, UnitId attacker, UnitId target, int distance)
{
    if (attacker == target || !world.isStanding(attacker) || !world.isStanding(target))
        return {};
    const Grid& grid = world.grid();
    for (const Cell cell : grid.openCells()) {
        if (grid.distance(world.footprintOf(attacker), world.footprintOf(target, cell)) != distance
            || !isLikeItsPlace(world, attacker, target, cell))
            continue;
        World trial = world.twin();
        trial.place(target, cell);
        return toQt(knockOutText(trial, attacker, target));
    }
    return {};
}

} // namespace

FormulaPanel::FormulaPanel(Workspace& workspace)
    : m_workspace(workspace)
    , m_target(ownerTarget(workspace, [&workspace] { return workspace.rulesOwner(); }))
{
    setObjectName("formulas");
    setWidgetResizable(true);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setFocusPolicy(Qt::NoFocus);
    setMinimumHeight(48);
    m_notice->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);

    auto* page = new QWidget;
    QBoxLayout* layout = makeColumn(page, {QMargins(0, 2, 0, 2), 0}, {m_notice, makePairRow()});
    for (const FormulaKind kind : formulaKinds) {
        layout->addWidget(m_rows.emplace_back(
            new FieldRow(*findField(encounterFields(), keyOf(kind)), *m_target, FieldRow::Room::Wide)));
        QLabel* preview = m_previews.emplace_back(makeWrappingLabel({}, "muted"));
        preview->setObjectName(toQt(keyOf(kind)) + ".preview");
        preview->setContentsMargins(m_rows.back()->inputIndent() + 3, 0, 8, 2);
        layout->addWidget(preview);
    }
    layout->addStretch();
    setWidget(page);

    connect(m_target.get(), &FormTarget::changed, this, &FormulaPanel::refresh);
    connect(m_target.get(), &FormTarget::retargeted, this, [this] {
        for (FieldRow* row : m_rows)
            row->startOver();
        refresh();
    });
    connect(&workspace.document, &Document::opened, m_attacker, &QComboBox::clear);
}

FormulaPanel::~FormulaPanel()
{
    // The rows read the target as they lose the focus, so they must go before it.
    for (FieldRow* row : m_rows)
        row->retire();
    delete takeWidget();
}

QLayout* FormulaPanel::makePairRow()
{
    m_distance->setAccessibleName(tr("Distance to preview"));
    m_distance->setToolTip(tr("Height, cover and facing are as the two stand on the map."));
    m_distance->setRange(1, 512);
    for (QComboBox* box : {m_attacker, m_defender}) {
        box->setMinimumContentsLength(8);
        connect(box, &QComboBox::activated, this, &FormulaPanel::refresh);
    }
    connect(m_distance, &QSpinBox::valueChanged, this, &FormulaPanel::refresh);

    return makeRow(nullptr, {QMargins(8, 1, 8, 3), 6},
                   {makeLabel(tr("Preview"), "section"),
                    m_attacker,
                    makeLabel(tr("strikes"), "muted"),
                    m_defender,
                    makeLabel(tr("at"), "muted"),
                    m_distance,
                    {m_knockOut, 1, Qt::AlignRight}});
}

void FormulaPanel::listUnits()
{
    const std::span<const UnitSpec> units = m_workspace.document.units();
    QStringList names;
    for (const UnitSpec& unit : units)
        names << toQt(unit.name);
    if (m_attacker->count() == names.size() && property("names") == names)
        return;
    setProperty("names", names);
    for (QComboBox* box : {m_attacker, m_defender}) {
        box->clear();
        box->addItems(names);
    }
    const auto rival =
        std::ranges::find_if(units, [&](const UnitSpec& unit) { return unit.side != units.front().side; });
    m_defender->setCurrentIndex(rival != units.end() ? static_cast<int>(rival - units.begin()) : 0);
}

void FormulaPanel::refresh()
{
    listUnits();
    m_notice->setText(m_target->notice());
    m_notice->setVisible(!m_target->notice().isEmpty());
    for (FieldRow* row : m_rows)
        row->refresh();
    if (m_workspace.document.isCheckPending())
        return;

    std::optional<World> world;
    Strike strike;
    const auto attacker = static_cast<UnitId>(m_attacker->currentIndex());
    const auto target = static_cast<UnitId>(m_defender->currentIndex());
    if (const ScenarioPtr& scenario = m_workspace.document.scenario()) {
        strike = strikeBetween(world.emplace(*scenario, BattleSeed{}), attacker, target);
        strike.distance = m_distance->value();
    }
    m_knockOut->setText(world ? knockOutAt(*world, attacker, target, strike.distance) : QString());
    for (const FormulaKind kind : formulaKinds) {
        const FieldRow& row = *m_rows[indexOf(kind)];
        QLabel& preview = *m_previews[indexOf(kind)];
        setFlag(preview, "wrong", row.hasProblem());
        if (row.hasProblem())
            preview.setText(row.explanation());
        else
            preview.setText(world ? toQt(workingText(*world, kind, strike))
                                  : tr("The result appears once Problems lists no errors."));
    }
}

} // namespace sandtable
