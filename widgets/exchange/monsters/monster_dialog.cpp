#include "widgets/exchange/monsters/monster_dialog.h"

#include "core/files/encounters/rulebook_file.h"
#include "widgets/art/conversions.h"
#include "widgets/exchange/sync/plain_table.h"
#include "widgets/models/support/bundled.h"

#include <QFileInfo>
#include <QLineEdit>

namespace sandtable {
namespace {

// The encounter's own types and entries stay.
void adoptRules(Encounter& encounter, const Rulebook& book)
{
    for (auto [key, value] : book.settings.values) {
        if (const auto own = encounter.settings.values.find(key);
            key == "rules.stats" && own != encounter.settings.values.end())
            std::get<NamedValues>(value).merge(std::get<NamedValues>(own->second));
        if (key.starts_with("rules."))
            encounter.settings.values.insert_or_assign(key, value);
    }
    encounter.unitTypes.insert(book.unitTypes.begin(), book.unitTypes.end());
    const Legend legend = legendOf(encounter);
    for (const CatalogInfo& info : catalogInfos)
        for (const auto& entry :
             info.catalog != Catalog::KnownAttacks ? book.catalogs[indexOf(info.catalog)] : Entries())
            if (info.catalog != Catalog::Terrain
                || legend.find(toText(entry.second.values.at("glyph")).front()) == nullptr)
                encounter.catalogs[indexOf(info.catalog)].insert(entry);
}

// In the encounter itself, since any rulebook that it has is another game's.
Encounter withD20Rules(Encounter encounter)
{
    for (const Rulebook& book : rulebooks())
        if (!d20::hasD20Rules(encounter) && d20::hasD20Rules({{}, {}, {}, {}, {}, book}))
            adoptRules(encounter, book);
    return encounter;
}

} // namespace

MonsterDialog::MonsterDialog(const Document& document, const QString& source, d20::Bestiary bestiary, QWidget* parent)
    : QDialog(parent)
    , m_document(document)
    , m_bestiary(std::move(bestiary))
{
    setWindowTitle(tr("Import Monsters from %1").arg(source));
    resize(1120, 640);
    setUpTable(*m_table, "monsterTable", tr("Monsters"),
               {tr("Monster"), tr("Challenge"), tr("Health"), tr("Armour"), tr("Result"),
                tr("Not modelled, or only in part")});
    QDialogButtonBox* buttons = makeDialogButtons(*this, tr("Import"));
    m_import = buttons->button(QDialogButtonBox::Ok);
    m_import->setObjectName("importMonsterList");
    makeColumn(this, {.between = 10}, {makeOptions(), {m_table, 1}, makeRow(nullptr, {}, {{m_summary, 1}, buttons})});
    fillTable();
    connect(m_table, &QTableWidget::itemChanged, this, &MonsterDialog::refresh);
    refresh();
}

QLayout* MonsterDialog::makeOptions()
{
    const Encounter& encounter = m_document.encounter();
    m_destination->setAccessibleName(tr("Into"));
    m_destination->addItem(tr("This encounter"));
    if (d20::hasD20Rules({{}, {}, {}, {}, {}, encounter.rulebook}))
        m_destination->addItem(tr("Shared rulebook (%1)").arg(QFileInfo(toQt(rulebookNameOf(encounter))).fileName()));
    QLabel* into = makeLabel(tr("I&nto"));
    into->setBuddy(m_destination);
    auto* filter = new QLineEdit;
    filter->setObjectName("monsterFilter");
    filter->setAccessibleName(tr("Find a monster"));
    filter->setPlaceholderText(tr("Find a monster"));
    filter->setClearButtonEnabled(true);
    connect(filter, &QLineEdit::textChanged, this, [this](const QString& text) {
        for (int row = 0; row < m_table->rowCount(); ++row)
            m_table->setRowHidden(row, !m_table->item(row, 0)->text().contains(text.trimmed(), Qt::CaseInsensitive));
    });
    QPushButton* all = makePlainButton("tickMonsters", tr("&Tick These"), tr("Import all that are listed"));
    QPushButton* none =
        makePlainButton("untickMonsters", tr("&Untick These"), tr("Import none of those that are listed"));
    connect(all, &QPushButton::clicked, this, [this] { tickShown(true); });
    connect(none, &QPushButton::clicked, this, [this] { tickShown(false); });
    return makeRow(nullptr, {}, {{filter, 1}, all, none, {}, into, m_destination});
}

Result<d20::MonsterImport> MonsterDialog::rehearse(std::span<const d20::StatBlock> monsters) const
{
    return d20::importMonsters(monsters, withD20Rules(m_document.encounter()),
                               m_destination->currentIndex() == 1 && m_document.encounter().rulebook);
}

Result<d20::MonsterImport> MonsterDialog::carryOut() const
{
    return rehearse(ticked());
}

void MonsterDialog::fillTable()
{
    const Result<d20::MonsterImport> all = rehearse(m_bestiary.monsters);
    m_fault = all ? QString() : toQt(toText(all.error()));
    m_table->setRowCount(static_cast<int>(m_bestiary.monsters.size()));
    for (int row = 0; const d20::StatBlock& block : m_bestiary.monsters) {
        setCell(*m_table, row, 0, toQt(block.name).simplified())->setCheckState(Qt::Checked);
        setCell(*m_table, row, 1,
                toQt(block.challenge).replace("0.125", "1/8").replace("0.25", "1/4").replace("0.5", "1/2"));
        setCell(*m_table, row, 2, QString::number(block.health));
        setCell(*m_table, row, 3, QString::number(block.armourClass));
        if (all) {
            const d20::ImportedMonster& monster = all->monsters[static_cast<std::size_t>(row)];
            // In the order of the Outcome enumerators.
            const std::array outcomes{std::pair(tr("New"), &ThemeColors::good),
                                      std::pair(tr("Replaces"), &ThemeColors::accent),
                                      std::pair(tr("Same"), &ThemeColors::muted)};
            setCell(*m_table, row, 4, outcomes[indexOf(monster.outcome)].first,
                    outcomes[indexOf(monster.outcome)].second);
            setCell(*m_table, row, 5, toQtList(monster.notModelled).join("; "),
                    monster.hasEveryAction ? &ThemeColors::muted : &ThemeColors::warning);
        }
        ++row;
    }
    m_table->setColumnWidth(0, 250);
}

void MonsterDialog::tickShown(bool isOn)
{
    {
        const QSignalBlocker quiet(m_table);
        for (int row = 0; row < m_table->rowCount(); ++row)
            if (!m_table->isRowHidden(row))
                m_table->item(row, 0)->setCheckState(isOn ? Qt::Checked : Qt::Unchecked);
    }
    refresh();
}

std::vector<d20::StatBlock> MonsterDialog::ticked() const
{
    std::vector<d20::StatBlock> chosen;
    for (int row = 0; row < m_table->rowCount(); ++row)
        if (m_table->item(row, 0)->checkState() == Qt::Checked)
            chosen.push_back(m_bestiary.monsters[static_cast<std::size_t>(row)]);
    return chosen;
}

void MonsterDialog::refresh()
{
    const std::size_t count = ticked().size();
    QStringList text{tr("Ticked: %1 of %2.").arg(count).arg(m_bestiary.monsters.size()), m_fault};
    if (!d20::hasD20Rules(m_document.encounter()))
        text << tr("This encounter will take the Twenty-Sided rules, with their four heroes.");
    for (const Diagnostic& warning : m_bestiary.warnings)
        text << toQt(warning.message);
    text.removeAll(QString());
    m_summary->setText(text.join(' '));
    setFlag(*m_summary, "wrong", !m_fault.isEmpty());
    m_import->setEnabled(count > 0);
}

} // namespace sandtable
