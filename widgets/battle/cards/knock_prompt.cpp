#include "widgets/battle/cards/knock_prompt.h"

#include "core/rules/knock/reserves.h"
#include "core/rules/knock/scores.h"
#include "widgets/common/controls.h"

#include <QKeyEvent>
#include <QPainter>

namespace sandtable {
namespace {

QLabel* makeCentred(const QString& text, const char* role)
{
    QLabel* label = makeLabel(text, role);
    label->setAlignment(Qt::AlignCenter);
    return label;
}

} // namespace

KnockPrompt::KnockPrompt(Workspace& workspace, QWidget& window)
    : QWidget(&window)
    , m_workspace(workspace)
{
    const World& world = workspace.playback.battle()->world();
    const std::vector<UnitId> cards = faceDownOf(world, world.sideOf(*workspace.hand.actor()));
    setObjectName("knockPrompt");
    setAccessibleName(tr("Knock early?"));
    m_card->setProperty("role", "card");
    m_neverAgain->setToolTip(tr("View > Effects brings this question back"));

    const QString reveals = cards.size() == 1 ? tr("You will reveal 1 hidden card,")
                                              : tr("You will reveal %1 hidden cards,").arg(cards.size());
    QLabel* text = makeCentred(reveals + '\n' + tr("and the other sides take their final turn."), "");
    text->setObjectName("knockText");
    QPushButton* cancel = makePlainButton("cancelKnock", tr("Cancel"));
    QPushButton* confirm = makePlainButton("confirmKnock", tr("Knock!"));
    confirm->setProperty("role", "daring");
    m_controls = {cancel, confirm, m_neverAgain};

    QBoxLayout* inner = makeColumn(m_card, {QMargins(26, 18, 26, 14), 10},
                                   {makeCentred(tr("Knock early?"), "figure"), makeCards(cards), text});
    if (const SideId side = world.sideOf(cards.front()); !hasHurtRival(Observation(world, side), side))
        inner->addWidget(makeCentred(tr("No other side has lost any health, so you would lose."), "fault"));
    inner->addWidget(makeCentred(tr("This cannot be undone."), "fault"));
    inner->addLayout(makeRow(nullptr, {}, {cancel, confirm}));
    inner->addWidget(m_neverAgain, 0, Qt::AlignHCenter);
    makeColumn(this, {}, {{m_card, 0, Qt::AlignCenter}});

    for (QPushButton* button : {cancel, confirm}) {
        button->setAutoDefault(true);
        connect(button, &QPushButton::clicked, this, &KnockPrompt::clicked);
    }
    connect(cancel, &QPushButton::clicked, this, &KnockPrompt::dismiss);
    connect(confirm, &QPushButton::clicked, this, &KnockPrompt::knock);
    connect(&workspace.playback, &Playback::moved, this, &KnockPrompt::dismiss);
    window.installEventFilter(this);
    setGeometry(window.rect());
    show();
    cancel->setFocus();
}

QLayout* KnockPrompt::makeCards(std::span<const UnitId> cards) const
{
    const World& world = m_workspace.playback.battle()->world();
    QBoxLayout* row = makeRow(nullptr, {}, {{}});
    for (const UnitId card : cards) {
        const UnitArt& art = m_workspace.battleArt()[indexOf(card)];
        const bool isHidden = m_workspace.viewpoint.on(world).hides(card);
        QLabel* face = makeCentred({}, "plate");
        face->setPixmap(spriteIcon(isHidden ? cardBack(art.side.color) : art.standing).pixmap(4 * tilePixels));
        QLabel* name = makeCentred(
            fontMetrics().elidedText(m_workspace.viewpoint.nameOf(world, card), Qt::ElideRight, 130), "headline");
        name->setObjectName("knockCard");
        row->addLayout(makeColumn(nullptr, {.between = 3}, {face, name}));
    }
    row->addStretch();
    return row;
}

void KnockPrompt::dismiss()
{
    if (isHidden())
        return;
    hide();
    deleteLater();
    emit m_workspace.hand.tookOver();
}

void KnockPrompt::knock()
{
    if (m_neverAgain->isChecked())
        m_workspace.preferences.set(Setting::ConfirmKnock, false);
    dismiss();
    m_workspace.hand.order<Knock>();
}

// The window's shortcuts, and its other controls, wait until the question is answered.
bool KnockPrompt::event(QEvent* event)
{
    if (event->type() != QEvent::ShortcutOverride)
        return QWidget::event(event);
    event->accept();
    return true;
}

bool KnockPrompt::focusNextPrevChild(bool next)
{
    m_controls[(m_controls.indexOf(focusWidget()) + (next ? 1 : m_controls.size() - 1)) % m_controls.size()]
        ->setFocus();
    return true;
}

bool KnockPrompt::eventFilter(QObject* watched, QEvent* event)
{
    if (event->type() == QEvent::Resize)
        setGeometry(parentWidget()->rect());
    return QWidget::eventFilter(watched, event);
}

void KnockPrompt::paintEvent(QPaintEvent* /*event*/)
{
    QPainter(this).fillRect(rect(), QColor(0, 0, 0, 150));
}

void KnockPrompt::mousePressEvent(QMouseEvent* event)
{
    if (!m_card->geometry().contains(event->position().toPoint()))
        dismiss();
}

void KnockPrompt::keyPressEvent(QKeyEvent* event)
{
    if (event->key() == Qt::Key_Escape)
        dismiss();
}

} // namespace sandtable
