#include "widgets/battle/panels/console_panel.h"

#include "core/wording/event_text.h"
#include "core/wording/story_text.h"
#include "widgets/common/controls.h"
#include "widgets/look/theme.h"

#include <QFontDatabase>
#include <QKeyEvent>
#include <QSettings>

namespace sandtable {
namespace {

constexpr qsizetype longestHistory = 200;
constexpr auto historyKey = "console/history";

} // namespace

ConsolePanel::ConsolePanel(Workspace& workspace)
    : m_workspace(workspace)
    , m_history(QSettings().value(historyKey).toStringList())
    , m_recalled(m_history.size())
{
    m_output->setObjectName("consoleOutput");
    m_output->setAccessibleName(tr("Console output"));
    m_output->setReadOnly(true);
    m_output->setMaximumBlockCount(5000);
    m_output->setMinimumHeight(24);
    m_output->setPlaceholderText(
        tr("Commands act on the battle at the moment shown, in a branch, and are saved in its replay."));
    m_input->setObjectName("consoleInput");
    m_input->setAccessibleName(tr("Console command"));
    m_input->setPlaceholderText(tr("Type help. Tab completes, Up and Down recall, and Esc goes back to the battle."));
    m_input->installEventFilter(this);
    setFocusProxy(m_input);
    makeColumn(this, noGaps, {{m_output, 1}, m_input});
    connect(m_input, &QLineEdit::returnPressed, this, &ConsolePanel::run);
}

bool ConsolePanel::eventFilter(QObject* watched, QEvent* event)
{
    const int key = event->type() == QEvent::KeyPress ? static_cast<QKeyEvent*>(event)->key() : 0;
    if (key == Qt::Key_Up || key == Qt::Key_Down)
        recall(key == Qt::Key_Up ? -1 : 1);
    else if (key == Qt::Key_Tab && !m_input->text().isEmpty())
        complete();
    else if (key == Qt::Key_Escape)
        emit m_workspace.hand.tookOver();
    else
        return QWidget::eventFilter(watched, event);
    return true;
}

void ConsolePanel::run()
{
    const QString line = m_input->text().trimmed();
    if (line.isEmpty())
        return;
    m_input->clear();
    m_history.removeAll(line);
    m_history = (m_history << line).mid(std::max<qsizetype>(0, m_history.size() - longestHistory));
    m_recalled = m_history.size();
    QSettings().setValue(historyKey, m_history);
    print("> " + line, themeColors().accent);
    carryOut(line);
}

void ConsolePanel::carryOut(const QString& line)
{

    const Playback& playback = m_workspace.playback;
    const TimelinePtr before = playback.timeline();
    const Reply reply = m_workspace.branches.run(line.toStdString());
    // The next line may depend on this one, so it waits too.
    m_input->setReadOnly(reply.storyWork != nullptr);
    if (reply.storyWork) {
        m_storyJob.start([this, line, work = reply.storyWork](const std::stop_token& stop, const auto& post) {
            work(stop);
            post([this, line] { carryOut(line); });
        });
    } else if (reply.status != Reply::Status::Done) {
        print(toQt(reply.text), themeColors().bad);
    } else if (playback.timeline() == before) {
        print(reply.text.empty() ? tr("OK") : toQt(reply.text).chopped(1));
    } else {
        for (const Event& event : playback.timeline()->eventsOf(playback.step()))
            print(toQt(describe(playback.timeline()->scenario(), event.what)));
        if (const std::optional<Conversation>& open = playback.battle()->state().conversation)
            print(toQt(choicesText(playback.battle()->world().unit(open->listener).story->passage)).chopped(1));
    }
}

void ConsolePanel::recall(int by)
{
    m_recalled = std::clamp<qsizetype>(m_recalled + by, 0, m_history.size());
    m_input->setText(m_history.value(m_recalled));
}

void ConsolePanel::complete()
{
    const Battle* battle = m_workspace.playback.battle();
    const std::string typed = m_input->text().toStdString();
    const std::vector<std::string> lines =
        battle != nullptr ? completions(battle->scenario(), typed) : std::vector<std::string>();
    if (lines.empty())
        return;
    QString shared = toQt(lines.front());
    QStringList words;
    for (const std::string& line : lines) {
        while (!toQt(line).startsWith(shared))
            shared.chop(1);
        words << toQt(line.substr(typed.find_last_of(' ') + 1));
    }
    m_input->setText(lines.size() == 1 ? shared + ' ' : shared);
    if (lines.size() > 1)
        print(words.join("  "), themeColors().muted);
}

void ConsolePanel::print(const QString& text, const QColor& color)
{
    QTextCharFormat format;
    format.setFontFamilies({"DejaVu Sans Mono", QFontDatabase::systemFont(QFontDatabase::FixedFont).family()});
    if (color.isValid())
        format.setForeground(color);
    m_output->moveCursor(QTextCursor::End);
    m_output->setCurrentCharFormat(format);
    m_output->appendPlainText(text);
}

} // namespace sandtable
