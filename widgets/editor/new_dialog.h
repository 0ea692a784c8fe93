#pragma once

#include "core/model/encounter.h"

#include <QCheckBox>
#include <QComboBox>
#include <QDialog>
#include <QLineEdit>

class QSpinBox;

namespace sandtable {

/// Asks how a new encounter starts: blank, or as a copy of a sample.
class NewDialog : public QDialog {
    Q_OBJECT

public:
    explicit NewDialog(QWidget* parent);

    Encounter encounter() const;

private:
    QLineEdit* m_name = new QLineEdit;
    QComboBox* m_start = new QComboBox;
    QComboBox* m_grid = new QComboBox;
    QSpinBox* m_width = nullptr;
    QSpinBox* m_height = nullptr;
    QComboBox* m_theme = new QComboBox;
    QCheckBox* m_walled = new QCheckBox(tr("A wall &round the edge"));
};

} // namespace sandtable
