#include "widgets/help/help_topics.h"

#include <QTabWidget>
#include <QVariant>

#include <array>

namespace sandtable {
namespace {

// Object names come first, since they tell apart the widgets of one class.
constexpr auto topicTable = std::to_array<HelpTopic>({
    {"unitForm", "editing.md#forms"},
    {"rulesForm", "file-format.md#rule-fields"},
    {"terrainForm", "your-own-game.md#terrain"},
    {"goalsForm", "your-own-game.md#objectives"},
    {"abilitiesForm", "actions.md"},
    {"effectsForm", "window.md#effects"},
    {"formTabs", "editing.md#forms"},
    {"sweepDials", "balancing.md#which-value-matters"},
    {"tuneDials", "balancing.md#tune-it"},
    {"designSettings", "design.md"},
    {"briefDialog", "briefs.md"},
    {"cornerBrief", "briefs.md"},
    {"studyMeasure", "briefs.md#measures"},
    {"variantList", "variants.md#variants"},
    {"whatIfTiles", "variants.md#what-if-it-stood-there"},
    {"tryCauses", "post-mortem.md"},
    {"logSearch", "playing.md#searching-the-log"},
    {"noteDialog", "playing.md#bookmarks-and-notes"},
    {"legendWindow", "window.md#marks-on-the-board"},

    {"MapView", "editing.md#editing-the-map"},
    {"ToolBar", "editing.md#editing-the-map"},
    {"ResizeDialog", "editing.md#editing-the-map"},
    {"NewDialog", "guide.md#make-a-map"},
    {"TypesPage", "file-format.md#types-and-overrides"},
    {"FormulaBox", "formulas.md"},
    {"PartsDialog", "editing.md#parts"},
    {"PresetDialog", "editing.md#presets"},
    {"RecordsDialog", "ai.md#your-own-list"},
    {"FormulaPanel", "formulas.md"},
    {"UnitTable", "editing.md#tables"},
    {"MatchupTable", "editing.md#tables"},
    {"ProblemsPanel", "editing.md#problems"},
    {"StoryWindow", "conversations.md#the-story-window"},

    {"BattlePane", "playing.md#watching-a-battle"},
    {"HandBar", "playing.md#playing-by-hand"},
    {"AbilityBar", "actions.md#using-one"},
    {"GoalBar", "your-own-game.md#objectives"},
    {"TurnOrderStrip", "rules.md#turn-clock"},
    {"CardBar", "knock-early.md#in-the-window"},
    {"KnockPrompt", "knock-early.md#the-rule"},
    {"DialoguePanel", "conversations.md#talking"},
    {"DecisionPanel", "ai.md#asking-why"},
    {"SightPanel", "rules.md#sight"},
    {"LogView", "playing.md#the-log"},
    {"ConsolePanel", "scripts.md#console-commands"},
    {"HindsightPanel", "window.md#where-it-turned"},
    {"SeedBox", "rules.md#seeds-and-dice"},

    {"BalancePane", "balancing.md"},
    {"OddsBadge", "window.md#odds"},
    {"LadderCard", "window.md#picking-the-player"},
    {"PlanPanel", "window.md#how-to-beat-it"},
    {"CampaignPage", "campaigns.md"},

    {"ImportDialog", "tiled.md#import"},
    {"MappingForm", "tiled.md#the-mapping"},
    {"StartTilesDialog", "tiled.md#units"},
    {"SheetDialog", "spreadsheets.md"},
    {"SyncDialog", "write-back.md"},
    {"MonsterDialog", "monsters.md"},
    {"LogWindow", "verify.md"},
    {"LookupWindow", "window.md#help"},
});

QString ownTopicOf(const QWidget& widget)
{
    if (QString topic = widget.property("helpTopic").toString(); !topic.isEmpty())
        return topic;
    const auto row = std::ranges::find_if(topicTable, [&](const HelpTopic& known) {
        return widget.objectName() == known.widget || widget.inherits(QByteArray("sandtable::").append(known.widget));
    });
    return row != topicTable.end() ? row->topic : QString();
}

// A page may be only a holder for what has the topic.
QString topicWithin(const QWidget& page)
{
    QString topic = ownTopicOf(page);
    for (const QWidget* child : page.findChildren<QWidget*>(Qt::FindDirectChildrenOnly))
        if (topic.isEmpty() && !child->isHidden())
            topic = topicWithin(*child);
    return topic;
}

} // namespace

std::span<const HelpTopic> helpTopics()
{
    return topicTable;
}

QString helpTopicOf(const QWidget* widget)
{
    QString topic;
    for (; widget != nullptr && topic.isEmpty(); widget = widget->parentWidget()) {
        const auto* tabs = qobject_cast<const QTabWidget*>(widget);
        const bool isOnTabs = tabs != nullptr && tabs->currentWidget() != nullptr;
        // This serves the tabs themselves, and any part of the page that has no topic, such as a list above its form.
        topic = isOnTabs ? topicWithin(*tabs->currentWidget()) : QString();
        if (topic.isEmpty())
            topic = ownTopicOf(*widget);
    }
    return topic;
}

} // namespace sandtable
