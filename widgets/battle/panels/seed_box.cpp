#include "widgets/battle/panels/seed_box.h"

#include "widgets/common/controls.h"

#include <QRandomGenerator>
#include <QRegularExpressionValidator>

namespace sandtable {

SeedBox::SeedBox(Branches& branches)
    : m_branches(branches)
{
    setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Preferred);
    m_edit->setObjectName("seed");
    m_edit->setAccessibleName(tr("Seed"));
    m_edit->setToolTip(tr("The same encounter and seed always give the same battle. Enter goes back to its run 0."));
    m_edit->setValidator(new QRegularExpressionValidator(QRegularExpression("[0-9]{0,20}"), this));
    m_edit->setFixedWidth(fontMetrics().horizontalAdvance("00000000"));
    connect(m_edit, &QLineEdit::editingFinished, this, [this] {
        bool isNumber = false;
        const std::uint64_t seed = m_edit->text().toULongLong(&isNumber);
        if (isNumber && seed != shownSeed())
            m_branches.setSeed({seed, 0});
        refresh();
    });
    connect(m_edit, &QLineEdit::returnPressed, this, [this] {
        if (m_branches.currentIndex() == 0)
            m_branches.setSeed({m_branches.seed().seed, 0});
    });
    // Space and the other transport keys would otherwise go on being typed here.
    connect(m_edit, &QLineEdit::returnPressed, m_edit, &QWidget::clearFocus);

    addNewAction(this, {"newSeed", tr("Ne&w Seed"), tr("Play another battle, on a new seed"), "dice", tr("Ctrl+R")},
                 [this] {
                     m_branches.setSeed({QRandomGenerator::global()->bounded(2U, 1'000'000U), 0});
                     m_branches.openAt(std::nullopt);
                 });

    makeRow(this, {QMargins(4, 0, 0, 0), 4}, {makeLabel(tr("Seed"), "muted"), m_edit, makeButton(actions().front())});
    connect(&branches, &Branches::changed, this, [this] {
        if (!m_edit->isModified())
            refresh();
    });
    refresh();
}

std::uint64_t SeedBox::shownSeed() const
{
    return (m_branches.currentIndex() == 0 ? m_branches.seed() : m_branches.current().timeline->seed()).seed;
}

void SeedBox::refresh()
{
    m_edit->setText(QString::number(shownSeed()));
}

} // namespace sandtable
