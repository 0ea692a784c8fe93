#include "widgets/battle/panels/ability_bar.h"

#include "core/rules/resources.h"
#include "core/wording/ability_text.h"

#include <QMenu>

namespace sandtable {
namespace {

// One for each number key.
constexpr std::size_t mostButtons = 9;
constexpr int widestCaption = 110;

// What it costs, or why it cannot be used. A turn that is merely spent shows in the hand bar.
QString termsOf(const World& world, UnitId unit, ActionId action)
{
    const Arsenal& arsenal = world.arsenal();
    const Costs& costs = arsenal[action].costs;
    for (const Cost& cost : costs)
        if (cost.resource >= ResourceId::FirstOwn && checkCosts(world, unit, {cost}))
            return AbilityBar::tr("needs %1").arg(toQt(priceText(arsenal, {{cost.resource, cost.amount}})));
    const QString readiness = toQt(readinessText(world, unit, action));
    const std::optional<Refusal> refusal = arsenal[action].weapon ? std::nullopt : checkReady(world, unit, action);
    if (refusal)
        return refusal == Refusal::ConditionNotMet ? AbilityBar::tr("not now") : readiness;
    const QString price = toQt(priceText(arsenal, costs));
    if (price.isEmpty())
        return readiness == "ready" && !costs.empty() ? AbilityBar::tr("1 action") : readiness;
    return readiness == "ready" ? price : price + ", " + readiness;
}

} // namespace

AbilityBar::AbilityBar(Workspace& workspace)
    : m_workspace(workspace)
{
    setObjectName("abilityBar");
    setAttribute(Qt::WA_StyledBackground);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    QBoxLayout* layout = makeRow(this, {QMargins(6, 1, 6, 1), 4});
    for (std::size_t index = 0; index < mostButtons; ++index) {
        QAction* action = addNewAction(
            this,
            {"", tr("Ability %1").arg(index + 1), tr("Pick this ability"), {}, Qt::Key_1 + static_cast<int>(index)},
            [this, index] {
                m_workspace.aiming.toggle(m_choices[index]);
                refresh();
            });
        action->setObjectName(QString("ability%1").arg(index + 1));
        action->setCheckable(true);
        layout->addWidget(m_buttons.emplace_back(makeButton(action, Qt::ToolButtonTextOnly)));
    }
    m_more->setObjectName("moreAbilities");
    m_more->setText(tr("More…"));
    m_more->setToolTip(tr("The weapons and abilities that do not fit in the bar"));
    m_more->setFocusPolicy(Qt::TabFocus);
    m_more->setPopupMode(QToolButton::InstantPopup);
    m_more->setMenu(new QMenu(m_more));
    m_more->menu()->setToolTipsVisible(true);
    layout->addWidget(m_more);
    layout->addWidget(m_none);
    layout->addStretch();
    connect(m_more->menu(), &QMenu::aboutToShow, this, &AbilityBar::fillMore);
    connect(&workspace.hand, &Hand::changed, this, &AbilityBar::refresh);
    connect(&workspace.aiming, &Aiming::changed, this, &AbilityBar::refresh);
    refresh();
}

void AbilityBar::setLow(bool isLow)
{
    m_isLow = isLow;
    for (QToolButton* button : findChildren<QToolButton*>())
        setFlag(*button, "small", isLow);
    refresh();
}

void AbilityBar::resizeEvent(QResizeEvent* /*event*/)
{
    showThoseThatFit();
}

void AbilityBar::refresh()
{
    const Battle* battle = m_workspace.playback.battle();
    m_choices = m_workspace.aiming.choices();
    // It stays through the turns of units with none, or the board would jump.
    const auto isPlayedWithChoices = [&](UnitId unit) {
        const ScenarioUnit& own = battle->scenario().unit(unit);
        return (!own.abilities.empty() || own.weapons.size() > 1)
            && m_workspace.branches.current().players.people.contains(own.side);
    };
    const bool hasTwoLines = !m_isLow && battle != nullptr && battle->scenario().hasMechanics();
    setFixedHeight(hasTwoLines ? 2 * fontMetrics().height() + 12 : fontMetrics().height() + (m_isLow ? 8 : 16));
    setVisible(battle != nullptr
               && (!m_choices.empty() || std::ranges::any_of(battle->scenario().unitIds(), isPlayedWithChoices)));
    m_none->setVisible(m_workspace.aiming.user() && m_choices.empty());
    for (std::size_t index = 0; index < m_buttons.size(); ++index) {
        QAction& action = *m_buttons[index]->defaultAction();
        action.setVisible(index < m_choices.size());
        if (index < m_choices.size())
            dress(action, index, hasTwoLines);
    }
    showThoseThatFit();
}

void AbilityBar::dress(QAction& action, std::size_t index, bool hasTwoLines) const
{
    const Aiming& aiming = m_workspace.aiming;
    const World& world = m_workspace.playback.battle()->world();
    const ActionId choice = m_choices[index];
    const Action& deed = world.arsenal()[choice];
    const QString name = deed.spec.name.empty() ? tr("weapon") : toQt(deed.spec.name);
    const QString readiness = toQt(readinessText(world, *aiming.user(), choice));
    const QString obstacle = aiming.obstacleTo(choice);
    const QString terms = world.scenario().hasMechanics() ? termsOf(world, *aiming.user(), choice) : readiness;
    const QString caption = (index < mostButtons ? QString("%1  ").arg(index + 1) : QString())
        + fontMetrics().elidedText(name, Qt::ElideRight, widestCaption);
    action.setText(plainCaption(terms == "ready" ? caption : QString("%1 (%2)").arg(caption, terms)));
    // A button shows the icon text, and a menu the text.
    action.setIconText(hasTwoLines
                           ? caption + '\n' + fontMetrics().elidedText(terms, Qt::ElideRight, widestCaption * 3 / 2)
                           : (m_isLow ? plainCaption(caption) : QString()));
    QStringList lines{toQt(abilitySummary(world.scenario(), choice)),
                      obstacle.isEmpty() ? tr("Now: %1").arg(readiness) : tr("Not now: %1").arg(obstacle)};
    if (!deed.weapon)
        lines.prepend(name);
    action.setToolTip(plainTooltip(lines.join('\n')));
    action.setEnabled(obstacle.isEmpty());
    action.setChecked(aiming.picked() == choice);
}

void AbilityBar::showThoseThatFit()
{
    const int spacing = layout()->spacing();
    int room = rect().marginsRemoved(layout()->contentsMargins()).width();
    for (m_buttonsShown = 0; m_buttonsShown < std::min(m_choices.size(), mostButtons); ++m_buttonsShown) {
        room -= m_buttons[m_buttonsShown]->sizeHint().width() + spacing;
        if (room < (m_buttonsShown + 1 < m_choices.size() ? m_more->sizeHint().width() : -spacing))
            break;
    }
    for (std::size_t index = 0; index < m_buttons.size(); ++index)
        m_buttons[index]->setVisible(index < m_buttonsShown);
    m_more->setVisible(m_buttonsShown < m_choices.size());
}

void AbilityBar::fillMore()
{
    m_more->menu()->clear();
    for (std::size_t index = m_buttonsShown; index < m_choices.size(); ++index) {
        QAction* action = m_more->menu()->addAction(QString());
        action->setCheckable(true);
        dress(*action, index, false);
        connect(action, &QAction::triggered, this,
                [this, choice = m_choices[index]] { m_workspace.aiming.toggle(choice); });
    }
}

} // namespace sandtable
