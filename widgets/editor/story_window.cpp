#include "widgets/editor/story_window.h"

#include "core/base/lists.h"
#include "core/editing/field_edits.h"
#include "widgets/common/passage_view.h"

#include <QKeyEvent>
#include <QScrollBar>

namespace sandtable {
namespace {

using Line = PassageView::Line;

void addLines(std::span<const StoryLine> spoken, std::vector<Line>& lines)
{
    for (const StoryLine& line : spoken) {
        if (!line.text.empty())
            lines.push_back({Line::Kind::Speech, toQt(line.text)});
        for (const std::string& tag : line.tags) {
            const bool isKnown = parseTag(tag).kind != StoryTag::Kind::Unknown;
            lines.push_back({Line::Kind::Aside, (isKnown ? "# %1" : StoryWindow::tr("# %1 (ignored)")).arg(toQt(tag))});
        }
    }
}

std::vector<Line> linesOnPathTo(const Exchange* last)
{
    std::vector<Line> lines;
    for (const Exchange* exchange : pathTo(last)) {
        if (exchange->input != beginStory)
            lines.push_back({Line::Kind::Answer, toQt(chosenText(*exchange))});
        if (const std::optional<Diagnostic>& fault = exchange->passage.fault) {
            lines.push_back({Line::Kind::Fault, toQt(toText(*fault))});
            continue;
        }
        const std::span<const StoryLine> all = exchange->passage.lines;
        addLines(all.first(spokenLineCount(exchange->passage)), lines);
        if (exchange->ending == Ending::Hostility)
            lines.push_back({Line::Kind::Fault, StoryWindow::tr("The conversation ends in hostility.")});
        else if (exchange->ending == Ending::Peace)
            lines.push_back({Line::Kind::Speaker, StoryWindow::tr("The conversation ends in peace.")});
        if (exchange->ending != Ending::None && !exchange->passage.choices.empty())
            lines.push_back({Line::Kind::Aside, StoryWindow::tr("On talking again:")});
        addLines(all.subspan(spokenLineCount(exchange->passage)), lines);
    }
    return lines;
}

Note noteOn(const Exchange& end, bool isTheHeros)
{
    QStringList answers;
    for (const Exchange* exchange : pathTo(&end))
        if (exchange->input != beginStory)
            answers << toQt(chosenText(*exchange));
    QStringList words;
    for (const StoryLine& line : std::span(end.passage.lines).first(spokenLineCount(end.passage)))
        words << toQt(line.text);
    const QString numbers = toQt(toText(Value(choicesLeadingTo(end)))).mid(1).chopped(1);
    const QString detail = end.passage.fault ? toQt(toText(*end.passage.fault)) : words.join(' ').simplified();
    return {.title = answers.isEmpty() ? StoryWindow::tr("Just talking") : answers.join(" → "),
            .aside = isTheHeros ? StoryWindow::tr("the hero's: %1").arg(numbers) : numbers,
            .detail = detail.size() > 160 ? detail.left(160) + "…" : detail,
            .titleColor = end.passage.fault ? &ThemeColors::bad : &ThemeColors::text,
            .isStrong = isTheHeros};
}

} // namespace

StoryWindow::StoryWindow(Workspace& workspace, QWidget& window)
    : QDialog(&window)
    , m_workspace(workspace)
    , m_passage(new PassageView)
{
    setObjectName("storyWindow");
    setWindowTitle(tr("Story"));
    resize(880, 600);
    m_title->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);

    QBoxLayout* columns = makeRow(nullptr, {.between = 14}, {{makeTryOut(), 1}, {makePaths(), 1}});
    makeColumn(this, {}, {m_title, {columns, 1}});

    connect(&workspace.document, &Document::checked, this, &StoryWindow::follow);
    connect(&workspace.document, &Document::opened, this, [this] { m_choices = {beginStory}; });
    connect(&workspace.selection, &Selection::unitsChanged, this, &StoryWindow::follow);
    connect(&workspace.branches, &Branches::seedChanged, this, &StoryWindow::follow);
    connect(&workspace.viewpoint, &Viewpoint::changed, this, &StoryWindow::follow);
}

