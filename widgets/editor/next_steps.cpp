#include "widgets/editor/next_steps.h"

#include "core/base/lists.h"
#include "widgets/editor/type_choice.h"
#include "widgets/models/support/bundled.h"

namespace sandtable {
namespace {

// One of the user's own if there are any, and for choice one that is usually on that side.
std::string typeToSuggest(const Workspace& workspace, const std::string& side)
{
    const Document& document = workspace.document;
    const std::vector<std::string> own = collected(typesIn(document.encounter()), &Owner::name);
    const std::string& inHand = workspace.editor.unitType();
    if (paletteType(document.encounter(), inHand) != nullptr && usualSideOf(document, inHand) == side
        && (own.empty() || findType(document.encounter(), inHand)))
        return inHand;
    for (const std::string& wanted : {side, std::string()})
        for (const std::string& name : own)
            if (usualSideOf(document, name) == wanted && !specOfType(document.encounter(), name).isProp)
                return name;
    return side == partySide ? "knight" : "goblin";
}

} // namespace

NextSteps::NextSteps(Workspace& workspace)
    : m_workspace(workspace)
    , m_close(makeButton(
          makeAction(this, {"closeNextSteps", tr("Close"), tr("Close this advice"), "cross"}, [this] { hide(); })))
{
    setObjectName("nextSteps");
    setAttribute(Qt::WA_StyledBackground);
    m_advice->setContentsMargins({});
    m_advice->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    m_close->setIconSize({12, 12});
    makeRow(this, {QMargins(8, 2, 4, 2), 6}, {{m_advice, 1}, m_act, m_close});
    hide();
    connect(m_act, &QPushButton::clicked, this, &NextSteps::act);
    connect(&workspace.document, &Document::opened, this, &QWidget::hide);
    connect(&workspace.document, &Document::checked, this, &NextSteps::refresh);
    // Whoever turns to another mode has found the next step for themselves.
    connect(&workspace.preferences, &Preferences::modeChanged, this, [this] {
        if (step() == Step::Polish)
            hide();
    });
}

void NextSteps::resizeEvent(QResizeEvent* event)
{
    // It is as tall at every step, so that the map does not shift under the pointer.
    const bool isNarrow = width() < fontMetrics().horizontalAdvance('m') * 34;
    setFixedHeight(fontMetrics().lineSpacing() * (isNarrow ? 4 : 2) + 12);
    QWidget::resizeEvent(event);
}

NextSteps::Step NextSteps::step() const
{
    const std::span<const UnitSpec> units = m_workspace.document.units();
    if (std::ranges::any_of(units, [&](const UnitSpec& unit) { return unit.side != units.front().side; }))
        return Step::Polish;
    return !units.empty() && units.front().side == partySide ? Step::Foes : Step::Party;
}

void NextSteps::refresh()
{
    const Step now = step();
    // In the order of the Step enumerators.
    m_advice->setText(QStringList{
        tr("1 of 3. Place the party: choose a type, and click the map."),
        tr("2 of 3. Now place some foes for the party to fight."),
        tr("3 of 3. It plays, and the odds follow each edit. Paint some terrain, or set a goal.")}[static_cast<int>(
        now)]);
    m_act->setText(QStringList{tr("Place the Party"), tr("Place Foes"), tr("Set a Goal")}[static_cast<int>(now)]);
    m_close->setVisible(now == Step::Polish);
    if (now != Step::Polish)
        show();
}

void NextSteps::act()
{
    if (step() == Step::Polish) {
        emit m_workspace.editor.revealRequested({{}, "rules.objective"});
        hide();
        return;
    }
    const std::string side(step() == Step::Party ? partySide : foesSide);
    m_workspace.editor.setUnitType(typeToSuggest(m_workspace, side), side);
    emit m_workspace.editor.revealRequested({{}, "units"});
}

} // namespace sandtable
