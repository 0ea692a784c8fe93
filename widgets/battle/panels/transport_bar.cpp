#include "widgets/battle/panels/transport_bar.h"

#include "widgets/battle/panels/timeline_slider.h"
#include "widgets/look/theme.h"

#include <QComboBox>

#include <limits>

namespace sandtable {
namespace {

// The play button, a timeline that can still be aimed at, and the gaps round them.
constexpr int narrowestTransport = 160;

} // namespace

TransportBar::TransportBar(Workspace& workspace)
    : m_workspace(workspace)
{
    Playback* playback = &workspace.playback;
    m_play = makeAction(this, {"play", tr("&Play"), tr("Play or pause the battle"), "play", Qt::Key_Space},
                        [=] { playback->isPlaying() ? playback->pause() : playback->play(); });
    // In a live fight Space punches.
    m_play->setShortcuts({Qt::Key_Space, Qt::Key_P});
    m_backwards = {
        makeAction(this, {"toStart", tr("To the &Start"), tr("Go to the start"), "to-start", Qt::Key_Home},
                   [=] { playback->seek(0); }),
        makeAction(this,
                   {"turnBack", tr("Back a Turn"), tr("Go back one turn, or one second"), "turn-back", Qt::Key_PageUp},
                   [=] { playback->turnBack(); }),
        makeAction(
            this,
            {"stepBack", tr("&Back an Action"), tr("Go back one action, or one tick"), "step-back", Qt::Key_Comma},
            [=] { playback->stepBack(); }),
    };
    m_forwards = {
        makeAction(
            this,
            {"stepForward", tr("&Next Action"), tr("Play one action, or one tick"), "step-forward", Qt::Key_Period},
            [=] { playback->stepForward(); }),
        makeAction(this,
                   {"turnForward", tr("Next &Turn"), tr("Go to the next turn, or on by one second"), "turn-forward",
                    Qt::Key_PageDown},
                   [=] { playback->turnForward(); }),
        makeAction(this, {"toEnd", tr("To the &End"), tr("Go to the end"), "to-end", Qt::Key_End},
                   [=] { playback->seek(std::numeric_limits<std::size_t>::max()); }),
    };
    addActions(m_backwards + QList{m_play} + m_forwards);

    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
    QBoxLayout* layout = makeRow(this, {QMargins(4, 2, 8, 2), 0});
    layout->setSizeConstraint(QLayout::SetNoConstraint);
    QHash<const QAction*, QWidget*> buttons;
    for (QAction* action : actions())
        layout->addWidget(buttons[action] = makeButton(action));
    QComboBox* speed = makeSpeedBox();
    m_spares = {{buttons[m_backwards[2]], buttons[m_forwards[0]]},
                {buttons[m_backwards[0]], buttons[m_forwards[2]]},
                {speed},
                {m_position},
                {buttons[m_backwards[1]], buttons[m_forwards[1]]}};
    layout->addSpacing(4);
    layout->addWidget(speed);
    layout->addSpacing(4);
    layout->addWidget(new TimelineSlider(workspace), 1);
    layout->addWidget(m_position);
    m_position->setAlignment(Qt::AlignRight | Qt::AlignVCenter);

    connect(playback, &Playback::moved, this, &TransportBar::refresh);
    connect(playback, &Playback::playingChanged, this, &TransportBar::refresh);
    refresh();
}

void TransportBar::setCompact(bool isCompact)
{
    m_isCompact = isCompact;
    showThoseThatFit();
}

QSize TransportBar::minimumSizeHint() const
{
    return {narrowestTransport, layout()->minimumSize().height()};
}

void TransportBar::resizeEvent(QResizeEvent* /*event*/)
{
    showThoseThatFit();
}

void TransportBar::showThoseThatFit()
{
    int room = m_isCompact ? -1 : width() - narrowestTransport;
    for (const QWidgetList& group : std::as_const(m_spares)) {
        for (const QWidget* widget : group)
            room -= std::max(widget->minimumWidth(), widget->sizeHint().width());
        for (QWidget* widget : group)
            widget->setVisible(room >= 0);
    }
}

QComboBox* TransportBar::makeSpeedBox()
{
    auto* box = new QComboBox;
    box->setObjectName("speed");
    box->setAccessibleName(tr("Speed"));
    box->setToolTip(tr("Playing speed"));
    box->setFocusPolicy(Qt::TabFocus);
    for (const double speed : {0.25, 0.5, 1.0, 2.0, 4.0, 8.0, 16.0})
        box->addItem(tr("%1×").arg(speed), speed);
    box->setCurrentIndex(box->findData(m_workspace.playback.speed()));
    connect(box, &QComboBox::currentIndexChanged, this,
            [this, box] { m_workspace.playback.setSpeed(box->currentData().toDouble()); });
    const auto shift = [box](int by) {
        box->setCurrentIndex(std::clamp(box->currentIndex() + by, 0, box->count() - 1));
    };
    addNewAction(this, {"slower", tr("S&lower"), tr("Play at half the speed"), {}, Qt::Key_BracketLeft},
                 [shift] { shift(-1); });
    addNewAction(this, {"faster", tr("&Faster"), tr("Play at twice the speed"), {}, Qt::Key_BracketRight},
                 [shift] { shift(1); });
    return box;
}

void TransportBar::refresh()
{
    const Playback& playback = m_workspace.playback;
    m_play->setEnabled(playback.canPlay());
    m_play->setText(playback.isPlaying() ? tr("&Pause") : tr("&Play"));
    m_play->setIcon(themedIcon(playback.isPlaying() ? "pause" : "play", &ThemeColors::accent));
    for (QAction* action : m_backwards)
        action->setEnabled(playback.step() > 0);
    for (QAction* action : m_forwards)
        action->setEnabled(action == m_forwards.front() ? playback.canAdvance() : !playback.isAtEnd());
    if (playback.battle() == nullptr) {
        m_position->clear();
        return;
    }
    const State& state = playback.battle()->state();
    const State& end = playback.timeline()->head().state();
    const auto textAt = [&](const State& now) {
        if (!playback.battle()->scenario().isRealTime())
            return tr("Turn %1 of %2").arg(now.turnsBegun).arg(end.turnsBegun);
        return tr("%1 / %2 s")
            .arg(realtime::secondsOf(now.tick), 0, 'f', 2)
            .arg(realtime::secondsOf(end.tick), 0, 'f', 2);
    };
    m_position->setText(textAt(state));
    // As wide as it will get, so that the timeline keeps its length.
    if (const int widest = fontMetrics().horizontalAdvance(textAt(end)) + 8; widest != m_position->minimumWidth()) {
        m_position->setFixedWidth(widest);
        showThoseThatFit();
    }
    m_position->setToolTip(tr("Step %1 of %2, tick %3")
                               .arg(playback.step())
                               .arg(playback.timeline()->lastStep())
                               .arg(countOf(state.tick)));
}

} // namespace sandtable
