#include "widgets/battle/panels/decision_panel.h"

#include "core/rules/actions/abilities.h"
#include "core/wording/decision_text.h"
#include "core/wording/event_text.h"
#include "core/wording/npc_text.h"
#include "core/wording/plan_text.h"
#include "widgets/battle/panels/option_notes.h"
#include "widgets/battle/panels/side_pane.h"

namespace sandtable {
namespace {

// Reach can hold thousands of tiles. A click on the board answers for any that are not listed.
constexpr std::size_t mostCandidates = 60;

QIcon iconOf(Verdict verdict)
{
    if (verdict == Verdict::Chosen)
        return themedIcon("check", &ThemeColors::good);
    return themedIcon(verdict == Verdict::NoCandidate ? "cross" : "skip",
                      verdict == Verdict::NoCandidate ? &ThemeColors::bad : &ThemeColors::muted);
}

bool hasNoSay(const Trial& trial)
{
    return trial.plan && trial.verdict != Verdict::Chosen && pointsText(trial.points) == "0";
}

Note weighedNote(const World& world, const Explanation& explanation, const Trial& trial)
{
    return {.icon = iconOf(trial.verdict == Verdict::Chosen ? Verdict::Chosen : Verdict::Weighed),
            .title = toQt(infoOf(trial.behavior).label),
            .aside = toQt(pointsText(trial.points)),
            .detail = toQt(reasonFor(world, explanation, trial)),
            .titleColor = hasNoSay(trial) ? &ThemeColors::muted : &ThemeColors::text,
            .asideColor =
                hasNoSay(trial) ? &ThemeColors::muted : (trial.points < 0 ? &ThemeColors::bad : &ThemeColors::good),
            .isStrong = trial.verdict == Verdict::Chosen};
}

void addPlans(const World& world, const Explanation& explanation, std::vector<Note>& notes)
{
    constexpr std::size_t mostPlans = 8;
    for (const ActionId ability : abilitiesOf(world, explanation.unit))
        if (explanation.plans.empty() || explanation.plans.front().deed.value_or(Deed{}).ability != ability)
            notes.push_back(
                {.icon = themedIcon("help", &ThemeColors::muted),
                 .title = DecisionPanel::tr("Why not %1?").arg(toQt(world.scenario().arsenal()[ability].spec.name)),
                 .detail = toQt(whyNotAbility(world, explanation, ability))});
    if (explanation.plans.size() > 1) {
        notes.push_back({.title = DecisionPanel::tr("The best of %1 plans").arg(explanation.plans.size()),
                         .detail = DecisionPanel::tr("10 points are worth an average attack"),
                         .titleColor = &ThemeColors::accent});
        for (const Plan& plan : std::span(explanation.plans).first(std::min(mostPlans, explanation.plans.size())))
            notes.push_back(
                {.title = toQt(planName(world, explanation.unit, plan)),
                 .aside = toQt(pointsText(plan.parts.total())),
                 .detail = toQt(partsText(plan)),
                 .asideColor = &plan == &explanation.plans.front() ? &ThemeColors::good : &ThemeColors::muted,
                 .tile = world.grid().tileAt(plan.cell)});
    }
    if (const turns::Allowance left = turns::allowanceOf(world, explanation.unit); !left.move && !left.action)
        return;
    if (std::ranges::any_of(explanation.trials, hasNoSay))
        notes.push_back(
            {.title = DecisionPanel::tr("Weighed, but worth nothing here"), .titleColor = &ThemeColors::accent});
    for (const Trial& trial : explanation.trials)
        if (hasNoSay(trial))
            notes.push_back(weighedNote(world, explanation, trial));
}

Tile tileOf(const World& world, const Explanation& explanation, const Candidate& candidate)
{
    return explanation.decision.moveTo ? world.grid().tileAt(candidate.cell) : world.tileOf(candidate.opponent);
}

void addCandidates(const World& world, const Explanation& explanation, std::vector<Note>& notes)
{
    const Trial& trial = explanation.chosenTrial();
    if (trial.candidates.empty())
        return;
    notes.push_back({.title = trial.candidates.size() == 1
                         ? DecisionPanel::tr("The only candidate")
                         : DecisionPanel::tr("%1 candidates, best first").arg(trial.candidates.size()),
                     .detail = toQt(tieBreak(world, trial)),
                     .titleColor = &ThemeColors::accent});
    for (const Candidate& candidate :
         std::span(trial.candidates).first(std::min(trial.candidates.size(), mostCandidates)))
        notes.push_back({.title = toQt(candidateName(world, explanation, candidate)),
                         .aside = toQt(candidateStanding(trial, candidate)),
                         .detail = toQt(candidateFigures(world, trial, candidate)),
                         .asideColor = trial.lostOn(candidate) ? &ThemeColors::muted : &ThemeColors::good,
                         .tile = tileOf(world, explanation, candidate)});
    if (trial.candidates.size() > mostCandidates)
        notes.push_back({.detail = DecisionPanel::tr("Click the board to ask about the other %1.")
                                       .arg(trial.candidates.size() - mostCandidates)});
}

} // namespace

DecisionPanel::DecisionPanel(Workspace& workspace)
    : m_workspace(workspace)
{
    makeColumn(this, noGaps, {m_headline, {m_list, 1}, m_hint});

    connect(&workspace.playback, &Playback::moved, this, &DecisionPanel::refresh);
    connect(&workspace.playback, &Playback::reasonsFound, this, &DecisionPanel::refresh);
    connect(&workspace.deliberation, &Deliberation::changed, this, &DecisionPanel::refresh);
    connect(&workspace.selection, &Selection::unitsChanged, this, &DecisionPanel::refresh);
    connect(&workspace.selection, &Selection::questionChanged, this, [this] {
        refresh();
        m_list->scrollToTop();
    });
    connect(m_list, &NoteList::tileHovered, &workspace.selection, &Selection::highlight);
    connect(m_list, &NoteList::chosen, this, [this](std::size_t row) {
        if (const std::optional<Tile> tile = m_list->notes()[row].tile)
            m_workspace.selection.ask(*tile);
    });
}

void DecisionPanel::showEvent(QShowEvent* /*event*/)
{
    m_workspace.deliberation.setWanted(true);
}

void DecisionPanel::hideEvent(QHideEvent* /*event*/)
{
    m_workspace.deliberation.setWanted(false);
}

void DecisionPanel::resizeEvent(QResizeEvent* /*event*/)
{
    if (fitSidePane(*this))
        refresh();
}

void DecisionPanel::refresh()
{
    const Playback::Reasons* reasons = m_workspace.playback.reasons();
    std::vector<Note> notes = reasons != nullptr ? turnNotes(*reasons) : std::vector<Note>();
    const std::optional<Note> answer = reasons != nullptr ? answerNote(*reasons) : std::nullopt;
    const Battle* battle = m_workspace.playback.battle();
    if (battle != nullptr && battle->scenario().isRealTime() && !battle->isOver())
        notes = realTimeNotes(*battle);
    if (reasons != nullptr && battle->scenario().unit(reasons->explanation.unit).keepsWatch)
        notes.insert(notes.begin(), stateNote(*battle, reasons->explanation.unit));
    if (answer)
        notes.insert(notes.begin(), *answer);
    if (notes.empty() && m_workspace.playback.step() > 0 && !m_workspace.playback.isSeekingReasons())
        notes.push_back({.detail = tr("Step back to read the reasons for any move or strike.")});
    m_headline->setText(headlineText());
    m_hint->setVisible(reasons != nullptr && !answer && !isSmallSidePane(*this));
    m_list->setNotes(std::move(notes));
}

QString DecisionPanel::headlineText() const
{
    const Battle* battle = m_workspace.playback.battle();
    if (battle != nullptr && battle->isOver())
        return toQt(describe(battle->scenario(), *battle->state().outcome));
    const Playback::Reasons* reasons = m_workspace.playback.reasons();
    if (battle != nullptr && battle->scenario().isRealTime())
        return tr("At %1").arg(toQt(secondsText(battle->state().tick)));
    if (reasons == nullptr)
        return m_workspace.playback.isSeekingReasons() ? tr("Finding its reasons…") : tr("Nobody is about to act");
    const World& world = reasons->battle->world();
    const UnitId unit = reasons->explanation.unit;
    if (!reasons->isFollowed && reasons->isExperts) {
        const std::span<const Option> options = shownOptions(*reasons);
        return options.empty() ? tr("Left to the AI, %1 thinks ahead").arg(toQt(world.scenario().label(unit)))
                               : tr("Left to the AI, %1").arg(decisionSentence(world, unit, options.front().decision));
    }
    const QString plan = decisionSentence(world, unit, reasons->decision);
    if (!reasons->isFollowed)
        return tr("Left to the AI, %1").arg(plan);
    return reasons->isHalfDone ? tr("%1: the move is made").arg(plan) : tr("Next: %1").arg(plan);
}

bool DecisionPanel::hidesOptions(const Playback::Reasons& reasons) const
{
    return m_workspace.keepsSecrets()
        && m_workspace.viewpoint.sideName() != reasons.battle->world().spec(reasons.explanation.unit).side;
}

std::span<const Option> DecisionPanel::shownOptions(const Playback::Reasons& reasons) const
{
    return hidesOptions(reasons) ? std::span<const Option>() : m_workspace.deliberation.options();
}

std::vector<Note> DecisionPanel::turnNotes(const Playback::Reasons& reasons) const
{
    const World& world = reasons.battle->world();
    const Explanation& explanation = reasons.explanation;
    const Command* order = reasons.decision.order ? &*reasons.decision.order : nullptr;
    if (std::get_if<Deploy>(order) != nullptr)
        return {{.icon = iconOf(Verdict::Chosen),
                 .title = tr("Deploy"),
                 .detail = tr("Its side's plan places the units before the battle."),
                 .isStrong = true}};
    std::vector<Note> notes;
    if (reasons.isExperts && !hidesOptions(reasons))
        notes = optionNotes(world, explanation.unit, shownOptions(reasons));
    if (reasons.isExperts || reasons.departs)
        notes.push_back({.title = reasons.isExperts ? tr("By its plan alone") : tr("The AI would now do otherwise"),
                         .detail = decisionSentence(world, explanation.unit, explanation.decision),
                         .titleColor = &ThemeColors::accent});
    const auto firstReason = std::ssize(notes);
    if (reasons.isByBehaviors())
        std::ranges::move(reasonNotes(reasons), std::back_inserter(notes));
    else
        notes.push_back({.icon = iconOf(Verdict::Chosen),
                         .title = tr("Its side's plan"),
                         .detail = tr("The plan has it act later.")});
    // Only what is really done stands out.
    if (reasons.isExperts || reasons.departs)
        std::for_each(notes.begin() + firstReason, notes.end(), [](Note& note) { note.isStrong = false; });
    return notes;
}

std::vector<Note> DecisionPanel::reasonNotes(const Playback::Reasons& reasons) const
{
    const World& world = reasons.battle->world();
    const Explanation& explanation = reasons.explanation;
    std::vector<Note> notes;
    const std::optional<std::string>& viewer = m_workspace.viewpoint.sideName();
    for (const Trial& trial : explanation.trials) {
        if (trial.plan && !hasNoSay(trial))
            notes.push_back(weighedNote(world, explanation, trial));
        if (trial.plan
            || (trial.behavior == Behavior::DefaultBehavior && trial.verdict == Verdict::NotTried
                && !explanation.plans.empty()))
            continue;
        const BehaviorInfo& info = infoOf(trial.behavior);
        // A side's reckoning rests on its own cards, which the viewer may not know.
        const bool isSecret = viewer && *viewer != world.spec(explanation.unit).side && isCardPlay(trial.behavior);
        const QString reason = isSecret && trial.verdict != Verdict::NotTried
            ? tr("Hidden in this view")
            : toQt(reasonFor(world, explanation, trial));
        const bool wasWeighed = trial.verdict == Verdict::Chosen || trial.verdict == Verdict::NoCandidate;
        notes.push_back({.icon = iconOf(trial.verdict),
                         .title = toQt(info.label),
                         .aside = wasWeighed ? tr("priority %1").arg(trial.priority) : reason.toLower(),
                         .detail = wasWeighed ? reason : QString(),
                         .titleColor = wasWeighed ? &ThemeColors::text : &ThemeColors::muted,
                         .isStrong = trial.verdict == Verdict::Chosen});
    }

    addPlans(world, explanation, notes);
    if (reasons.isByBehaviors())
        addCandidates(world, explanation, notes);
    return notes;
}

Note DecisionPanel::stateNote(const Battle& battle, UnitId unit) const
{
    const World& world = battle.world();
    Note note{.icon = spriteIcon(m_workspace.battleArt()[indexOf(unit)].standing),
              .title = toQt(world.scenario().label(unit)),
              .aside = toQt(alertName(world, unit)),
              .detail = toQt(alertReason(world, unit)) + '.',
              .asideColor = world.isHostile(unit) ? &ThemeColors::bad : &ThemeColors::good,
              .tile = world.tileOf(unit)};
    if (unit == m_workspace.branches.current().players.hero)
        return {.icon = note.icon, .title = note.title, .aside = tr("played by you"), .tile = note.tile};
    if (world.scenario().isRealTime())
        note.detail += ' ' + toQt(impulseText(battle, unit)) + '.';
    return note;
}

std::vector<Note> DecisionPanel::realTimeNotes(const Battle& battle) const
{
    std::vector<Note> notes;
    const std::optional<UnitId> focus = m_workspace.focusUnit();
    for (const UnitId unit : battle.scenario().unitIds()) {
        if (!battle.world().isFighter(unit) || (unit != focus && notes.size() >= mostCandidates))
            continue;
        notes.insert(unit == focus ? notes.begin() : notes.end(), stateNote(battle, unit))->isStrong = unit == focus;
    }
    return notes;
}

std::optional<Note> DecisionPanel::answerNote(const Playback::Reasons& reasons) const
{
    const World& world = reasons.battle->world();
    const std::optional<Tile> tile = m_workspace.questionedTile(world);
    if (!tile || !world.grid().contains(*tile) || !reasons.isByBehaviors())
        return std::nullopt;
    const std::optional<UnitId> unit = world.occupant(world.grid().cellAt(*tile));
    return Note{
        .icon = themedIcon("help", &ThemeColors::accent),
        .title = tr("Why not %1?")
                     .arg(unit && !world.isFaceDown(*unit) ? toQt(world.scenario().label(*unit)) : toQt(toText(*tile))),
        .aside = tr("Esc"),
        .detail = (reasons.departs && reasons.isExperts ? tr("By its plan alone: %1") : "%1")
                      .arg(toQt(whyNot(*reasons.battle, reasons.explanation, *tile))),
        .isStrong = true,
        .tile = tile};
}

} // namespace sandtable
