#include "widgets/editor/resize_dialog.h"

#include "core/editing/map_edits.h"
#include "core/editing/unit_edits.h"
#include "core/model/limits.h"
#include "widgets/common/arithmetic.h"

#include <QFormLayout>
#include <QSpinBox>

namespace sandtable {

QSpinBox* addMapSideRow(QFormLayout& form, const char* name, const QString& label, int tiles)
{
    auto* box = new Summing<QSpinBox>;
    box->setObjectName(name);
    box->setRange(1, limits::mapSide);
    box->setSuffix(ResizeDialog::tr(" tiles"));
    box->setValue(tiles);
    form.addRow(label, box);
    return box;
}

ResizeDialog::ResizeDialog(Encounter encounter, QWidget* parent)
    : QDialog(parent)
    , m_encounter(std::move(encounter))
{
    setWindowTitle(tr("Resize the Map"));
    m_effect->setWordWrap(true);
    m_effect->setMinimumSize(280, 3 * fontMetrics().lineSpacing());
    m_effect->setAlignment(Qt::AlignTop);
    auto* form = new QFormLayout(this);
    m_width = addMapSideRow(*form, "width", tr("&Width"), m_encounter.map.width());
    m_height = addMapSideRow(*form, "height", tr("&Height"), m_encounter.map.height());
    form->addRow(tr("Anchor"), makeAnchorGrid());
    form->addRow(m_effect);
    form->addRow(makeDialogButtons(*this, tr("Resize")));
    connect(m_width, &QSpinBox::valueChanged, this, &ResizeDialog::describe);
    connect(m_height, &QSpinBox::valueChanged, this, &ResizeDialog::describe);
    connect(&m_anchors, &QButtonGroup::idToggled, this, &ResizeDialog::describe);
    describe();
}

void ResizeDialog::applyTo(Encounter& encounter) const
{
    sandtable::resize(encounter, m_width->value(), m_height->value(),
                      {m_anchors.checkedId() % 3, m_anchors.checkedId() / 3});
}

QWidget* ResizeDialog::makeAnchorGrid()
{
    const QString arrows("↖↑↗←•→↙↓↘");
    const QStringList names{tr("Top left"), tr("Top"),         tr("Top right"), tr("Left"),        tr("Middle"),
                            tr("Right"),    tr("Bottom left"), tr("Bottom"),    tr("Bottom right")};
    auto* holder = new QWidget;
    auto* grid = new QGridLayout(holder);
    grid->setContentsMargins({});
    grid->setSpacing(2);
    for (int index = 0; index < names.size(); ++index) {
        auto* button = new QPushButton(arrows[index]);
        button->setCheckable(true);
        button->setChecked(index == 0);
        button->setAutoDefault(false);
        button->setFixedSize(40, 32);
        button->setAccessibleName(names[index]);
        button->setToolTip(tr("%1 stays where it is").arg(names[index]));
        m_anchors.addButton(button, index);
        grid->addWidget(button, index / 3, index % 3);
    }
    grid->setColumnStretch(3, 1);
    return holder;
}

void ResizeDialog::describe()
{
    Encounter resized = m_encounter;
    applyTo(resized);
    const std::size_t stranded =
        resized.units.size() - unitsWithin(resized, {{}, {resized.map.width() - 1, resized.map.height() - 1}}).size();
    m_effect->setText(stranded == 0 ? tr("New tiles are floor. Every unit stays on the map.")
                                    : tr("Units left off the map: %1. They are kept, and listed in Problems until you "
                                         "move or delete them.")
                                          .arg(stranded));
}

} // namespace sandtable
