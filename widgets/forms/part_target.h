#pragma once

#include "core/editing/part_edits.h"
#include "widgets/forms/document_target.h"

#include <map>

namespace sandtable {

/// Edits one field's parts: the members of the chosen one as a form's fields, and the lists as a whole.
/// Each edit reaches the document at once, and together they are one undo step.
class PartTarget final : public FormTarget {
public:
    PartTarget(DocumentTarget& outer, const FieldInfo& field);

    const Value& whole() const { return m_whole; }
    const PartPlace& place() const { return m_place; }
    /// Null at the end of a list.
    const Record* part() const { return m_part ? &*m_part : nullptr; }
    void choose(PartPlace place);
    /// `change` is given the list that the chosen place is in, and its row. It returns the row to choose.
    void editList(const std::function<std::size_t(Records&, std::size_t)>& change);
    void undoAll();
    /// Whether something else has changed the field, or taken its owner away.
    bool isOutdated() const;

    std::vector<const FieldInfo*> fields() const override;
    QString title() const override { return {}; }
    QString whyEmpty() const override;
    QStringList wordsFor(const FieldInfo& field) const override { return m_outer.wordsFor(field); }
    FieldState stateOf(const FieldInfo& field) const override;
    std::vector<FieldOption> optionsFor(const FieldInfo& field) const override;
    QString set(const FieldInfo& field, const Value& value, Gesture gesture) override;
    QString create(Catalog catalog, const std::string& name, Gesture gesture) override;
    void abandon(Gesture gesture, const QString& notice) override;
    void revert(const FieldInfo& field) override { set(field, field.initial, {}); }
    bool canBeStudied() const override { return m_outer.canBeStudied(); }
    void extendMenu(QMenu& menu, const FieldInfo& field) override;

private:
    std::string keyOf(const FieldInfo& member) const;
    bool isOfUse(const FieldInfo& member) const;
    void readPart();
    void write(Value whole);

    DocumentTarget& m_outer;
    const FieldInfo& m_field;
    Value m_whole;
    /// As it was last seen; empty while several owners disagree.
    std::optional<Value> m_inDocument;
    PartPlace m_place;
    const RecordShape* m_shape;
    std::optional<Record> m_part;
    /// The name, and then each member that is no list of parts.
    std::map<const RecordShape*, std::vector<FieldInfo>> m_rows;
    Gesture m_step = newGesture();
    /// The last of a row's own gestures, and the parts as they were before it.
    Gesture m_typing;
    Value m_beforeTyping;
};

} // namespace sandtable
