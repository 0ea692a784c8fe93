#include "widgets/exchange/sheets/column_list.h"

#include "core/editing/field_use.h"
#include "widgets/common/controls.h"
#include "widgets/common/inputs.h"
#include "widgets/look/theme.h"

#include <QHeaderView>

namespace sandtable {
namespace {

using Kind = ColumnUse::Kind;

constexpr int choiceWidth = 200;
constexpr int visibleChoices = 20;

} // namespace

QString captionOf(const ColumnUse& use)
{
    switch (use.kind) {
    case Kind::TypeName:
        return ColumnList::tr("The type's name");
    case Kind::Damage:
        return ColumnList::tr("Dice and power");
    case Kind::Keep:
        return ColumnList::tr("Keep as a note");
    case Kind::Skip:
        return ColumnList::tr("Leave out");
    case Kind::OtherKeys:
        return ColumnList::tr("Unknown keys");
    case Kind::Field:
        break;
    }
    return use.key == "name" ? ColumnList::tr("Shown name") : toQt(typeFieldFor(use.key)->label);
}

ColumnList::ColumnList()
    : QTableWidget(0, 2)
{
    setObjectName("sheetColumns");
    setAccessibleName(tr("The sheet's columns"));
    setHorizontalHeaderLabels({tr("Column"), tr("Becomes")});
    horizontalHeader()->setDefaultAlignment(Qt::AlignLeft | Qt::AlignVCenter);
    horizontalHeader()->setSectionResizeMode(0, QHeaderView::Stretch);
    horizontalHeader()->setSectionResizeMode(1, QHeaderView::Fixed);
    setColumnWidth(1, choiceWidth);
    verticalHeader()->hide();
    setShowGrid(false);
    setWordWrap(false);
    setSelectionMode(NoSelection);
    setEditTriggers(NoEditTriggers);
    setTabKeyNavigation(false);
}

void ColumnList::setSheet(const Sheet& sheet, const Encounter& encounter)
{
    m_options.clear();
    for (const Kind kind : {Kind::Keep, Kind::Skip, Kind::TypeName})
        m_options.push_back({{kind}, captionOf({kind})});
    m_options.push_back({{Kind::Field}, tr("A new stat")});
    m_options.push_back({{Kind::Damage}, tr("Damage, as in 2d6 + 3")});
    // Sheets mostly hold stats and weapons, so those come first.
    for (const bool usual : {true, false})
        for (const FieldInfo* field : fieldsOf(encounter, Owner::ofType({})))
            if (const ColumnUse use{Kind::Field, std::string(field->key)};
                (field->group == "Stats" || field->group == "Weapon") == usual && !field->isBookkeeping
                && isInPlay(encounter, Owner::ofType({}), *field))
                m_options.push_back({use, captionOf(use)});
    QStringList texts;
    for (const Option& option : m_options)
        texts << option.text;

    setRowCount(0);
    setRowCount(static_cast<int>(sheet.headings.size()));
    for (std::size_t column = 0; column < sheet.headings.size(); ++column) {
        const QString heading = toQt(sheet.headings[column]).simplified();
        auto* item = new QTableWidgetItem(heading);
        item->setToolTip(plainTooltip(toQt(sheet.placeOf(column))));
        setItem(static_cast<int>(column), 0, item);
        auto* box =
            new ChoiceBox(QString("use%1").arg(toQt(columnLetters(column))), tr("What %1 becomes").arg(heading));
        box->setMaxVisibleItems(visibleChoices);
        box->addItems(texts);
        setCellWidget(static_cast<int>(column), 1, box);
        connect(box, &QComboBox::activated, this, [this, column](int index) {
            if (index < std::ssize(m_options))
                emit chosen(column, m_options[static_cast<std::size_t>(index)].use);
        });
    }
}

void ColumnList::showUses(const ColumnUses& uses)
{
    const int listed = static_cast<int>(m_options.size());
    for (std::size_t column = 0; column < uses.size(); ++column) {
        const ColumnUse& use = uses[column];
        auto* box = static_cast<QComboBox*>(cellWidget(static_cast<int>(column), 1));
        const auto isIt = [&](const Option& option) {
            return option.use.kind == use.kind && option.use.key == use.key;
        };
        const auto index = static_cast<int>(std::ranges::find_if(m_options, isIt) - m_options.begin());
        if (box->count() > listed)
            box->removeItem(listed);
        if (index == listed)
            box->addItem(use.kind == Kind::Field && !extraStatNameIn(use.key).empty()
                             ? tr("New stat: %1").arg(captionOf(use))
                             : captionOf(use));
        box->setCurrentIndex(index);
        const bool isUsed = use.kind != Kind::Keep && use.kind != Kind::Skip;
        item(static_cast<int>(column), 0)->setForeground(isUsed ? themeColors().accent : themeColors().text);
        box->setToolTip(plainTooltip(use.kind == Kind::Field ? toQt(typeFieldFor(use.key)->help) : box->currentText()));
    }
}

} // namespace sandtable
