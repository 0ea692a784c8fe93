#include "widgets/forms/document_target.h"

#include "core/base/lists.h"
#include "core/editing/entry_edits.h"
#include "core/editing/field_edits.h"
#include "core/editing/field_use.h"
#include "core/files/encounters/rulebook_file.h"
#include "core/formula/formula.h"
#include "core/model/formula_names.h"
#include "core/model/inert_fields.h"
#include "core/model/limits.h"
#include "core/wording/formula_text.h"
#include "widgets/common/controls.h"
#include "widgets/common/inputs.h"
#include "widgets/forms/board_choices.h"
#include "widgets/forms/brief_dialog.h"
#include "widgets/forms/conditions.h"
#include "widgets/forms/designer_words.h"
#include "widgets/forms/field_options.h"
#include "widgets/forms/field_order.h"
#include "widgets/forms/parts_dialog.h"

#include <QFileInfo>
#include <QMenu>

namespace sandtable {
namespace {

// Whether the entry's kind reads the field at all.
bool isRead(const Encounter& encounter, const Owner& owner, std::string_view key)
{
    if (owner.kind == Owner::Kind::Entry && owner.catalog == Catalog::Waves) {
        const WaveCue after = resolveEntry(encounter, owner, waveFields()).after;
        return (key != "unit" || after == WaveCue::KnockedOut) && (key != "zone" || after == WaveCue::ZoneEntered);
    }
    if (owner.kind == Owner::Kind::Entry && owner.catalog == Catalog::Abilities)
        return key != "amount" || resolveEntry(encounter, owner, abilityFields()).effect != BasicEffect::Status;
    if (owner.kind != Owner::Kind::Entry || owner.catalog != Catalog::Objectives)
        return true;
    const Goal kind = resolveEntry(encounter, owner, objectiveFields()).kind;
    const bool isOfAZone = kind == Goal::Reach || kind == Goal::Hold;
    if (key == "unit" || key == "zone")
        return isOfAZone || (key == "unit" && (kind == Goal::Defeat || kind == Goal::Protect));
    return (key != "rounds" && key != "seconds") || kind == Goal::Survive || kind == Goal::Hold;
}

constexpr auto shortWayKeys = std::to_array<std::string_view>({"effect", "amount", "status"});

bool isAbility(const Owner& owner)
{
    return owner.kind == Owner::Kind::Entry && owner.catalog == Catalog::Abilities;
}

RowPresence presenceOf(const Encounter& encounter, const GameUse& use, const Owner& owner, const FieldInfo& field)
{
    if (!suitsGrid(encounter, field))
        return RowPresence::Hidden;
    if (isAbility(owner) && std::ranges::count(shortWayKeys, field.key) > 0)
        return namesIn(shownValue(encounter, owner, "effects")).empty() ? RowPresence::Shown : RowPresence::Hidden;
    // Keep Plan writes it, so an empty one invites nothing.
    if (field.key == "plan")
        return shownValue(encounter, owner, field.key) == field.initial ? RowPresence::Hidden : RowPresence::Shown;
    // The brief's row gives the plain ranges too, and its dialog edits them.
    if (field.key.starts_with("expected."))
        return field.key == briefKey ? RowPresence::Shown : RowPresence::Tucked;
    if (use.isForOtherClock(field))
        return RowPresence::Tucked;
    // These are where mechanics are made, so they offer the way in.
    const bool isMechanic = owner.kind == Owner::Kind::Entry && owner.catalog >= Catalog::Abilities;
    if (isMechanic && (holdsParts(field) || owner.catalog >= Catalog::Traits || field.refers == Refers::Resource))
        return RowPresence::Shown;
    return use.needs(encounter, owner, field) ? RowPresence::Shown : RowPresence::Tucked;
}

class OwnerTarget : public DocumentTarget {
public:
    OwnerTarget(Workspace& workspace, std::function<std::optional<Owner>()> chosen, QString whyEmpty)
        : DocumentTarget(workspace)
        , m_chosen(std::move(chosen))
        , m_whyEmpty(std::move(whyEmpty))
    {
        connect(&workspace.editor, &EditorState::ownerChosen, this, &FormTarget::retargeted);
    }

    std::vector<const FieldInfo*> fields() const override
    {
        if (!whyEmpty().isEmpty())
            return {};
        std::vector<const FieldInfo*> all = fieldsInFormOrder(encounter(), *m_chosen());
        std::erase_if(all, [this](const FieldInfo* field) { return !offers(*field); });
        return all;
    }
    QString headingOf(std::string_view group) const override
    {
        return m_chosen() == Owner::ofRulebook() && group == "Encounter" ? tr("Rulebook") : toQt(group);
    }

