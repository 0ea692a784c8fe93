#include "widgets/forms/form_target.h"

#include "core/base/lists.h"
#include "core/editing/entry_edits.h"
#include "core/model/fields.h"
#include "widgets/common/controls.h"
#include "widgets/common/inputs.h"
#include "widgets/forms/designer_words.h"
#include "widgets/forms/document_target.h"
#include "widgets/forms/field_order.h"

namespace sandtable {
namespace {

class UnitsTarget final : public DocumentTarget {
public:
    explicit UnitsTarget(Workspace& workspace)
        : DocumentTarget(workspace)
    {
        connect(&workspace.selection, &Selection::unitsChanged, this, &FormTarget::retargeted);
    }

    std::vector<const FieldInfo*> fields() const override
    {
        std::vector<const FieldInfo*> all = fieldsInFormOrder(encounter(), Owner::ofUnit(0));
        all.insert(std::ranges::find(all, "side", &FieldInfo::key), &m_type);
        all.push_back(&m_id);
        return all;
    }

    QString title() const override
    {
        const std::vector<Owner> all = owners();
        return all.size() == 1 ? toQt(workspace().document.units()[all.front().unitIndex].name)
                               : tr("%1 units").arg(all.size());
    }

    QString whyEmpty() const override
    {
        if (encounter().units.empty())
            return tr("There are no units yet. Choose one under Types, and click the map.");
        return owners().empty()
            ? tr("Select a unit on the map to edit it. Shift-click or drag a box to edit several at once.")
            : QString();
    }

    FieldState stateOf(const FieldInfo& field) const override
    {
        const std::vector<Owner> all = owners();
        if (&field != &m_id && &field != &m_type) {
            FieldState state = DocumentTarget::stateOf(field);
            state.isEnabled = field.kind != FieldKind::Position || all.size() == 1;
            return state;
        }
        const auto valueOf = [&](const Owner& owner) {
            const UnitEntry& unit = encounter().units[owner.unitIndex];
            return &field == &m_id ? unit.id : unit.type;
        };
        const bool agree =
            std::ranges::all_of(all, [&](const Owner& owner) { return valueOf(owner) == valueOf(all.front()); });
        return {.value = agree ? std::optional<Value>(valueOf(all.front())) : std::nullopt,
                .problem = problemWithin(field.key),
                .isEnabled = &field == &m_type || agree,
                .presence = &field == &m_id ? RowPresence::Tucked : RowPresence::Shown};
    }

    std::vector<FieldOption> optionsFor(const FieldInfo& field) const override
    {
        if (&field != &m_type)
            return DocumentTarget::optionsFor(field);
        std::vector<FieldOption> options{{tr("none"), {}}};
        for (const Owner& type : typesIn(encounter()))
            options.push_back({toQt(type.name), type.name});
        return options;
    }

    QString set(const FieldInfo& field, const Value& value, Gesture gesture) override
    {
        if (&field == &m_id)
            return rename(std::get<std::string>(value), gesture);
        if (&field != &m_type)
            return DocumentTarget::set(field, value, gesture);
        forEachOwner(tr("Change Type"), gesture, [&](Encounter& edited, const Owner& owner) {
            retype(edited, edited.units[owner.unitIndex], std::get<std::string>(value));
        });
        return {};
    }

private:
    std::vector<Owner> owners() const override { return workspace().selectedOwners(); }

    // Where a file repeats an id, both units are selected, and the later one is renamed.
    QString rename(const std::string& id, Gesture gesture) const
    {
        const std::size_t index = owners().back().unitIndex;
        if (id.empty())
            return tr("A unit needs an id.");
        if (findUnit(encounter(), id).value_or(index) != index)
            return tr("Another unit has this id.");
        {
            // It is still the same unit, so the form must not start over.
            const QSignalBlocker blocker(workspace().selection);
            workspace().selection.select({id});
        }
        workspace().document.edit(tr("Change Id"), [&](Encounter& edited) { renameUnit(edited, index, id); }, gesture);
        return {};
    }

