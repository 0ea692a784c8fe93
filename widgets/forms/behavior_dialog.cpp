#include "widgets/forms/behavior_dialog.h"

#include "widgets/common/controls.h"

#include <QCheckBox>
#include <QDialogButtonBox>
#include <QDoubleSpinBox>
#include <QGridLayout>
#include <QLabel>
#include <QPushButton>

namespace sandtable {

BehaviorDialog::BehaviorDialog(const AiSpec& start, QWidget* parent)
    : QDialog(parent)
{
    setWindowTitle(tr("AI Behaviours"));
    auto* grid = new QGridLayout(this);
    grid->setVerticalSpacing(3);
    QLabel* help =
        makeLabel(tr("The highest priority that finds something worth doing decides. Behaviours that share a "
                     "priority are weighed together, each by its weight."));
    help->setWordWrap(true);
    grid->addWidget(help, 0, 0, 1, 4);
    int column = 0;
    for (const QString& heading : {tr("Behaviour"), tr("Priority"), tr("Weight")})
        grid->addWidget(makeLabel(heading, "section"), 1, column++);

    for (const BehaviorInfo& info : allBehaviors()) {
        if (!canBeListed(info.behavior))
            continue;
        const Row& row =
            m_rows.emplace_back(Row{info.behavior, new QCheckBox(toQt(info.label)), new QSpinBox, new QDoubleSpinBox});
        row.isUsed->setObjectName(toQt(info.name));
        row.priority->setObjectName(toQt(info.name) + "Priority");
        row.priority->setAccessibleName(tr("Priority of %1").arg(toQt(info.label)));
        row.priority->setRange(1, BehaviorEntry::highestPriority);
        row.weight->setAccessibleName(tr("Weight of %1").arg(toQt(info.label)));
        row.weight->setRange(0, BehaviorEntry::heaviest);
        row.weight->setSingleStep(0.1);
        const int line = grid->rowCount();
        grid->addWidget(row.isUsed, line, 0);
        grid->addWidget(row.priority, line, 1);
        grid->addWidget(row.weight, line, 2);
        grid->addWidget(makeLabel(toQt(info.help), "muted"), line, 3);
        row.weight->setVisible(isWeighed(info.behavior));
        connect(row.isUsed, &QCheckBox::toggled, this, &BehaviorDialog::refresh);
    }

    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    m_accept = buttons->addButton(tr("Use This List"), QDialogButtonBox::AcceptRole);
    for (const AiProfile profile : {AiProfile::Tactician, AiProfile::Classic})
        connect(buttons->addButton(tr("Start from %1").arg(toQt(toText(AiSpec{profile}))), QDialogButtonBox::ResetRole),
                &QPushButton::clicked, this, [this, profile] { load({profile}); });
    grid->addWidget(buttons, grid->rowCount(), 0, 1, 4);
    m_accept->setDefault(true);
    m_rows.front().isUsed->setFocus();
    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    load(start);
}

AiSpec BehaviorDialog::ai() const
{
    AiSpec made{AiProfile::OwnList};
    for (const Row& row : m_rows)
        if (row.isUsed->isChecked())
            made.list.push_back(
                {row.behavior, row.priority->value(), isWeighed(row.behavior) ? row.weight->value() : 1});
    return {AiProfile::OwnList, made.behaviors()};
}

void BehaviorDialog::load(const AiSpec& ai)
{
    const std::vector<BehaviorEntry> entries = ai.behaviors();
    for (const Row& row : m_rows) {
        const auto found = std::ranges::find(entries, row.behavior, &BehaviorEntry::behavior);
        const BehaviorEntry entry = found != entries.end() ? *found : entryFor(row.behavior);
        row.isUsed->setChecked(found != entries.end());
        row.priority->setValue(entry.priority);
        row.weight->setValue(entry.weight);
    }
    refresh();
}

void BehaviorDialog::refresh()
{
    for (const Row& row : m_rows) {
        row.priority->setEnabled(row.isUsed->isChecked());
        row.weight->setEnabled(row.isUsed->isChecked());
    }
    m_accept->setEnabled(!ai().list.empty());
}

} // namespace sandtable
