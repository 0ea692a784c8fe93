#include "widgets/exchange/tiled/start_tiles_dialog.h"

#include "core/exchange/tiled/unit_import.h"
#include "core/model/fields.h"
#include "widgets/art/art.h"
#include "widgets/common/controls.h"
#include "widgets/exchange/tiled/value_box.h"
#include "widgets/models/support/bundled.h"

#include <QFormLayout>
#include <QScrollArea>

namespace sandtable {
namespace {

constexpr std::size_t mostRows = 64;

// The side's types in the encounter or, if it has none, in the stock.
std::vector<std::string> suggestionsFor(const Encounter& encounter, const std::string& side)
{
    std::vector<std::string> names;
    for (const Entries& types : {tiled::typesOnOffer(encounter), stock().unitTypes}) {
        for (const auto& [name, type] : types)
            if (const auto own = type.values.find("side"); own != type.values.end() && own->second == Value(side))
                names.push_back(name);
        if (!names.empty())
            break;
    }
    return names;
}

std::map<std::string, QIcon> iconsOfTypes(const Encounter& encounter, const QString& folder)
{
    SpriteStore sprites;
    sprites.setFolder(folder);
    std::map<std::string, QIcon> icons;
    for (const auto& [name, type] : tiled::typesOnOffer(encounter, stock().unitTypes)) {
        UnitSpec spec;
        spec.type = name;
        applyValues(unitFields(), type.values, spec);
        icons.emplace(name, spriteIcon(sprites.artOf(spec).standing));
    }
    return icons;
}

} // namespace

StartTilesDialog::StartTilesDialog(const Encounter& encounter, const QString& folder, QWidget* parent)
    : QDialog(parent)
    , m_tiles(freeStartTiles(encounter))
{
    setWindowTitle(tr("Fill the Start Tiles"));
    setMinimumWidth(380);
    m_tiles.resize(std::min(m_tiles.size(), mostRows));
    const std::map<std::string, QIcon> icons = iconsOfTypes(encounter, folder);

    auto* page = new QWidget;
    auto* form = new QFormLayout(page);
    form->setContentsMargins(0, 0, 4, 0);
    std::map<std::string, std::size_t> suggested;
    for (const StartTile& tile : m_tiles) {
        const QString caption = tr("%1 at %2").arg(toQt(tile.side).left(24), toQt(toText(tile.at)));
        ValueBox* box = m_types.emplace_back(new ValueBox(caption));
        box->offer(tr("Nobody"), {});
        for (const auto& [name, icon] : icons)
            box->addItem(icon, toQt(name), toQt(name));
        const std::vector<std::string> names = suggestionsFor(encounter, tile.side);
        if (const std::size_t next = suggested[tile.side]++; next < names.size())
            box->choose(names[next]);
        form->addRow(makeLabel(caption), box);
    }
    auto* list = new QScrollArea;
    list->setAccessibleName(tr("Start tiles"));
    list->setWidget(page);
    list->setWidgetResizable(true);
    list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);

    QDialogButtonBox* buttons = makeDialogButtons(*this, tr("Place Units"));
    buttons->button(QDialogButtonBox::Cancel)->setText(tr("Not Now"));
    makeColumn(this, {}, {makeLabel(tr("Nobody stands on these start tiles yet. Who should?")), {list, 1}, buttons});
}

void StartTilesDialog::fill(Encounter& encounter) const
{
    std::vector<std::string> unused;
    for (std::size_t index = 0; index < m_tiles.size(); ++index)
        if (const std::string type = m_types[index]->value();
            !type.empty() && tiled::provideType(encounter, type, stock().unitTypes, unused))
            fillStartTile(encounter, m_tiles[index], type);
}

} // namespace sandtable
