#include "widgets/art/terrain_art.h"

#include "widgets/art/art.h"
#include "widgets/art/conversions.h"

#include <QDir>

namespace sandtable {
namespace {

QString guessArt(const Terrain& terrain)
{
    const QString name = toQt(terrain.name).toLower();
    static const QList<std::pair<QString, QString>> hints{
        {"tree", "forest"},        {"wood", "forest"},    {"pine", "forest"}, {"river", "water"},
        {"lake", "water"},         {"fog", "smoke"},      {"fire", "lava"},   {"hill", "hills"},
        {"mountain", "mountains"}, {"peak", "mountains"}, {"rock", "rubble"}, {"marsh", "swamp"},
        {"bog", "swamp"},          {"trap", "spikes"},    {"plain", "grass"}, {"meadow", "grass"},
        {"town", "village"},       {"house", "village"},  {"desert", "sand"}, {"beach", "sand"},
        {"crate", "crates"},       {"castle", "fort"},    {"path", "road"}};
    for (const QString& art : terrainArtNames())
        if (name.contains(art))
            return art;
    for (const auto& [word, art] : hints)
        if (name.contains(word))
            return art;
    if (terrain.shields == Cover::Half)
        return "crates";
    if (terrain.blocksMovement || terrain.blocksSight)
        return terrain.blocksMovement ? (terrain.blocksSight ? "rubble" : "water") : "smoke";
    if (terrain.damage > 0)
        return "spikes";
    return terrain.cover > 0 ? "forest" : "mud";
}

} // namespace

QStringList terrainArtNames()
{
    return QDir(":/art/terrain/own").entryList().replaceInStrings(".xpm", "");
}

QPixmap terrainArt(const Terrain& terrain, const QString& folder)
{
    if (terrain.glyph == doorGlyph || terrain.glyph == exitGlyph)
        return {QString(":/art/terrain/%1.xpm").arg(toQt(terrain.name))};
    const bool isBuiltIn = terrainArtNames().contains(toQt(terrain.art));
    if (QPixmap own = isBuiltIn ? QPixmap() : loadPicture(folder, toQt(terrain.art)); !own.isNull())
        return own;
    return {QString(":/art/terrain/own/%1.xpm").arg(isBuiltIn ? toQt(terrain.art) : guessArt(terrain))};
}

} // namespace sandtable
