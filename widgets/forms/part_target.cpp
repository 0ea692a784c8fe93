#include "widgets/forms/part_target.h"

#include "core/base/lists.h"
#include "widgets/common/controls.h"
#include "widgets/common/inputs.h"
#include "widgets/forms/designer_words.h"

namespace sandtable {
namespace {

std::vector<FieldInfo> rowsFor(const RecordShape& shape)
{
    std::vector<FieldInfo> rows{shape.name};
    if (!shape.kinds.empty()) {
        rows.front().kind = FieldKind::Choice;
        rows.front().choices = collected(shape.kinds, [](const RecordKind& kind) { return kind.usual.name; });
    }
    std::ranges::remove_copy_if(shape.members, std::back_inserter(rows), holdsParts);
    for (FieldInfo& row : rows)
        row.group = {};
    return rows;
}

} // namespace

PartTarget::PartTarget(DocumentTarget& outer, const FieldInfo& field)
    : m_outer(outer)
    , m_field(field)
    , m_whole(outer.partsToEdit(field))
    , m_inDocument(outer.stateOf(field).value)
    , m_shape(field.shape)
{
    readPart();
    connect(&outer, &FormTarget::changed, this, &FormTarget::changed);
}

void PartTarget::choose(PartPlace place)
{
    m_place = std::move(place);
    readPart();
    emit retargeted();
}

void PartTarget::editList(const std::function<std::size_t(Records&, std::size_t)>& change)
{
    Value whole = m_whole;
    m_place.row = change(listAt(m_field, whole, m_place), m_place.row);
    write(std::move(whole));
    emit retargeted();
}

bool PartTarget::isOutdated() const
{
    return !m_outer.whyEmpty().isEmpty() || m_outer.stateOf(m_field).value != m_inDocument;
}

void PartTarget::undoAll()
{
    m_outer.workspace().document.abandon(m_step);
}

std::vector<const FieldInfo*> PartTarget::fields() const
{
    return collected(m_rows.at(m_shape), [](const FieldInfo& row) { return &row; });
}

QString PartTarget::whyEmpty() const
{
    return m_part ? QString() : tr("Add one to the list, or choose one there to change it.");
}

FieldState PartTarget::stateOf(const FieldInfo& field) const
{
    if (!m_part)
        return {};
    FieldState state{.value = m_part->name, .problem = m_outer.problemWithin(keyOf(field))};
    if (field.key == m_shape->name.key) {
        if (const RecordKind* kind = kindOfPart(*m_shape, *m_part))
            state.help = toQt(kind->help);
        return state;
    }
    state.value = valueIn(*m_part, field);
    state.canRevert = state.value != field.initial;
    const QString usual = valueInWords(field, field.initial);
    state.fallback = tr("the default, %1").arg(usual.isEmpty() ? tr("blank") : usual);
    state.presence = isOfUse(field) ? RowPresence::Shown : RowPresence::Hidden;
    return state;
}

std::vector<FieldOption> PartTarget::optionsFor(const FieldInfo& field) const
{
    if (field.key != m_shape->name.key || m_shape->kinds.empty())
        return m_outer.optionsFor(field);
    return collected(m_shape->kinds,
                     [](const RecordKind& kind) { return FieldOption{toQt(kind.label), kind.usual.name}; });
}

QString PartTarget::set(const FieldInfo& field, const Value& value, Gesture gesture)
{
    if (!m_part)
        return {};
    if (std::exchange(m_typing, gesture) != gesture)
        m_beforeTyping = m_whole;
    Value whole = m_whole;
    Record& part = listAt(m_field, whole, m_place).rows[m_place.row];
    if (field.key == m_shape->name.key)
        changeKind(*m_shape, part, toText(value));
    else
        part.values.insert_or_assign(std::string(field.key), value);
    write(std::move(whole));
    return {};
}

QString PartTarget::create(Catalog catalog, const std::string& name, Gesture /*gesture*/)
{
    return m_outer.create(catalog, name, m_step);
}

void PartTarget::abandon(Gesture gesture, const QString& notice)
{
    if (gesture == m_typing)
        write(m_beforeTyping);
    emit m_outer.workspace().noticed(notice);
}

void PartTarget::extendMenu(QMenu& menu, const FieldInfo& field)
{
    m_outer.addStudyActions(menu, keyOf(field));
}

std::string PartTarget::keyOf(const FieldInfo& member) const
{
    return std::string(m_field.key) + m_place.key() + '.' + std::string(member.key);
}

bool PartTarget::isOfUse(const FieldInfo& member) const
{
    if (std::ranges::count(membersOf(*m_shape, *m_part), member.key, &FieldInfo::key) == 0)
        return false;
    if (member.key == "within" || member.key == "around" || member.key == "nearest")
        return effectOf(*m_part).to > Recipients::Self;
    return member.key != "per" || triggerOf(*m_part).limit > 0;
}

void PartTarget::readPart()
{
    Value whole = m_whole;
    const Records& list = listAt(m_field, whole, m_place);
    m_shape = list.shape;
    m_part = m_place.row < list.rows.size() ? std::optional(list.rows[m_place.row]) : std::nullopt;
    m_rows.try_emplace(m_shape, rowsFor(*m_shape));
}

void PartTarget::write(Value whole)
{
    tidyParts(std::get<Records>(whole));
    m_inDocument = m_whole = std::move(whole);
    readPart();
    m_outer.set(m_field, m_whole, m_step);
}

} // namespace sandtable
