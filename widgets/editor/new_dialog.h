#pragma once

#include "core/model/encounter.h"

#include <QDialog>

class QCheckBox;
class QComboBox;
class QLineEdit;
class QSpinBox;

namespace sandtable {

/// Asks how a new encounter starts: blank, or as a copy of a sample.
class NewDialog : public QDialog {
    Q_OBJECT

public:
    explicit NewDialog(QWidget* parent);

    Encounter encounter() const;

private:
    QLineEdit* m_name;
    QComboBox* m_start;
    QSpinBox* m_width = nullptr;
    QSpinBox* m_height = nullptr;
    QComboBox* m_theme;
    QCheckBox* m_walled;
};

} // namespace sandtable
