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

std::vector<RulebookOffer> shippedRulebookOffers()
{
    std::vector<RulebookOffer> offers;
    for (const Rulebook& book : rulebooks())
        offers.push_back({toQt(toText(book.settings.values.at("name"))), book});
    return offers;
}

QString gistOf(const Rulebook& rulebook)
{
    const auto description = rulebook.settings.values.find("description");
    return description != rulebook.settings.values.end()
        ? toQt(toText(description->second)).section(". ", 0, 0, QString::SectionIncludeTrailingSep).trimmed()
        : QString();
}

NewDialog::NewDialog(std::vector<RulebookOffer> rulebooks, std::optional<std::size_t> chosen, QWidget* parent)
    : QDialog(parent)
    , m_rulebooks(std::move(rulebooks))
{
    setWindowTitle(tr("New Encounter"));
    setMinimumWidth(340);
    m_name->setPlaceholderText(tr("Untitled"));
    m_name->setMaxLength(50);
    m_start->addItem(tr("A blank map"));
    for (const Encounter& sample : samples())
        m_start->addItem(tr("Sample: %1").arg(toQt(resolve(sample).name)));
    m_rules->setObjectName("rulebook");
    m_rules->addItem(tr("None: the built-in rules"));
    for (const RulebookOffer& offer : m_rulebooks) {
        m_rules->addItem(offer.path.isEmpty() ? tr("A copy of %1").arg(offer.title) : offer.title);
        m_rules->setItemData(m_rules->count() - 1, plainTooltip(gistOf(offer.book)), Qt::ToolTipRole);
    }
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
    form->addRow(tr("Rule&book"), m_rules);
    form->addRow(tr("&Grid"), m_grid);
    m_width = addMapSideRow(*form, "width", tr("&Width"), 14);
    m_height = addMapSideRow(*form, "height", tr("&Height"), 10);
    form->addRow(toQt(theme.label), m_theme);
    form->addRow(QString(), m_walled);
    form->addRow(makeDialogButtons(*this, tr("Create")));
    connect(m_start, &QComboBox::currentIndexChanged, this, [this](int index) {
        for (QWidget* onlyForBlank : QList<QWidget*>{m_rules, m_grid, m_width, m_height, m_theme, m_walled})
            onlyForBlank->setEnabled(index == 0);
    });
    connect(m_rules, &QComboBox::currentIndexChanged, this, &NewDialog::followRulebook);
    m_rules->setCurrentIndex(chosen ? static_cast<int>(*chosen) + 1 : 0);
}

const RulebookOffer* NewDialog::chosenRulebook() const
{
    return m_rules->currentIndex() > 0 ? &m_rulebooks[static_cast<std::size_t>(m_rules->currentIndex() - 1)] : nullptr;
}

// A rulebook does not say what grid it is meant for, but a sample with the same rules does.
void NewDialog::followRulebook()
{
    const RulebookOffer* offer = chosenRulebook();
    const auto sample = std::ranges::find_if(samples(), [offer](const Encounter& one) {
        return offer != nullptr && one.rulebook && gistOf(*one.rulebook) == gistOf(offer->book);
    });
    if (sample != samples().end())
        m_grid->setCurrentIndex(m_grid->findData(toQt(toText(shownValue(*sample, {}, "map.grid")))));
}

Encounter NewDialog::encounter() const
{
    const bool isBlank = m_start->currentIndex() == 0;
    Encounter made = isBlank ? blankEncounter(m_width->value(), m_height->value(), m_walled->isChecked())
                             : samples()[static_cast<std::size_t>(m_start->currentIndex() - 1)];
    if (isBlank) {
        setField(made, {}, "map.grid", m_grid->currentData().toString().toStdString());
        setField(made, {}, "map.theme", m_theme->currentText().toStdString());
        if (const RulebookOffer* offer = chosenRulebook()) {
            made.rulebook = offer->book;
            made.settings.values["rulebook"] = offer->path.isEmpty() ? "rules.json" : offer->path.toStdString();
        }
        giveNewDefaults(made);
    }
    if (const QString name = m_name->text().trimmed(); !name.isEmpty())
        setField(made, {}, "name", name.toStdString());
    return made;
}

} // namespace sandtable
