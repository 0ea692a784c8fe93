#pragma once

#include "widgets/forms/form_target.h"
#include "widgets/forms/game_use.h"

namespace sandtable {

/// Edits the same field of any number of owners in the document.
class DocumentTarget : public FormTarget {
public:
    explicit DocumentTarget(Workspace& workspace);

    QString notice() const override;
    QStringList summary() const override;
    FieldState stateOf(const FieldInfo& field) const override;
    std::vector<FieldOption> optionsFor(const FieldInfo& field) const override;
    QStringList wordsFor(const FieldInfo& field) const override;
    QString set(const FieldInfo& field, const Value& value, Gesture gesture) override;
    QString renameRow(const FieldInfo& table, const std::string& from, const std::string& to) override;
    QString create(Catalog catalog, const std::string& name, Gesture gesture) override;
    void editParts(const FieldInfo& field, std::string_view key, QWidget* parent) override;
    void revert(const FieldInfo& field) override;
    void abandon(Gesture gesture, const QString& notice) override;
    QString folder() const override;
    bool canBeStudied() const override { return true; }
    void extendMenu(QMenu& menu, const FieldInfo& field) override;

    Workspace& workspace() const { return m_workspace; }
    /// Whose fields they are, for a window's title.
    QString subject() const;
    NamedValues numbers() const;
    /// What the editor of a field's parts begins with.
    Value partsToEdit(const FieldInfo& field) const;
    /// The errors at a key or within it. Each one's path is what follows the key.
    Diagnostics problemsWithin(std::string_view key) const;
    /// The first of those.
    QString problemWithin(std::string_view key) const;
    QString inWords(const Diagnostic& problem) const;
    /// Adds Sweep This and Tune This.
    void addStudyActions(QMenu& menu, std::string_view key) const;

protected:
    /// Called only while there is something to edit.
    virtual std::vector<Owner> owners() const = 0;

    const Encounter& encounter() const { return m_workspace.document.encounter(); }
    void forEachOwner(const QString& stepName, Gesture gesture,
                      const std::function<void(Encounter&, const Owner&)>& change) const;

private:
    const GameUse& use() const;

    Workspace& m_workspace;
    /// Empty from an edit until it is next wanted.
    mutable std::optional<GameUse> m_use;
};

/// The rules of the encounter or its rulebook, or an entry of a catalog: whichever `chosen` gives at the time.
std::unique_ptr<FormTarget> ownerTarget(Workspace& workspace, std::function<std::optional<Owner>()> chosen,
                                        const QString& whyEmpty = {});
/// How the party wins, for the encounter or its rulebook; otherwise as `ownerTarget`.
std::unique_ptr<FormTarget> goalsTarget(Workspace& workspace, std::function<std::optional<Owner>()> chosen);

} // namespace sandtable
