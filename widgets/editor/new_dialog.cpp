#include "widgets/editor/new_dialog.h"

#include "core/editing/field_edits.h"
#include "core/editing/map_edits.h"
#include "core/model/fields.h"
#include "widgets/common/controls.h"
#include "widgets/editor/resize_dialog.h"
#include "widgets/forms/board_choices.h"
#include "widgets/models/support/bundled.h"

#include <QFormLayout>
#include <QSpinBox>

namespace sandtable {

NewDialog::NewDialog(QWidget* parent)
    : QDialog(parent)
{
    setWindowTitle(tr("New Encounter"));
    setMinimumWidth(340);
    m_name->setPlaceholderText(tr("Untitled"));
    m_name->setMaxLength(50);
    m_start->addItem(tr("A blank map"));
    for (const Encounter& sample : samples())
        m_start->addItem(tr("Sample: %1").arg(toQt(resolve(sample).name)));
    m_grid->setObjectName("grid");
    m_grid->setToolTip(tr("Hexes in columns have flat tops, and hexes in rows have pointed tops. Counting is from 0."));
    for (const FieldOption& option : gridOptions())
        m_grid->addItem(option.icon, option.text, toQt(option.value));
    const FieldInfo& theme = *findField(encounterFields(), "map.theme");
    m_theme->addItems(toQtList(theme.choices));
    m_walled->setChecked(true);

    auto* form = new QFormLayout(this);
    form->addRow(tr("&Name"), m_name);
    form->addRow(tr("&Start from"), m_start);
    form->addRow(tr("&Grid"), m_grid);
    m_width = addMapSideRow(*form, "width", tr("&Width"), 14);
    m_height = addMapSideRow(*form, "height", tr("&Height"), 10);
    form->addRow(toQt(theme.label), m_theme);
    form->addRow(QString(), m_walled);
    form->addRow(makeDialogButtons(*this, tr("Create")));
    connect(m_start, &QComboBox::currentIndexChanged, this, [this](int index) {
        for (QWidget* onlyForBlank : QList<QWidget*>{m_grid, m_width, m_height, m_theme, m_walled})
            onlyForBlank->setEnabled(index == 0);
    });
}

Encounter NewDialog::encounter() const
{
    const bool isBlank = m_start->currentIndex() == 0;
    Encounter made = isBlank ? blankEncounter(m_width->value(), m_height->value(), m_walled->isChecked())
                             : samples()[static_cast<std::size_t>(m_start->currentIndex() - 1)];
    if (isBlank) {
        setField(made, {}, "map.grid", m_grid->currentData().toString().toStdString());
        setField(made, {}, "map.theme", m_theme->currentText().toStdString());
        giveNewDefaults(made);
    }
    if (const QString name = m_name->text().trimmed(); !name.isEmpty())
        setField(made, {}, "name", name.toStdString());
    return made;
}

} // namespace sandtable