QWidget* StoryWindow::makeTryOut()
{
    QPushButton* restart = makePlainButton("restartStory", tr("&Start Over"), tr("Try the story from its beginning"));
    connect(restart, &QPushButton::clicked, this, [this] { tryOut({beginStory}); });
    connect(m_adopt, &QPushButton::clicked, this, [this] { giveToHero(choicesLeadingTo(*m_tried)); });
    connect(m_passage, &PassageView::chosen, this, &StoryWindow::choose);
    QScrollBar* bar = m_passage->verticalScrollBar();
    connect(bar, &QScrollBar::rangeChanged, bar, [bar](int, int most) { bar->setValue(most); });

    QBoxLayout* buttons = makeRow(nullptr, {}, {restart, m_adopt, {}});
    auto* column = new QWidget;
    makeColumn(column, noMargins, {makeLabel(tr("Try it"), "section"), {m_passage, 1}, buttons});
    return column;
}

QWidget* StoryWindow::makePaths()
{
    m_extent->setContentsMargins({});
    const auto takeFrom = [this](const std::vector<const Exchange*>& ends) {
        return [this, &ends](std::size_t row) {
            if (row >= ends.size())
                return;
            const std::vector<int> choices = choicesLeadingTo(*ends[row]);
            if (!ends[row]->passage.fault)
                giveToHero(choices);
            tryOut(choices);
        };
    };
    connect(m_hostile, &NoteList::chosen, this, takeFrom(m_hostileEnds));
    connect(m_peaceful, &NoteList::chosen, this, takeFrom(m_peacefulEnds));

    auto* column = new QWidget;
    makeColumn(column, noMargins,
               {makeLabel(tr("Ends in hostility"), "section"),
                {m_hostile, 2},
                makeLabel(tr("Ends in peace"), "section"),
                {m_peaceful, 3},
                m_extent});
    return column;
}

void StoryWindow::showEvent(QShowEvent* event)
{
    QDialog::showEvent(event);
    follow();
}

void StoryWindow::keyPressEvent(QKeyEvent* event)
{
    if (event->key() >= Qt::Key_1 && event->key() <= Qt::Key_9)
        choose(event->key() - Qt::Key_0);
    else
        QDialog::keyPressEvent(event);
}

const UnitSpec* StoryWindow::teller() const
{
    const UnitSpec* found = nullptr;
    for (const UnitSpec& unit : m_workspace.document.units())
        if (!unit.story.file.empty() && !m_workspace.viewpoint.hidesAny({&unit, 1})
            && (found == nullptr || m_workspace.selection.contains(unit.id)))
            found = &unit;
    return found;
}

void StoryWindow::follow()
{
    if (!isVisible())
        return;
    const UnitSpec* unit = teller();
    const Dialogues& dialogues = m_workspace.document.stories().dialogues;
    const auto known = unit != nullptr ? dialogues.find(unit->id) : dialogues.end();
    const std::shared_ptr<const Dialogue> dialogue = known != dialogues.end() ? known->second : nullptr;
    const QString title = unit != nullptr ? tr("%1: %2").arg(toQt(unit->name), toQt(unit->story.file)) : tr("No story");
    if (title != m_title->text())
        m_choices = {beginStory};
    m_title->setText(title);

    if (!dialogue || dialogue != m_dialogue || m_seed != storySeed()) {
        m_searchJob.cancel();
        m_tryJob.cancel();
        m_isSearching = m_isTrying = false;
        m_tried = nullptr;
        m_hostileEnds.clear();
        m_peacefulEnds.clear();
        m_adopt->setEnabled(false);
        m_dialogue = dialogue;
        m_seed = storySeed();
        tryOut(m_choices);
        search();
    }
    if (!dialogue)
        showWhyThereIsNoStory(unit);
    listPaths();
}

