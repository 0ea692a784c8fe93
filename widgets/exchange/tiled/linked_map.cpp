#include "widgets/exchange/tiled/linked_map.h"

#include "core/exchange/tiled/file.h"
#include "core/model/board.h"
#include "widgets/art/map_art.h"
#include "widgets/common/controls.h"

#include <QDir>

namespace sandtable {
namespace {

constexpr qsizetype mostNamed = 5;

} // namespace

LinkedMap::LinkedMap(Document& document)
    : m_document(document)
    , m_watcher([this] { compare(); })
{
    connect(&document, &Document::opened, this, [this] { m_path.clear(); });
    connect(&document, &Document::checked, this, &LinkedMap::follow);
}

QString LinkedMap::path() const
{
    return pathOfLinkedMap(tiled::linkOf(m_document.encounter()), m_document.folder());
}

Result<tiled::Map> LinkedMap::load() const
{
    return loadTiledMap(path().toStdString());
}

Result<void> LinkedMap::reload()
{
    return load().and_then([this](const tiled::Map& map) { return take(map); });
}

void LinkedMap::follow()
{
    // Saving turns an absolute link into a relative one, to the same file.
    const QString before = std::exchange(m_path, path());
    if (!before.isEmpty() && QDir::cleanPath(before) == QDir::cleanPath(m_path))
        return;
    m_map.reset();
    m_files.clear();
    const Result<tiled::Map> map = m_path.isEmpty() ? Result<tiled::Map>(failure({})) : load();
    watch(map);
    if (map && !agreesWith(*map))
        noticeDifference();
    else if (!map && !m_path.isEmpty())
        emit noticed(tr("The Tiled map is not shown or followed: %1").arg(toQt(toText(map.error()))));
}

void LinkedMap::compare()
{
    m_watcher.renew(m_files);
    if (m_path.isEmpty() || m_path != path() || m_stamp == stampOf(m_files))
        return;
    const bool isUnpainted = m_map && agreesWith(*m_map);
    Result<tiled::Map> map = load();
    watch(map);
    const bool differs = map && !agreesWith(*map);
    if (differs && !isUnpainted)
        noticeDifference();
    else if (const Result<void> taken = map.and_then([this](const tiled::Map& read) { return take(read); }); !taken)
        emit noticed(tr("The Tiled map changed but was not reloaded: %1").arg(toQt(toText(taken.error()))));
    m_document.reloadSprites();
}

void LinkedMap::watch(const Result<tiled::Map>& map)
{
    m_watcher.watch({});
    if (m_path.isEmpty())
        return;
    // A map that the mapping no longer fits says nothing of what was painted here.
    if (map && tiled::checkMapping(*map, tiled::linkOf(m_document.encounter()).mapping))
        m_map = *map;
    m_files = QStringList{m_path};
    for (const std::string& file : m_map ? m_map->files : std::vector<std::string>())
        m_files << QFileInfo(m_path).dir().filePath(toQt(file));
    m_stamp = stampOf(m_files);
    m_watcher.watch(m_files);
}

bool LinkedMap::agreesWith(const tiled::Map& map) const
{
    const Encounter& encounter = m_document.encounter();
    const Result<tiled::Imported> again = tiled::reloadMap(map, tiled::linkOf(encounter), encounter);
    return again && again->encounter.map == encounter.map && again->encounter.catalogs == encounter.catalogs
        && latticeOf(again->encounter) == latticeOf(encounter);
}

Result<void> LinkedMap::take(const tiled::Map& map)
{
    Result<tiled::Imported> again =
        tiled::reloadMap(map, tiled::linkOf(m_document.encounter()), m_document.encounter());
    if (!again) {
        again.error().file = path().toStdString();
        return tl::make_unexpected(again.error());
    }
    const bool differs = again->encounter != m_document.encounter();
    m_document.edit(tr("Reload the Tiled Map"), [&](Encounter& encounter) { encounter = again->encounter; });
    m_document.reloadSprites();

    QStringList stranded = toQtList(tiled::strandedUnits(again->encounter));
    if (stranded.size() > mostNamed)
        stranded = stranded.mid(0, mostNamed) << tr("and %1 more").arg(stranded.size() - mostNamed);
    const QString file = QFileInfo(path()).fileName();
    if (!stranded.isEmpty())
        emit noticed(tr("Reloaded %1. On a wall or off the map, as Problems lists: %2").arg(file, stranded.join(", ")));
    else
        emit noticed((differs ? tr("Reloaded %1. The units were kept, and Undo brings back what was here.")
                              : tr("Reloaded %1. Its terrain and zones are as they were."))
                         .arg(file));
    return {};
}

void LinkedMap::noticeDifference()
{
    emit noticed(tr("The terrain or zones here differ from %1. File > Tiled Map > Reload takes the map's.")
                     .arg(QFileInfo(m_path).fileName()));
}

} // namespace sandtable
