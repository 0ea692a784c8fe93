#pragma once

#include "core/model/value.h"
#include "widgets/models/workspace.h"

#include <QIcon>

#include <memory>

class QMenu;
class QWidget;

namespace sandtable {

enum class RowPresence : std::uint8_t {
    Shown,
    /// The game has no use for it so far, so it waits to be asked for.
    Tucked,
    /// Nothing reads it.
    Hidden
};

struct FieldState {
    /// Empty when the things being edited disagree.
    std::optional<Value> value;
    /// The value is their own, and can be dropped.
    bool canRevert = false;
    /// It replaces a unit type's value, not just the default.
    bool overridesType = false;
    /// What reverting would give, in words.
    QString fallback = {};
    /// What is wrong with the value, if anything.
    QString problem = {};
    bool isEnabled = true;
    /// The encounter's clock does not read it.
    bool isUnused = false;
    /// Why it cannot move the odds, though it is read.
    QString whyInert = {};
    /// Shown while the field is empty.
    QString placeholder = {};
    /// In place of the field's own.
    QString help = {};
    /// Of its parts.
    QStringList sentences = {};
    RowPresence presence = RowPresence::Shown;
};

struct FieldOption {
    QString text;
    std::string value;
    QIcon icon = {};
    /// The submenu that it is in, where options are a menu.
    QString group = {};
};

/// What a form edits: units, a type, the encounter, an entry, a part or the effects.
class FormTarget : public QObject {
    Q_OBJECT

public:
    /// They last as long as the target, though which are wanted may change.
    virtual std::vector<const FieldInfo*> fields() const = 0;
    /// What is being edited.
    virtual QString title() const = 0;
    /// Why there is nothing to edit; empty when there is.
    virtual QString whyEmpty() const { return {}; }

    virtual QString headingOf(std::string_view group) const;
    /// A word of warning about where edits go; usually empty.
    virtual QString notice() const { return {}; }
    /// What is being edited, read back as sentences.
    virtual QStringList summary() const { return {}; }
    /// The names that a formula field completes.
    virtual QStringList wordsFor(const FieldInfo& /*field*/) const { return {}; }
    virtual FieldState stateOf(const FieldInfo& field) const = 0;
    /// What a Choice field allows, or a Text field suggests.
    virtual std::vector<FieldOption> optionsFor(const FieldInfo& field) const;
    /// Returns the reason if it is refused. A value that is merely out of range is taken, and becomes a problem.
    virtual QString set(const FieldInfo& field, const Value& value, Gesture gesture) = 0;
    /// Renames a row of a table or, with no new name, removes it. Returns the reason if it is refused.
    virtual QString renameRow(const FieldInfo& table, const std::string& from, const std::string& to);
    /// Adds an empty entry, unless there is one of that name. Returns the reason if it is refused.
    virtual QString create(Catalog /*catalog*/, const std::string& /*name*/, Gesture /*gesture*/) { return {}; }
    /// Opens the editor of a field that holds parts, at the field's key or one within it.
    virtual void editParts(const FieldInfo& /*field*/, std::string_view /*key*/, QWidget* /*parent*/) { }
    /// Undoes what a gesture has set so far, and tells the user why.
    virtual void abandon(Gesture /*gesture*/, const QString& /*notice*/) { }
    virtual void revert(const FieldInfo& field) = 0;
    /// Whether its numbers can be swept and tuned.
    virtual bool canBeStudied() const { return false; }
    /// Adds what else can be done with the field.
    virtual void extendMenu(QMenu& /*menu*/, const FieldInfo& /*field*/) { }
    /// Where paths in fields are counted from; empty for an encounter with no file.
    virtual QString folder() const { return {}; }

signals:
    void changed();
    /// Other things are being edited now, so whatever was half typed no longer applies.
    void retargeted();
    /// Another encounter has been opened.
    void reopened();
};

std::unique_ptr<FormTarget> selectedUnitsTarget(Workspace& workspace);
std::unique_ptr<FormTarget> chosenTypeTarget(Workspace& workspace);

std::unique_ptr<FormTarget> effectsTarget(Preferences& preferences);

} // namespace sandtable
