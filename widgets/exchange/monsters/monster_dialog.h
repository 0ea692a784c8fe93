#pragma once

#include "core/exchange/monsters/monster_import.h"
#include "widgets/common/controls.h"
#include "widgets/models/document/document.h"

#include <QComboBox>
#include <QDialog>
#include <QTableWidget>

namespace sandtable {

/// Lists a file's monsters with what each would lack, and asks which to import. It changes nothing itself.
class MonsterDialog : public QDialog {
    Q_OBJECT

public:
    MonsterDialog(const Document& document, const QString& source, d20::Bestiary bestiary, QWidget* parent);

    /// Of those that are ticked, into the document as it now is.
    Result<d20::MonsterImport> carryOut() const;

private:
    QLayout* makeOptions();
    Result<d20::MonsterImport> rehearse(std::span<const d20::StatBlock> monsters) const;
    void fillTable();
    void tickShown(bool isOn);
    void refresh();
    std::vector<d20::StatBlock> ticked() const;

    const Document& m_document;
    d20::Bestiary m_bestiary;
    QComboBox* m_destination = new QComboBox;
    QTableWidget* m_table = new QTableWidget;
    QLabel* m_summary = makeWrappingLabel({}, "", "monsterSummary");
    QPushButton* m_import = nullptr;
    /// Why they cannot all be imported.
    QString m_fault;
};

} // namespace sandtable
