#include "widgets/exchange/tiled/linked_map.h"

#include "core/exchange/maps/map_file.h"
#include "core/exchange/write_back/map_link.h"
#include "core/model/board.h"
#include "widgets/art/map_art.h"
#include "widgets/common/controls.h"
#include "widgets/exchange/sync/sync_steps.h"
#include "widgets/models/support/bundled.h"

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
    return loadMap(path().toStdString(), tiled::linkOf(m_document.encounter()).level);
}

Result<CounterpartPtr> LinkedMap::compareUnits(const Encounter& encounter) const
{
    return compareWithMap(encounter, m_document.path().toStdString(), stock().unitTypes);
}

Result<void> LinkedMap::reload(QWidget& parent)
{
    return load().and_then([&](const tiled::Map& map) { return take(&map, &parent); });
}

Result<void> LinkedMap::writeBack(QWidget& parent)
{
    return compareUnits(m_document.encounter())
        .and_then([&](const CounterpartPtr& linked) { return writeBackAsAsked(parent, m_document, *linked); })
        .map([this](const QString& notice) {
            // What has just been written is no news.
            watch(load());
            if (!notice.isEmpty())
                emit noticed(notice);
        });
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
    else if (const Result<CounterpartPtr> units = map ? compareUnits(m_document.encounter()) : nullptr;
             units && *units && (*units)->hasNews())
        emit noticed(
            tr("Units have changed in %1. File > Linked Map > Reload takes them.").arg(QFileInfo(m_path).fileName()));
    else if (!map && !m_path.isEmpty())
        emit noticed(tr("The linked map is not shown or followed: %1").arg(toQt(toText(map.error()))));
}

void LinkedMap::compare()
{
    m_watcher.renew(m_files);
    if (m_path.isEmpty() || m_path != path() || m_stamp == stampOf(m_files))
        return;
    const bool isUnpainted = m_map && agreesWith(*m_map);
    Result<tiled::Map> map = load();
    watch(map);
    const bool keepsBoard = map && !agreesWith(*map) && !isUnpainted;
    if (const Result<void> taken =
            map.and_then([&](const tiled::Map& read) { return take(keepsBoard ? nullptr : &read, nullptr); });
        !taken)
        emit noticed(tr("The linked map changed but was not reloaded: %1").arg(toQt(toText(taken.error()))));
    else if (keepsBoard)
        noticeDifference();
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

Result<void> LinkedMap::take(const tiled::Map* map, QWidget* parent)
{
    const Encounter before = m_document.encounter();
    Result<tiled::Imported> board =
        map != nullptr ? tiled::reloadMap(*map, tiled::linkOf(before), before) : tiled::Imported{before, {}};
    if (!board) {
        board.error().file = path().toStdString();
        return tl::make_unexpected(board.error());
    }
    return compareUnits(board->encounter).and_then([&](const CounterpartPtr& linked) {
        return reloadAsAsked(parent, m_document, *linked, tr("Reload the Linked Map"))
            .map([&](const std::optional<Differences>& judged) {
                m_document.reloadSprites();
                if (judged)
                    announce(board->encounter != before, newsOf(*linked, *judged, tr("File > Linked Map > Reload")));
            });
    });
}

void LinkedMap::announce(bool hasNewBoard, QString news)
{
    QStringList stranded = toQtList(tiled::strandedUnits(m_document.encounter()));
    if (stranded.size() > mostNamed)
        stranded = stranded.mid(0, mostNamed) << tr("and %1 more").arg(stranded.size() - mostNamed);
    if (!stranded.isEmpty())
        news += ' ' + tr("On a wall or off the map, as Problems lists: %1").arg(stranded.join(", "));
    if (news.isEmpty())
        news = hasNewBoard ? tr("The units were kept, and Undo brings back what was here.")
                           : tr("Nothing in it has changed.");
    emit noticed(tr("Reloaded %1. %2").arg(QFileInfo(path()).fileName(), news.trimmed()));
}

void LinkedMap::noticeDifference()
{
    emit noticed(tr("The terrain or zones here differ from %1. File > Linked Map > Reload takes the map's.")
                     .arg(QFileInfo(m_path).fileName()));
}

} // namespace sandtable
