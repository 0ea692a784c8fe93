#include "widgets/battle/panels/dialogue_panel.h"

#include "core/battle/real_time_clock.h"

#include <QEvent>

#include <algorithm>

namespace sandtable {
namespace {

// Last words stay up after a story has closed the conversation: in real time for this long, and a tick more for each
// letter; in turns until the next one.
constexpr int lingerTicks = 2 * realtime::ticksPerSecond;
constexpr int longestLingerTicks = 60 * realtime::ticksPerSecond;
constexpr int gap = 8;
constexpr int lowestBoardForPortrait = 240;

using Line = PassageView::Line;

template <typename... Kinds>
bool isA(const Event& event)
{
    return (std::holds_alternative<Kinds>(event.what) || ...);
}

std::vector<Line> linesOf(const Scenario& scenario, std::span<const Event> events, UnitId listener)
{
    std::vector<Line> lines;
    UnitId speaker = listener;
    for (const Event& event : events) {
        if (const auto* answer = std::get_if<Chose>(&event.what)) {
            lines.push_back({Line::Kind::Answer, toQt(answer->text)});
        } else if (const auto* speech = std::get_if<Said>(&event.what)) {
            if (std::exchange(speaker, speech->unit) != speech->unit)
                lines.push_back({Line::Kind::Speaker, toQt(scenario.label(speaker))});
            lines.push_back({Line::Kind::Speech, toQt(speech->text)});
        }
    }
    return lines;
}

} // namespace

DialoguePanel::DialoguePanel(Workspace& workspace, QWidget& board)
    : QFrame(&board)
    , m_workspace(workspace)
    , m_passage(new PassageView)
{
    setObjectName("dialogue");
    setAccessibleName(tr("Conversation"));
    setProperty("role", "card");
    // A click that misses a choice must not reach the board, where it would walk the hero away.
    setAttribute(Qt::WA_NoMousePropagation);
    m_name->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    m_keys->setStyleSheet("font-size: 11px");

    QBoxLayout* heading = makeRow(nullptr, {QMargins(4, 0, 4, 0), 6}, {m_portrait, {m_name, 1}, m_keys});
    makeColumn(this, {QMargins(6, 6, 6, 6), 2}, {heading, {m_passage, 1}});

    hide();
    board.installEventFilter(this);
    connect(&workspace.playback, &Playback::moved, this, &DialoguePanel::refresh);
    connect(&workspace.hand, &Hand::changed, this, &DialoguePanel::refresh);
    connect(m_passage, &PassageView::chosen, this, [this](int number) { m_workspace.talker.choose(number); });
}

bool DialoguePanel::eventFilter(QObject* watched, QEvent* event)
{
    if (event->type() == QEvent::Resize && !isHidden())
        place();
    return QFrame::eventFilter(watched, event);
}

std::span<const Event> DialoguePanel::eventsToShow() const
{
    const Playback& playback = m_workspace.playback;
    if (playback.battle() == nullptr || playback.battle()->isOver())
        return {};
    const State& now = playback.battle()->state();
    const bool isRealTime = playback.battle()->scenario().isRealTime();
    const std::span<const Event> past =
        playback.timeline()->events().first(playback.timeline()->eventCountAt(playback.step()));
    const auto first = std::find_if(past.rbegin(), past.rend(), [&](const Event& event) {
        const bool isTooOld =
            isRealTime ? countOf(now.tick) - countOf(event.tick) > longestLingerTicks : isA<TurnStarted>(event);
        return isA<Chose, TalkStarted>(event) || (isTooOld && !now.conversation);
    });
    if (first == past.rend() || !isA<Chose, TalkStarted>(*first))
        return {};
    const auto start = static_cast<std::size_t>(past.rend() - first - 1);
    const std::span<const Event> step = playback.timeline()->eventsOf(playback.timeline()->stepOfEvent(start));
    std::int64_t ticksLeft = lingerTicks + countOf(first->tick) - countOf(now.tick);
    for (const Event& event : step)
        if (const auto* speech = std::get_if<Said>(&event.what))
            ticksLeft += std::ssize(speech->text);
    return now.conversation || (std::ranges::any_of(step, isA<TalkEnded>) && ticksLeft > 0) ? past.subspan(start)
                                                                                            : std::span<const Event>();
}

void DialoguePanel::refresh()
{
    const std::span<const Event> events = eventsToShow();
    if (events.empty()) {
        hide();
        return;
    }
    const World& world = m_workspace.playback.battle()->world();
    const std::optional<Conversation>& open = world.state().conversation;
    const UnitId listener =
        open ? open->listener : std::get<TalkEnded>(std::ranges::find_if(events, isA<TalkEnded>)->what).target;

    PassageView::Contents contents{linesOf(world.scenario(), events, listener), {}, m_workspace.talker.canAnswer()};
    if (open)
        contents.choices << toQtList(world.unit(listener).story->passage.choices);
    if (!isHidden() && contents == m_passage->contents() && m_name->text() == toQt(world.scenario().label(listener)))
        return;

    m_name->setText(toQt(world.scenario().label(listener)));
    m_portrait->setPixmap(spriteIcon(m_workspace.battleArt()[indexOf(listener)].standing).pixmap(2 * tilePixels));
    m_keys->setText(contents.canChoose ? tr("Number keys answer; Esc leaves") : QString());
    if (!open)
        m_keys->setText(std::ranges::any_of(events, isA<BecameHostile>) ? tr("It comes to blows")
                                                                        : tr("The talk is over"));
    m_isOnTheLeft = 2 * world.tileOf(listener).x + 1 > world.grid().width();
    m_passage->setContents(std::move(contents));
    place();
    show();
}

void DialoguePanel::place()
{
    // On a low board the words need all the room that there is.
    const bool isLow = parentWidget()->height() < lowestBoardForPortrait;
    const int inset = isLow ? 2 : gap;
    const QRect room = parentWidget()->rect().adjusted(inset, inset, -inset, -inset);
    m_portrait->setVisible(!isLow);
    layout()->activate();
    const QMargins margins = layout()->contentsMargins() + contentsMargins();
    const auto heightAt = [&](int width) {
        return m_passage->heightAt(width - margins.left() - margins.right()) + layout()->itemAt(0)->sizeHint().height()
            + layout()->spacing() + margins.top() + margins.bottom() + 2;
    };
    // It leaves the speakers in view, unless the words or the name would then be cut.
    constexpr int widest = 420;
    const int narrow = std::clamp(room.width() * 48 / 100, 280, widest);
    const int forHeading = layout()->itemAt(0)->sizeHint().width() + m_name->sizeHint().width() + 3 * gap;
    const bool isCramped = isLow || heightAt(narrow) > room.height();
    const int width = std::min(room.width(), isCramped ? widest : std::clamp(forHeading, narrow, widest));
    const int wanted = heightAt(width);
    setGeometry(m_isOnTheLeft ? room.left() : room.right() - width, room.top(), width, std::min(wanted, room.height()));
}

} // namespace sandtable
