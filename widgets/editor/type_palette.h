#pragma once

#include "widgets/common/inputs.h"
#include "widgets/models/workspace.h"

#include <QListWidget>
#include <QWidget>

class QComboBox;

namespace sandtable {

/// The encounter's unit types and the stock ones, to place and to manage. Its `actions()` belong in a menu too.
class TypePalette : public QWidget {
    Q_OBJECT

public:
    explicit TypePalette(Workspace& workspace);

private:
    void fill();
    void follow();
    void choose(const std::string& name);
    void create(const std::string& name, const Settings& type);
    void createFromUnit();
    void rename();
    void remove();

    Workspace& m_workspace;
    QListWidget* m_list = new QListWidget;
    QComboBox* m_side = new ChoiceBox("placingSide", tr("Side to place on"));
    QList<QAction*> m_needOwnType;
    QAction* m_fromUnit;
    /// What the list was last filled from.
    std::optional<Entries> m_listed;
    QAction* m_transfer = nullptr;
};

} // namespace sandtable
