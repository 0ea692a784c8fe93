#include "widgets/battle/cards/card_bar.h"

#include "core/rules/knock/reserves.h"
#include "core/rules/knock/scores.h"
#include "core/wording/refusal_text.h"
#include "widgets/battle/cards/knock_prompt.h"
#include "widgets/look/theme.h"

#include <QMenu>
#include <QPainter>

namespace sandtable {
namespace {

constexpr int pulseMs = 2000;
constexpr int narrowestWithViewer = 500;

class GlowingButton final : public QPushButton {
public:
    GlowingButton(const QString& text, const QVariantAnimation& pulse)
        : QPushButton(text)
        , m_pulse(pulse)
    {
        connect(&pulse, &QVariantAnimation::valueChanged, this, qOverload<>(&QWidget::update));
    }

protected:
    void paintEvent(QPaintEvent* event) override
    {
        QPushButton::paintEvent(event);
        if (m_pulse.state() != QAbstractAnimation::Running)
            return;
        const qreal glow = m_pulse.currentValue().toReal();
        QPainter painter(this);
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(QPen(QColor(255, 214, 130, qRound(255 * glow)), 2));
        painter.setBrush(QColor(255, 200, 120, qRound(70 * glow)));
        painter.drawRoundedRect(rect().adjusted(1, 1, -1, -1), 5, 5);
    }

private:
    const QVariantAnimation& m_pulse;
};

} // namespace

CardBar::CardBar(Workspace& workspace)
    : m_workspace(workspace)
    , m_viewAs(new QMenu(this))
    , m_knock(addNewAction(this,
                           {"knock",
                            tr("K&nock Early"),
                            tr("Reveal your last one or two cards, and begin the final turn"),
                            {},
                            tr("Shift+K")},
                           [this] { askToKnock(); }))
    , m_button(new GlowingButton(tr("Knock Early"), m_pulse))
{
    setObjectName("cardBar");
    m_viewAs->setObjectName("viewAsMenu");
    m_viewAs->setIcon(themedIcon("sight"));
    m_viewAs->menuAction()->setToolTip(tr("A side sees only the backs of the other sides' face-down units"));
    m_waiting->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    m_scores->setMinimumWidth(1);
    m_button->setObjectName("knockButton");
    m_button->setProperty("role", "daring");
    m_button->setFocusPolicy(Qt::TabFocus);
    m_pulse.setKeyValues({{0, 0.0}, {0.5, 1.0}, {1, 0.0}});
    m_pulse.setDuration(pulseMs);
    m_pulse.setLoopCount(-1);

    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    m_viewAsButton = makeButton(m_viewAs->menuAction(), Qt::ToolButtonTextBesideIcon);
    m_viewAsButton->setPopupMode(QToolButton::InstantPopup);
    makeRow(this, {QMargins(4, 0, 6, 3), 8}, {m_viewAsButton, m_badge, {m_waiting, 1}, m_scores, m_button});

    connect(m_viewAs, &QMenu::aboutToShow, this, &CardBar::fillViewAs);
    connect(m_button, &QPushButton::clicked, m_knock, &QAction::trigger);
    connect(&workspace.hand, &Hand::changed, this, &CardBar::refresh);
    connect(&workspace.viewpoint, &Viewpoint::changed, this, &CardBar::refresh);
    connect(&workspace.preferences, &Preferences::changed, this, &CardBar::refresh);
    refresh();
}

void CardBar::holdBadge(bool isHeld)
{
    if (std::exchange(m_isBadgeHeld, isHeld) != isHeld)
        refresh();
}

void CardBar::resizeEvent(QResizeEvent* /*event*/)
{
    const bool isNarrow = width() < narrowestWithViewer;
    m_viewAsButton->setToolButtonStyle(isNarrow ? Qt::ToolButtonIconOnly : Qt::ToolButtonTextBesideIcon);
    for (QWidget* part : QWidgetList{m_badge, m_scores, m_button})
        setFlag(*part, "small", isNarrow);
    if (const Battle* battle = m_workspace.playback.battle())
        showBadge(battle->world());
}

void CardBar::fillViewAs()
{
    m_viewAs->clear();
    const auto add = [this](const QString& text, const std::optional<std::string>& side) {
        QAction* action = m_viewAs->addAction(text, this, [this, side] { m_workspace.viewpoint.set(side); });
        action->setCheckable(true);
        action->setChecked(side == m_workspace.viewpoint.sideName());
    };
    add(tr("The designer"), std::nullopt);
    if (const Battle* battle = m_workspace.playback.battle())
        for (const SideId side : battle->scenario().sideIds())
            add(plainCaption(toQt(battle->scenario().sideName(side))), battle->scenario().sideName(side));
}

void CardBar::refresh()
{
    const Battle* battle = m_workspace.playback.battle();
    const std::optional<std::string>& viewer = m_workspace.viewpoint.sideName();
    m_viewAs->setTitle(
        tr("View as %1")
            .arg(viewer ? plainCaption(fontMetrics().elidedText(toQt(*viewer), Qt::ElideRight, 80)) : tr("designer")));

    const bool hasRule = battle != nullptr && battle->scenario().playsKnockEarly();
    const QString obstacle = whyNoKnock();
    m_knock->setEnabled(obstacle.isEmpty());
    m_button->setEnabled(obstacle.isEmpty());
    m_button->setToolTip(obstacle.isEmpty() ? m_knock->toolTip() : plainTooltip(obstacle));
    if (obstacle.isEmpty() && !m_workspace.preferences.isOn(Setting::ReduceMotion))
        m_pulse.start();
    else
        m_pulse.stop();
    m_button->setVisible(hasRule);
    m_scores->setVisible(hasRule);
    setVisible(hasRule || viewer || (battle != nullptr && !battle->scenario().reserves().empty()));
    if (hasRule)
        showScores(battle->world());
    if (battle != nullptr)
        showBadge(battle->world());
}

void CardBar::showScores(const World& world)
{
    const std::vector<Score> scores = scoresOf(m_workspace.viewpoint.on(world));
    QStringList parts;
    for (const SideId side : world.scenario().sideIds())
        parts << QString("%1 %2").arg(
            fontMetrics().elidedText(toQt(world.scenario().sideName(side)), Qt::ElideRight, 70),
            QString::number(scores[indexOf(side)].total()));
    m_scores->setText(parts.join(" · "));
    m_scores->setToolTip(plainTooltip(
        tr("Scores: %1\nEach is the mean percentage of health that a side's units have lost. The lowest wins.")
            .arg(m_scores->text())));
}

void CardBar::showBadge(const World& world)
{
    const bool isShown = world.state().finale && !world.state().outcome && !m_isBadgeHeld;
    QStringList names;
    for (const turns::OrderEntry& entry : isShown ? turns::order(world) : std::vector<turns::OrderEntry>())
        if (awaitsLastTurn(world, entry.unit))
            names << toQt(world.scenario().label(entry.unit));
    m_badge->setVisible(isShown);
    layout()->activate();
    m_waiting->setText(fontMetrics().elidedText(names.join(", "), Qt::ElideRight, m_waiting->width()));
    m_waiting->setToolTip(names.isEmpty() ? QString()
                                          : plainTooltip(tr("Still to take a last turn: %1").arg(names.join(", "))));
}

QString CardBar::whyNoKnock() const
{
    const Battle* battle = m_workspace.playback.battle();
    const std::optional<UnitId> actor = m_workspace.hand.actor();
    if (battle == nullptr || battle->isOver())
        return tr("No battle is in progress.");
    if (battle->state().finale)
        return tr("The final turn has already begun.");
    if (!actor)
        return m_workspace.branches.current().players.people.empty()
            ? tr("The AI is playing. Play by Hand or Take Over to knock yourself.")
            : tr("It is not your turn.");
    const std::optional<Refusal> refusal = battle->check(Knock{*actor});
    return refusal ? tr("No knock now: %1.").arg(toQt(describe(*battle, Knock{*actor}, *refusal))) : QString();
}

void CardBar::askToKnock()
{
    if (m_workspace.preferences.isOn(Setting::ConfirmKnock))
        connect(new KnockPrompt(m_workspace, *window()), &KnockPrompt::clicked, this, &CardBar::promptClicked);
    else
        m_workspace.hand.order<Knock>();
}

} // namespace sandtable
