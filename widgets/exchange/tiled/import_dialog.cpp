#include "widgets/exchange/tiled/import_dialog.h"

#include "core/editing/map_edits.h"
#include "core/editing/start_tiles.h"
#include "core/exchange/maps/map_file.h"
#include "core/exchange/tiled/guess.h"
#include "core/exchange/tiled/unit_import.h"
#include "core/model/board.h"
#include "core/model/owner.h"
#include "widgets/art/map_art.h"
#include "widgets/board/still_board.h"
#include "widgets/exchange/tiled/mapping_form.h"
#include "widgets/exchange/tiled/mapping_memory.h"
#include "widgets/exchange/tiled/value_box.h"
#include "widgets/models/support/bundled.h"

#include <QDir>

namespace sandtable {
namespace {

Encounter baseOf(const ImportPlan& plan, bool keepsRules)
{
    if (!plan.isNew || keepsRules)
        return plan.base;
    Encounter fresh;
    giveNewDefaults(fresh);
    return fresh;
}

Entries typesFor(const ImportPlan& plan)
{
    return tiled::typesOnOffer(baseOf(plan, plan.keepsRules), stock().unitTypes);
}

} // namespace

ImportPlan planImport(tiled::Map map, const QString& path, Encounter rules, bool keepsRules)
{
    ImportPlan plan{std::move(map), {QFileInfo(path).absoluteFilePath().toStdString()}, {}, std::move(rules), true,
                    keepsRules};
    plan.link.level = plan.map.level;
    plan.link.mapping =
        withCorrections(plan.map, tiled::guessMapping(plan.map, baseOf(plan, keepsRules), typesFor(plan)));
    return plan;
}

Result<tiled::Imported> carryOut(const ImportPlan& plan, bool isOptionOn)
{
    if (!plan.isNew && !isOptionOn)
        return tiled::reloadMap(plan.map, plan.link, plan.base);
    Encounter base = baseOf(plan, isOptionOn);
    if (plan.isNew)
        base.settings.values["name"] = titleOfMap(plan.map, plan.link.file);
    return tiled::importMap(plan.map, plan.link, std::move(base), stock().unitTypes);
}

ImportDialog::ImportDialog(ImportPlan plan, QWidget* parent)
    : QDialog(parent)
    , m_plan(std::move(plan))
    , m_preview(new StillBoard)
    , m_option(new QCheckBox(m_plan.isNew ? tr("&Keep the open encounter's rules, terrain and unit types")
                                          : tr("&Replace the units with the map's")))
{
    const QString file = QFileInfo(toQt(m_plan.link.file)).fileName();
    setWindowTitle((m_plan.isNew ? tr("Import %1") : tr("Mapping of %1")).arg(file));
    resize(1100, 640);
    m_preview->setAccessibleName(tr("Preview"));
    m_ignored->setObjectName("importIgnored");
    m_ignored->setAccessibleName(tr("Ignored or missing"));
    m_ignored->setWordWrap(true);
    m_ignored->setSelectionMode(QAbstractItemView::NoSelection);
    m_ignored->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_ignored->setFixedHeight(8 * fontMetrics().lineSpacing() + 12);
    m_art->setChecked(m_plan.link.art);
    m_art->setEnabled(!m_plan.map.isIsometric);
    m_option->setChecked(m_plan.isNew && m_plan.keepsRules);
    QDialogButtonBox* buttons = makeDialogButtons(*this, m_plan.isNew ? tr("Import") : tr("Apply"));
    m_accept = buttons->button(QDialogButtonBox::Ok);

    m_choices = makeColumn(nullptr, {}, {m_art, m_option});
    if (m_plan.isNew && m_plan.map.levels.size() > 1)
        m_choices->insertLayout(0, makeLevels());
    showForm();
    QBoxLayout* result = makeColumn(
        nullptr, {}, {m_summary, {m_preview, 1}, makeLabel(tr("Ignored or missing"), "section"), m_ignored, buttons});
    makeRow(this, {}, {m_choices, {result, 1}});

    connect(m_art, &QCheckBox::toggled, this, &ImportDialog::refresh);
    connect(m_option, &QCheckBox::toggled, this, &ImportDialog::refresh);
    refresh();
}

QLayout* ImportDialog::makeLevels()
{
    auto* levels = new ValueBox(tr("Level"));
    for (const std::string& level : m_plan.map.levels)
        levels->offer(toQt(level), level);
    levels->choose(m_plan.map.level);
    connect(levels, &QComboBox::currentIndexChanged, this, [this, levels] { takeLevel(levels->value()); });
    QLabel* label = makeLabel(tr("&Level"));
    label->setBuddy(levels);
    return makeRow(nullptr, {}, {label, {levels, 1}});
}

void ImportDialog::takeLevel(const std::string& level)
{
    Result<tiled::Map> map = loadMap(m_plan.link.file, level);
    m_levelFault = map ? std::nullopt : std::optional(map.error());
    if (map) {
        m_plan = planImport(std::move(*map), toQt(m_plan.link.file), std::move(m_plan.base), m_plan.keepsRules);
        showForm();
    }
    refresh();
}

void ImportDialog::showForm()
{
    delete m_form;
    m_form = new MappingForm(m_plan.map, QFileInfo(pathOfLinkedMap(m_plan.link, m_plan.folder)).dir(),
                             m_plan.link.mapping, baseOf(m_plan, m_plan.keepsRules), typesFor(m_plan));
    m_form->setFixedWidth(450);
    m_offered = m_form->mapping();
    m_choices->insertWidget(m_choices->indexOf(m_art), m_form, 1);
    connect(m_form, &MappingForm::changed, this, &ImportDialog::refresh);
}

void ImportDialog::accept()
{
    if (!m_result)
        return;
    rememberCorrections(m_offered, m_form->mapping());
    QDialog::accept();
}

void ImportDialog::refresh()
{
    m_plan.link.mapping = m_form->mapping();
    m_plan.link.art = m_art->isChecked();
    m_result = m_levelFault ? tl::make_unexpected(*m_levelFault) : carryOut(m_plan, m_option->isChecked());
    m_accept->setEnabled(m_result.has_value());
    m_summary->setText(m_result ? summary() : toQt(toText(m_result.error())));
    setFlag(*m_summary, "wrong", !m_result || !tiled::strandedUnits(m_result->encounter).empty());
    m_preview->display(m_result ? m_result->encounter : Encounter{}, m_plan.folder);
    m_ignored->clear();
    if (!m_result)
        return;
    m_ignored->addItems(artNotes());
    m_ignored->addItems(toQtList(m_result->ignored));
    if (m_ignored->count() == 0)
        m_ignored->addItem(tr("Nothing"));
}

QString ImportDialog::summary() const
{
    const Encounter& encounter = m_result->encounter;
    std::map<std::string, int> sides;
    for (const UnitEntry& unit : encounter.units)
        ++sides[resolve(encounter, unit).side];
    const QString size = latticeOf(encounter).isHex() ? tr("%1 × %2 hexes") : tr("%1 × %2 tiles");
    QStringList parts{size.arg(encounter.map.width()).arg(encounter.map.height())};
    const Legend legend = legendOf(encounter);
    for (const Terrain& terrain : legend.all()) {
        qsizetype count = 0;
        for (const std::string& row : encounter.map.rows)
            count += std::ranges::count(row, terrain.glyph);
        if (terrain.glyph == wallGlyph || (count > 0 && terrain.glyph != floorGlyph))
            parts << tr("%1: %2").arg(toQt(terrain.name), QString::number(count));
    }
    if (!encounter.map.heights.empty())
        parts << tr("heights");
    if (!encounter.map.edges.empty())
        parts << tr("edges: %1").arg(encounter.map.edges.size());
    for (const auto& [side, count] : sides)
        parts << tr("%1: %2").arg(toQt(side), QString::number(count));
    if (sides.empty())
        parts << tr("no units");
    if (const std::size_t free = freeStartTiles(encounter).size(); free > 0)
        parts << tr("free start tiles: %1").arg(free);
    if (const std::size_t stranded = tiled::strandedUnits(encounter).size(); stranded > 0)
        parts << tr("units on walls: %1").arg(stranded);
    return parts.join("  ·  ");
}

QStringList ImportDialog::artNotes() const
{
    if (m_plan.map.isIsometric)
        return {tr("The art: an isometric map is shown from above, with the built-in tiles")};
    QStringList notes;
    if (m_plan.link.art)
        for (const auto art = mapArtOf(pathOfLinkedMap(m_plan.link, m_plan.folder), m_plan.link);
             const QString& file : art->missingPictures)
            notes << tr("The image \"%1\" cannot be read, so built-in art stands in").arg(file);
    return notes;
}

} // namespace sandtable
