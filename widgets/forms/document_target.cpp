#include "widgets/forms/document_target.h"

#include "core/editing/entry_edits.h"
#include "core/editing/field_edits.h"
#include "core/files/encounters/rulebook_file.h"
#include "core/formula/formula.h"
#include "core/model/formula_names.h"
#include "core/model/inert_fields.h"
#include "core/scenario/arsenal.h"
#include "widgets/common/controls.h"
#include "widgets/common/inputs.h"
#include "widgets/forms/field_options.h"

#include <QFileInfo>
#include <QMenu>

namespace sandtable {
namespace {

// Whether the entry's kind reads the field at all.
bool isRead(const Encounter& encounter, const Owner& owner, std::string_view key)
{
    if (owner.kind == Owner::Kind::Entry && owner.catalog == Catalog::Waves) {
        const Trigger after = resolveEntry(encounter, owner, waveFields()).after;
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

class OwnerTarget final : public DocumentTarget {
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
        return whyEmpty().isEmpty() ? fieldsOf(encounter(), *m_chosen()) : std::vector<const FieldInfo*>();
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

private:
    std::vector<Owner> owners() const override { return {*m_chosen()}; }

    std::function<std::optional<Owner>()> m_chosen;
    QString m_whyEmpty;
};

} // namespace

DocumentTarget::DocumentTarget(Workspace& workspace)
    : m_workspace(workspace)
{
    connect(&workspace.document, &Document::opened, this, &FormTarget::retargeted);
    connect(&workspace.document, &Document::opened, this, &FormTarget::reopened);
    connect(&workspace.document, &Document::checked, this, &FormTarget::changed);
    connect(&workspace.document, &Document::changed, this, [this](Document::Change change) {
        if (change.touchesFields)
            emit changed();
    });
}

QString DocumentTarget::notice() const
{
    if (!whyEmpty().isEmpty() || !owners().front().inRulebook)
        return {};
    return tr("Edits the shared rulebook %1").arg(QFileInfo(toQt(rulebookNameOf(encounter()))).fileName());
}

FieldState DocumentTarget::stateOf(const FieldInfo& field) const
{
    const std::vector<Owner> all = owners();
    const Rules rules = resolve(encounter()).rules;
    FieldState state{shownValue(encounter(), all.front(), field.key)};
    state.isUnused =
        field.usedBy != UsedBy::Both && (field.usedBy == UsedBy::RealTime) != (rules.clock == ClockKind::RealTime);
    state.whyInert = toQt(whyInert(encounter(), all.front(), field.key));
    state.isEnabled = isRead(encounter(), all.front(), field.key);
    if (const std::optional<FormulaKind> kind = formulaKindOf(field.key))
        state.placeholder = toQt(defaultFormula(rules, *kind));
    for (const Owner& owner : all) {
        const bool hasType = owner.kind == Owner::Kind::Unit && !encounter().units[owner.unitIndex].type.empty();
        const bool hasRulebook = owner == Owner{} && encounter().rulebook && field.key.starts_with("rules.");
        if (state.value != shownValue(encounter(), owner, field.key))
            state.value.reset();
        if (state.problem.isEmpty())
            state.problem = problemAt(pathTo(owner, field.key));
        if (!canRevert(encounter(), owner, field.key) || field.key == "glyph")
            continue;
        state.canRevert = true;
        state.overridesType = state.overridesType || hasType || hasRulebook;
        const QString inherited = toTyped(inheritedValue(encounter(), owner, field.key));
        const QString form =
            hasRulebook ? tr("the rulebook's %1") : (hasType ? tr("the type's %1") : tr("the default, %1"));
        state.fallback = form.arg(inherited.isEmpty() ? tr("blank") : inherited);
    }
    return state;
}

std::vector<Option> DocumentTarget::optionsFor(const FieldInfo& field) const
{
    if (field.kind != FieldKind::Text && (field.shape == nullptr || !field.choices.empty()))
        return FormTarget::optionsFor(field);
    return suggestionsFor(m_workspace.document, whyEmpty().isEmpty() ? std::optional(owners().front()) : std::nullopt,
                          field.key);
}

QStringList DocumentTarget::wordsFor(const FieldInfo& field) const
{
    const std::optional<FormulaKind> kind = formulaKindOf(field.key);
    QStringList words;
    for (const FormulaName& name :
         formulaNames(resolve(encounter()).rules, legendOf(encounter()),
                      kind.value_or(field.key == "amount" ? FormulaKind::Damage : FormulaKind::HitChance),
                      kind ? "attacker" : abilityUser))
        words << toQt(name.name);
    for (const std::string& name : formulaFunctionNames())
        words << toQt(name) + '(';
    return words;
}

QString DocumentTarget::set(const FieldInfo& field, const Value& value, Gesture gesture)
{
    forEachOwner(tr("Change %1").arg(toQt(field.label)), gesture, [&](Encounter& edited, const Owner& owner) {
        setField(edited, owner, field.key, value);
        // A foe that is given a story is meant to be talked to.
        if (field.key == "story.file" && value != Value("")
            && shownValue(edited, owner, "side") != Value(std::string(partySide)))
            setField(edited, owner, "hostile", false);
    });
    return {};
}

void DocumentTarget::revert(const FieldInfo& field)
{
    forEachOwner(tr("Reset %1").arg(toQt(field.label)), Gesture{},
                 [&](Encounter& edited, const Owner& owner) { revertField(edited, owner, field.key); });
}

void DocumentTarget::abandon(Gesture gesture, const QString& notice)
{
    m_workspace.document.abandon(gesture);
    emit m_workspace.noticed(notice);
}

void DocumentTarget::extendMenu(QMenu& menu, const FieldInfo& field)
{
    if (field.kind != FieldKind::Whole && field.kind != FieldKind::Number)
        return;
    const QString path = toQt(readablePath(encounter(), owners().front(), field.key));
    QAction* separator = menu.insertSeparator(menu.actions().value(0));
    for (const auto& [kind, spec] :
         {std::pair(StudyKind::Sweep,
                    ActionSpec{"sweepThis", tr("&Sweep This"), tr("Chart the odds over a range of this value")}),
          std::pair(StudyKind::Tune,
                    ActionSpec{"tuneThis", tr("Tu&ne This"), tr("Find the value that gives a win rate")})}) {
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

QString DocumentTarget::problemAt(const std::string& path) const
{
    for (const Diagnostic& problem : m_workspace.document.problems())
        if ((problem.severity == Severity::Error || path.find("knownAttacks.") != std::string::npos)
            && problem.path == path)
            return toQt(problem.message);
    return {};
}

std::unique_ptr<FormTarget> ownerTarget(Workspace& workspace, std::function<std::optional<Owner>()> chosen,
                                        const QString& whyEmpty)
{
    return std::make_unique<OwnerTarget>(workspace, std::move(chosen), whyEmpty);
}

} // namespace sandtable