void StoryWindow::showWhyThereIsNoStory(const UnitSpec* unit)
{
    PassageView::Contents contents;
    if (unit == nullptr)
        contents.lines.push_back(
            {Line::Kind::Aside,
             tr("No unit has a story. Select one, and choose its Story under Conversation in the Unit form.")});
    for (const Diagnostic& problem : m_workspace.document.stories().diagnostics)
        if (problem.severity == Severity::Error)
            contents.lines.push_back({Line::Kind::Fault, toQt(toText(problem))});
    m_passage->setContents(contents);
}

void StoryWindow::search()
{
    m_isSearching = m_dialogue != nullptr;
    m_extent->setText(m_isSearching ? tr("Click a path to make it the hero's list. Still trying other choices…")
                                    : QString());
    if (!m_isSearching)
        return;
    m_searchJob.start([this, dialogue = m_dialogue, seed = m_seed](const std::stop_token& stop, const auto& post) {
        const auto showSoFar = [&](const StorySurvey& survey) { post([this, survey] { sortEndings(survey); }); };
        post([this, survey = searchStory(*dialogue, seed, stop, showSoFar)] {
            m_isSearching = false;
            const QString extent = survey.isThorough
                ? tr("%1 passages of the first conversation were tried, on this seed.")
                : tr("The search stopped after %1 passages, so there may be more.");
            m_extent->setText(tr("Click a path to make it the hero's list.") + ' ' + extent.arg(survey.passagesTried));
            listPaths();
        });
    });
}

void StoryWindow::sortEndings(const StorySurvey& survey)
{
    m_hostileEnds.clear();
    m_peacefulEnds.clear();
    for (const Exchange* end : survey.endings)
        (end->passage.fault || end->ending == Ending::Hostility ? m_hostileEnds : m_peacefulEnds).push_back(end);
    listPaths();
}

void StoryWindow::listPaths()
{
    for (const auto& [list, ends] : {std::pair(m_hostile, &m_hostileEnds), std::pair(m_peaceful, &m_peacefulEnds)}) {
        auto notes = collected(*ends, [&](const Exchange* end) {
            return noteOn(*end, teller() != nullptr && teller()->story.choices == choicesLeadingTo(*end));
        });
        if (notes.empty() && m_dialogue && !m_isSearching)
            notes.push_back({.detail = tr("None was found.")});
        list->setNotes(std::move(notes));
    }
}

void StoryWindow::choose(int number)
{
    if (m_tried == nullptr || m_isTrying || number > m_passage->contents().choices.size())
        return;
    auto choices = collected(pathTo(m_tried), [](const Exchange* exchange) { return exchange->input; });
    choices.push_back(m_tried->passage.choices.empty() ? beginStory : number);
    tryOut(std::move(choices));
}

void StoryWindow::tryOut(std::vector<int> choices)
{
    m_choices = std::move(choices);
    m_isTrying = m_dialogue != nullptr;
    if (!m_isTrying)
        return;
    m_tryJob.start(
        [this, dialogue = m_dialogue, seed = m_seed, list = m_choices](const std::stop_token& stop, const auto& post) {
            const auto next = [&](const Exchange* last, int input) { return dialogue->fetch(last, input, seed, stop); };
            post([this, path = rehearse(list, next, false).path] {
                m_isTrying = false;
                m_tried = path.back();
                showTried();
            });
        });
}

void StoryWindow::showTried()
{
    PassageView::Contents contents{linesOnPathTo(m_tried), toQtList(m_tried->passage.choices), true};
    if (contents.choices.isEmpty() && !m_tried->passage.fault)
        contents.choices << tr("Talk again");
    m_passage->setContents(std::move(contents));
    m_adopt->setEnabled(!m_tried->passage.fault);
}

void StoryWindow::giveToHero(const std::vector<int>& choices)
{
    const UnitSpec* unit = teller();
    if (unit == nullptr)
        return;
    const Owner owner = Owner::ofUnit(static_cast<std::size_t>(unit - m_workspace.document.units().data()));
    m_workspace.document.edit(tr("Change the Hero's Choices"),
                              [&](Encounter& edited) { setField(edited, owner, "story.choices", choices); });
}

} // namespace sandtable