    QString title() const override { return {}; }
    QString whyEmpty() const override { return m_chosen() ? QString() : m_whyEmpty; }

    QString set(const FieldInfo& field, const Value& value, Gesture gesture) override
    {
        if (field.key != "glyph")
            return DocumentTarget::set(field, value, gesture);
        bool isTaken = false;
        forEachOwner(tr("Change Glyph"), gesture, [&](Encounter& edited, const Owner& owner) {
            isTaken = changeGlyph(edited, owner, toText(value));
        });
        return isTaken ? QString() : tr("type one letter, digit or sign that no other terrain has.");
    }

protected:
    std::vector<Owner> owners() const override { return {*m_chosen()}; }
    virtual bool offers(const FieldInfo& field) const { return !isGoalField(field.key); }

private:
    std::function<std::optional<Owner>()> m_chosen;
    QString m_whyEmpty;
};

class GoalsTarget final : public OwnerTarget {
public:
    using OwnerTarget::OwnerTarget;

    QString headingOf(std::string_view group) const override { return isOfRules() ? tr("Winning") : toQt(group); }
    QStringList summary() const override { return sentencesOfGoals(encounter()); }

private:
    bool isOfRules() const { return owners().front().kind == Owner::Kind::Encounter; }
    bool offers(const FieldInfo& field) const override { return !isOfRules() || isGoalField(field.key); }
};

} // namespace

DocumentTarget::DocumentTarget(Workspace& workspace)
    : m_workspace(workspace)
{
    connect(&workspace.document, &Document::opened, this, [this] { m_use.reset(); });
    connect(&workspace.document, &Document::opened, this, &FormTarget::retargeted);
    connect(&workspace.document, &Document::opened, this, &FormTarget::reopened);
    connect(&workspace.document, &Document::checked, this, &FormTarget::changed);
    connect(&workspace.document, &Document::changed, this, [this](Document::Change change) {
        if (!change.touchesFields)
            return;
        m_use.reset();
        emit changed();
    });
}

const GameUse& DocumentTarget::use() const
{
    return m_use ? *m_use : m_use.emplace(encounter());
}

QString DocumentTarget::notice() const
{
    if (!whyEmpty().isEmpty() || !owners().front().inRulebook)
        return {};
    return tr("Edits the shared rulebook %1").arg(QFileInfo(toQt(rulebookNameOf(encounter()))).fileName());
}

QStringList DocumentTarget::summary() const
{
    return whyEmpty().isEmpty() ? sentencesOfEntry(encounter(), owners().front()) : QStringList();
}

QString DocumentTarget::subject() const
{
    const Owner first = owners().front();
    return first.name.empty() ? title() : toQt(first.name);
}

NamedValues DocumentTarget::numbers() const
{
    return numbersOf(encounter(), owners().front());
}

Value DocumentTarget::partsToEdit(const FieldInfo& field) const
{
    const Owner first = owners().front();
    Value parts = stateOf(field).value.value_or(field.initial);
    const auto isWritten = [&](std::string_view key) { return canRevert(encounter(), first, key); };
    // The first effect that is added would otherwise do away with all that the ability did.
    if (isAbility(first) && field.key == "effects" && parts == field.initial
        && std::ranges::any_of(shortWayKeys, isWritten))
        return shortWayAsEffects(resolveEntry(encounter(), first, abilityFields()));
    return parts;
}

FieldState DocumentTarget::stateOf(const FieldInfo& field) const
{
    const std::vector<Owner> all = owners();
    FieldState state{shownValue(encounter(), all.front(), field.key)};
    state.isUnused = use().isForOtherClock(field);
    state.whyInert = toQt(whyInert(encounter(), all.front(), field.key));
    state.isEnabled = isRead(encounter(), all.front(), field.key);
    state.presence = presenceOf(encounter(), use(), all.front(), field);
    state.problem = problemWithin(field.key);
    if (const std::optional<FormulaKind> kind = formulaKindOf(field.key))
        state.placeholder = toQt(defaultFormula(use().rules(), *kind));
    for (const Owner& owner : all) {
        const bool hasType = owner.kind == Owner::Kind::Unit && !encounter().units[owner.unitIndex].type.empty();
        const bool hasRulebook = owner == Owner{} && encounter().rulebook && field.key.starts_with("rules.");
        if (state.value != shownValue(encounter(), owner, field.key))
            state.value.reset();
        if (!canRevert(encounter(), owner, field.key) || field.key == "glyph")
            continue;
        state.canRevert = true;
        state.overridesType = state.overridesType || hasType || hasRulebook;
        const QString inherited = valueInWords(field, inheritedValue(encounter(), owner, field.key));
        const QString form =
            hasRulebook ? tr("the rulebook's %1") : (hasType ? tr("the type's %1") : tr("the default, %1"));
        state.fallback = form.arg(inherited.isEmpty() ? tr("blank") : (holdsParts(field) ? tr("list") : inherited));
    }
    if (field.key == briefKey)
        state.sentences = sentencesOfBrief(encounter());
    else if (state.value && holdsParts(field))
        state.sentences = sentencesOfParts(field, *state.value, numbers());
    return state;
}

std::vector<FieldOption> DocumentTarget::optionsFor(const FieldInfo& field) const
{
    if (isCondition(field))
        return commonConditions(encounter());
    if (field.refers != Refers::Nothing)
        return namesReferredTo(encounter(), field);
    if (field.key == "map.grid")
        return gridOptions();
    if (field.key.ends_with("statFormulas") || field.key == "changes")
        return collected(statNames(lexiconOf(encounter())),
                         [](const std::string& stat) { return FieldOption{toQt(nameInWords(stat)), stat}; });
    if (&field == findField(unitFields(), "facing"))
        return facingOptions(encounter());
    if (field.kind != FieldKind::Text && &field != findField(terrainFields(), "costs"))
        return FormTarget::optionsFor(field);
    return suggestionsFor(m_workspace.document, whyEmpty().isEmpty() ? std::optional(owners().front()) : std::nullopt,
                          field.key);
}

QStringList DocumentTarget::wordsFor(const FieldInfo& field) const
{
    const Lexicon lexicon = lexiconOf(encounter());
    const Naming naming = isAbility(owners().front()) ? Naming::Ability : Naming::Trait;
    std::vector<FormulaName> names = namesOfNumbers(numbers());
    const auto add = [&](const std::vector<FormulaName>& more) { names.insert(names.end(), more.begin(), more.end()); };
    if (const std::optional<FormulaKind> kind = formulaKindOf(field.key))
        add(formulaNames(lexicon, *kind));
    else if (field.version == 1)
        add(formulaNames(lexicon, field.key == "amount" ? FormulaKind::Damage : FormulaKind::HitChance, naming));
    else
        add(partFormulaNames(lexicon, naming));
    // A table of stat formulas names its stats, and has no other unit to read.
    const bool isOfStats = field.kind == FieldKind::Table;
    QStringList words = isOfStats ? toQtList(statNames(lexicon)) : QStringList();
    for (const FormulaName& name : names)
        if (!isOfStats || name.isOfOneself)
            words << toQt(name.name);
    for (const std::string& name : formulaFunctionNames())
        words << toQt(name) + '(';
    return words;
}

QString DocumentTarget::set(const FieldInfo& field, const Value& value, Gesture gesture)
{
    forEachOwner(tr("Change %1").arg(fieldInWords(field)), gesture, [&](Encounter& edited, const Owner& owner) {
        setField(edited, owner, field.key, value);
        // A foe that is given a story is meant to be talked to.
        if (field.key == "story.file" && value != Value("")
            && shownValue(edited, owner, "side") != Value(std::string(partySide)))
            setField(edited, owner, "hostile", false);
    });
    return {};
}

QString DocumentTarget::renameRow(const FieldInfo& table, const std::string& from, const std::string& to)
{
    if (table.key != "rules.stats")
        return FormTarget::renameRow(table, from, to);
    if (!to.empty() && !isPlainName(to))
        return tr("a stat's name has only letters, digits and underscores, and does not begin with a digit.");
    if (isBuiltInStat(to) || extraStatsOf(encounter()).contains(to))
        return tr("%1 already has a meaning in formulas.").arg(toQt(to));
    forEachOwner(to.empty() ? tr("Remove a Stat") : tr("Rename a Stat"), Gesture{},
                 [&](Encounter& edited, const Owner& owner) {
                     if (to.empty())
                         removeOwnStat(edited, owner, from);
                     else
                         renameOwnStat(edited, from, to);
                 });
    return {};
}

QString DocumentTarget::create(Catalog catalog, const std::string& name, Gesture gesture)
{
    const Owner entry = Owner::ofEntry(catalog, name, owners().front().inRulebook);
    if (isNameTaken(encounter(), entry, name))
        return {};
    if (entriesIn(encounter(), catalog).size() >= limitOf(Owner::ofEntry(catalog, {})))
        return tr("the list is full.");
    m_workspace.document.edit(
        tr("New %1").arg(nounOf(catalog)), [&](Encounter& edited) { entriesOf(edited, entry).try_emplace(name); },
        gesture);
    return {};
}

void DocumentTarget::editParts(const FieldInfo& field, std::string_view key, QWidget* parent)
{
    if (field.key == briefKey) {
        BriefDialog(m_workspace, parent).exec();
        return;
    }
    PartsDialog dialog(*this, field, parent);
    dialog.goTo(key);
    dialog.exec();
}

void DocumentTarget::revert(const FieldInfo& field)
{
    forEachOwner(tr("Reset %1").arg(fieldInWords(field)), Gesture{},
                 [&](Encounter& edited, const Owner& owner) { revertField(edited, owner, field.key); });
}

void DocumentTarget::abandon(Gesture gesture, const QString& notice)
{
    m_workspace.document.abandon(gesture);
    emit m_workspace.noticed(notice);
}

void DocumentTarget::extendMenu(QMenu& menu, const FieldInfo& field)
{
    addStudyActions(menu, field.key);
}

void DocumentTarget::addStudyActions(QMenu& menu, std::string_view key) const
{
    const QString path = toQt(readablePath(encounter(), owners().front(), key));
    if (!dialFor(encounter(), path.toStdString()))
        return;
    QAction* separator = menu.insertSeparator(menu.actions().value(0));
    for (const auto& [kind, spec] :
         {std::pair(StudyKind::Sweep,
                    ActionSpec{"sweepThis", tr("&Sweep This"), tr("Chart the odds over a range of this value")}),
          std::pair(StudyKind::Tune,
                    ActionSpec{"tuneThis", tr("Tu&ne This"),
                               tr("Find the value that gives a target, or meets the brief")})}) {
        QAction* action =
            makeAction(&menu, spec, [this, study = kind, path] { emit m_workspace.lab.requested(study, path); });
        action->setEnabled(owners().size() == 1);
        menu.insertAction(separator, action);
    }
}

QString DocumentTarget::folder() const
{
    return m_workspace.document.folder();
}

void DocumentTarget::forEachOwner(const QString& stepName, Gesture gesture,
                                  const std::function<void(Encounter&, const Owner&)>& change) const
{
    const auto changeAll = [&](Encounter& edited) {
        for (const Owner& owner : owners())
            change(edited, owner);
    };
    m_workspace.document.edit(stepName, changeAll, gesture);
}

Diagnostics DocumentTarget::problemsWithin(std::string_view key) const
{
    Diagnostics found;
    for (const Owner& owner : m_workspace.document.problems().empty() ? std::vector<Owner>() : owners()) {
        const std::string path = pathTo(owner, key);
        const bool isKnownAttack = owner.kind == Owner::Kind::Entry && owner.catalog == Catalog::KnownAttacks;
        for (const Diagnostic& problem : m_workspace.document.problems())
            if ((problem.severity == Severity::Error || isKnownAttack) && liesWithin(problem.path, path)
                && (key != "rulebook" || problem.path == path))
                found.emplace_back(problem).path.erase(0, path.size());
    }
    return found;
}

QString DocumentTarget::problemWithin(std::string_view key) const
{
    const Diagnostics problems = problemsWithin(key);
    return problems.empty() ? QString() : inWords(problems.front());
}

QString DocumentTarget::inWords(const Diagnostic& problem) const
{
    const auto whole = std::ranges::find(m_workspace.document.problems(), problem.message, &Diagnostic::message);
    return messageInWords(encounter(), whole != m_workspace.document.problems().end() ? *whole : problem);
}

std::unique_ptr<FormTarget> ownerTarget(Workspace& workspace, std::function<std::optional<Owner>()> chosen,
                                        const QString& whyEmpty)
{
    return std::make_unique<OwnerTarget>(workspace, std::move(chosen), whyEmpty);
}

std::unique_ptr<FormTarget> goalsTarget(Workspace& workspace, std::function<std::optional<Owner>()> chosen)
{
    return std::make_unique<GoalsTarget>(workspace, std::move(chosen), QString());
}

} // namespace sandtable
