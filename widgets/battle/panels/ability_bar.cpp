#include "widgets/battle/panels/ability_bar.h"

#include "core/wording/ability_text.h"

namespace sandtable {
namespace {

// One for each number key. The console reaches any further ones.
constexpr int mostButtons = 9;

} // namespace

AbilityBar::AbilityBar(Workspace& workspace)
    : m_workspace(workspace)
{
    setObjectName("abilityBar");
    setAttribute(Qt::WA_StyledBackground);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    setFixedHeight(fontMetrics().height() + 16);
    QBoxLayout* layout = makeRow(this, {QMargins(6, 1, 6, 1), 4});
    for (int index = 0; index < mostButtons; ++index) {
        QAction* action = addNewAction(
            this, {"", tr("Ability %1").arg(index + 1), tr("Pick this ability"), {}, Qt::Key_1 + index}, [this, index] {
                const ActionId ability = abilities()[static_cast<std::size_t>(index)];
                m_workspace.aiming.pick(m_workspace.aiming.ability() == ability ? std::nullopt
                                                                                : std::optional(ability));
            });
        action->setObjectName(QString("ability%1").arg(index + 1));
        action->setCheckable(true);
        layout->addWidget(m_buttons.emplace_back(makeButton(action, Qt::ToolButtonTextOnly)));
    }
    layout->addWidget(m_none);
    layout->addStretch();
    connect(&workspace.hand, &Hand::changed, this, &AbilityBar::refresh);
    connect(&workspace.aiming, &Aiming::changed, this, &AbilityBar::refresh);
    refresh();
}

std::span<const ActionId> AbilityBar::abilities() const
{
    const std::optional<UnitId> user = m_workspace.aiming.user();
    return user ? m_workspace.playback.battle()->scenario().unit(*user).abilities : std::span<const ActionId>();
}

void AbilityBar::refresh()
{
    const Aiming& aiming = m_workspace.aiming;
    const Battle* battle = m_workspace.playback.battle();
    // It stays through the turns of units with none, or the board would jump.
    const auto isPlayedWithAbilities = [&](UnitId unit) {
        const ScenarioUnit& own = battle->scenario().unit(unit);
        return !own.abilities.empty() && m_workspace.branches.current().players.people.contains(own.side);
    };
    setVisible(battle != nullptr
               && (!abilities().empty() || std::ranges::any_of(battle->scenario().unitIds(), isPlayedWithAbilities)));
    m_none->setVisible(aiming.user() && abilities().empty());
    for (std::size_t index = 0; index < m_buttons.size(); ++index) {
        QAction& action = *m_buttons[index]->defaultAction();
        const bool exists = index < abilities().size();
        action.setVisible(exists);
        m_buttons[index]->setVisible(exists);
        if (!exists)
            continue;
        const ActionId ability = abilities()[index];
        const QString name = toQt(battle->scenario().arsenal()[ability].spec.name);
        const QString readiness = toQt(readinessText(battle->world(), *aiming.user(), ability));
        const QString caption =
            QString("%1  %2").arg(index + 1).arg(fontMetrics().elidedText(name, Qt::ElideRight, 110));
        action.setText(plainCaption(readiness == "ready" ? caption : QString("%1 (%2)").arg(caption, readiness)));
        action.setToolTip(plainTooltip(name + '\n' + toQt(abilitySummary(battle->scenario(), ability))));
        action.setEnabled(aiming.canPick(ability));
        action.setChecked(aiming.ability() == ability);
    }
}

} // namespace sandtable
