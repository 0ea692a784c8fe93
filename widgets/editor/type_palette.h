#pragma once

#include "widgets/common/controls.h"
#include "widgets/models/workspace.h"

#include <QLineEdit>

namespace sandtable {

class TypeList;

/// The encounter's unit types, its rulebook's and the stock ones, to place and to manage, over a band that says where
/// the chosen one is kept. Its `actions()` belong in a menu too.
class TypePalette : public QWidget {
    Q_OBJECT

public:
    explicit TypePalette(Workspace& workspace);

    /// What it takes to show every type at the present width.
    int wantedHeight() const;

signals:
    /// Other types are listed now.
    void refilled();

private:
    /// What the list is filled from.
    struct Listing {
        Entries own;
        Entries shared;
        QString rulebook;
        QString search;
        bool isStockFolded = false;

        bool operator==(const Listing&) const = default;
    };

    void makeActions();
    QWidget* makeHomeBand();
    void startAfresh();
    Listing listing() const;
    void fill();
    void addSection(const QString& heading, const std::vector<std::string>& names, bool isStock);
    void follow();
    void showHome();
    void showMenu(QPoint at);
    void create(const std::string& name, const Settings& type);
    void createFromUnit();
    void introduce(const std::optional<std::string>& made);
    void transfer();
    void askForName();
    /// False if another type has the name.
    bool rename(const std::string& from, const std::string& to);

    Workspace& m_workspace;
    QLineEdit* m_search = new QLineEdit;
    TypeList* m_list;
    QWidget* m_home = new QWidget;
    QLabel* m_homeText = makeWrappingLabel({}, "", "typeHomeText");
    QToolButton* m_changeHome = new QToolButton;
    QAction* m_new = nullptr;
    QAction* m_fromUnit = nullptr;
    QAction* m_transfer = nullptr;
    QList<QAction*> m_needOwnType;
    bool m_isStockFolded = false;
    std::optional<Listing> m_listed;
};

} // namespace sandtable
