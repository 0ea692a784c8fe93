#pragma once

#include "widgets/models/workspace.h"

#include <QWidget>

class QComboBox;
class QMenu;

namespace sandtable {

class FieldForm;

/// A list of named things to choose from, add to, rename and delete, over the form for the chosen one.
/// Its `actions()` belong in a menu too.
class EntryPage : public QWidget {
    Q_OBJECT

public:
    /// Which of the encounter's own fields come first in the list.
    enum class Lead : std::uint8_t { Nothing, Rules, Goals };

    struct Contents {
        /// Of the form; the list's is this with "List" added.
        const char* name;
        std::vector<Catalog> catalogs;
        Lead lead = Lead::Nothing;
        /// Shown while the list is empty.
        QString whyEmpty = {};
    };

    EntryPage(Workspace& workspace, Contents contents);

    FieldForm& form() const { return *m_form; }
    QMenu& addMenu() const { return *m_addMenu; }
    /// Shows it under the advice while the list is empty.
    void offerWhileEmpty(QWidget* start);
    bool lists(const FieldPath& path) const;
    void choose(const Owner& owner);

private:
    std::vector<Owner> owners() const;
    /// The one last chosen while it exists, else the first.
    std::optional<Owner> chosen() const;
    QString captionOf(const Owner& owner) const;
    void makeActions();
    void refresh();
    void create(Catalog catalog);
    void rename();
    void takeUp();

    Workspace& m_workspace;
    Contents m_contents;
    std::optional<Owner> m_choice;
    QComboBox* m_list;
    QMenu* m_addMenu;
    QAction* m_paint = nullptr;
    QAction* m_transfer = nullptr;
    QAction* m_rename = nullptr;
    QAction* m_delete = nullptr;
    FieldForm* m_form;
    QWidget* m_start = nullptr;
};

} // namespace sandtable
