#include "widgets/exchange/tiled/mapping_memory.h"

#include "core/exchange/tiled/tile_numbers.h"
#include "widgets/common/controls.h"

#include <QSettings>

namespace sandtable {
namespace {

using tiled::Choices;

// An empty choice is that of ignoring the part.
void correct(const QString& key, const tiled::Counts& present, Choices& choices)
{
    const QVariantMap corrections = QSettings().value(key).toMap();
    for (const auto& [name, count] : present) {
        if (!corrections.contains(toQt(name)))
            continue;
        choices[name] = corrections[toQt(name)].toString().toStdString();
        if (choices[name].empty())
            choices.erase(name);
    }
}

void remember(const QString& key, const Choices& offered, const Choices& accepted)
{
    QVariantMap corrections = QSettings().value(key).toMap();
    for (const auto& [name, choice] : offered)
        if (!accepted.contains(name))
            corrections[toQt(name)] = QString("");
    for (const auto& [name, choice] : accepted)
        if (!offered.contains(name) || offered.at(name) != choice)
            corrections[toQt(name)] = toQt(choice);
    QSettings().setValue(key, corrections);
}

} // namespace

tiled::Mapping withCorrections(const tiled::Map& map, tiled::Mapping guess)
{
    tiled::Counts layers;
    for (const tiled::Layer& layer : map.layers)
        if (layer.kind != tiled::Layer::Kind::Picture)
            ++layers[layer.path];
    correct("tiled/layers", layers, guess.layers);
    correct("tiled/tiles", tiled::tileNamesIn(map), guess.tiles);
    correct("tiled/objects", tiled::objectClassesIn(map), guess.objects);
    return guess;
}

void rememberCorrections(const tiled::Mapping& offered, const tiled::Mapping& accepted)
{
    remember("tiled/layers", offered.layers, accepted.layers);
    remember("tiled/tiles", offered.tiles, accepted.tiles);
    remember("tiled/objects", offered.objects, accepted.objects);
}

} // namespace sandtable
