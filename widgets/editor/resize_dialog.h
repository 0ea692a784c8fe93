#pragma once

#include "core/model/encounter.h"
#include "widgets/common/controls.h"

#include <QButtonGroup>
#include <QDialog>

class QFormLayout;
class QSpinBox;

namespace sandtable {

/// Adds a row for a map's width or height to a form.
QSpinBox* addMapSideRow(QFormLayout& form, const char* name, const QString& label, int tiles);

class ResizeDialog : public QDialog {
    Q_OBJECT

public:
    ResizeDialog(Encounter encounter, QWidget* parent);

    void applyTo(Encounter& encounter) const;

private:
    QWidget* makeAnchorGrid();
    void describe();

    Encounter m_encounter;
    QButtonGroup m_anchors;
    QSpinBox* m_width = nullptr;
    QSpinBox* m_height = nullptr;
    QLabel* m_effect = makeLabel({}, "muted");
};

} // namespace sandtable