    const FieldInfo m_id{.key = "id",
                         .group = "Scripts",
                         .label = "Id",
                         .min = 1,
                         .max = 200,
                         .help = "What scripts, the console and --set call the unit. No two units share one."};
    const FieldInfo m_type{.key = "type",
                           .group = "Unit",
                           .label = "Type",
                           .help = "The unit takes every value of its type that it does not override.",
                           .kind = FieldKind::Choice};
};

class TypeTarget final : public DocumentTarget {
public:
    explicit TypeTarget(Workspace& workspace)
        : DocumentTarget(workspace)
    {
        connect(&workspace.editor, &EditorState::changed, this, [this] {
            if (std::exchange(m_shown, name()) != name())
                emit retargeted();
        });
    }

    std::vector<const FieldInfo*> fields() const override
    {
        std::vector<const FieldInfo*> all = fieldsInFormOrder(encounter(), Owner::ofUnit(0));
        std::erase_if(all, [](const FieldInfo* field) { return field->kind == FieldKind::Position; });
        return all;
    }

    QString title() const override
    {
        const auto users = std::ranges::count(encounter().units, name(), &UnitEntry::type);
        return (users == 1 ? tr("%1 (%2 unit)") : tr("%1 (%2 units)")).arg(toQt(name()), QString::number(users));
    }

    // The palette above says where the type is kept, whether or not it is shared.
    QString notice() const override { return {}; }

    QString whyEmpty() const override
    {
        if (findType(encounter(), name()))
            return {};
        return tr("%1 is a stock type. Place one, or copy the type, and it joins the encounter to be edited here.")
            .arg(toQt(name()));
    }

private:
    const std::string& name() const { return workspace().editor.unitType(); }
    std::vector<Owner> owners() const override { return {findType(encounter(), name()).value()}; }

    std::string m_shown;
};

class EffectsTarget final : public FormTarget {
public:
    explicit EffectsTarget(Preferences& preferences)
        : m_preferences(preferences)
    {
        connect(&preferences, &Preferences::changed, this, &FormTarget::changed);
    }

    std::vector<const FieldInfo*> fields() const override
    {
        return collected(effectSettings(), [](const FieldInfo& field) { return &field; });
    }
    QString title() const override { return tr("On this computer"); }

    FieldState stateOf(const FieldInfo& field) const override
    {
        const auto& effect = static_cast<const SettingInfo&>(field);
        return {.value = m_preferences.valueOf(effect.which),
                .canRevert = m_preferences.valueOf(effect.which) != effect.initial,
                .fallback = tr("the default, %1").arg(valueInWords(field, effect.initial))};
    }

    QString set(const FieldInfo& field, const Value& value, Gesture /*gesture*/) override
    {
        if (!isAllowed(field, value))
            return tr("type %1.").arg(toQt(allowedText(field)));
        m_preferences.set(static_cast<const SettingInfo&>(field).which, value);
        return {};
    }

    void revert(const FieldInfo& field) override { set(field, static_cast<const SettingInfo&>(field).initial, {}); }

private:
    Preferences& m_preferences;
};

} // namespace

QString FormTarget::headingOf(std::string_view group) const
{
    return toQt(group);
}

QString FormTarget::renameRow(const FieldInfo& table, const std::string& from, const std::string& to)
{
    NamedValues rows = std::get<NamedValues>(stateOf(table).value.value_or(table.initial));
    if (const auto row = rows.extract(from); row && !to.empty())
        rows.emplace(to, row.mapped());
    return set(table, rows, Gesture{});
}

std::vector<FieldOption> FormTarget::optionsFor(const FieldInfo& field) const
{
    std::vector<FieldOption> options;
    options.reserve(field.choices.size());
    for (const std::string& choice : field.choices)
        options.push_back({choiceInWords(field.key, choice), choice});
    return options;
}

std::unique_ptr<FormTarget> selectedUnitsTarget(Workspace& workspace)
{
    return std::make_unique<UnitsTarget>(workspace);
}

std::unique_ptr<FormTarget> chosenTypeTarget(Workspace& workspace)
{
    return std::make_unique<TypeTarget>(workspace);
}

std::unique_ptr<FormTarget> effectsTarget(Preferences& preferences)
{
    return std::make_unique<EffectsTarget>(preferences);
}

} // namespace sandtable
