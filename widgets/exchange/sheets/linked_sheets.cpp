#include "widgets/exchange/sheets/linked_sheets.h"

#include "core/exchange/sheets/sheet_link.h"
#include "core/files/encounters/story_files.h"
#include "widgets/art/conversions.h"
#include "widgets/art/map_art.h"
#include "widgets/exchange/sync/sync_steps.h"
#include "widgets/models/document/disk_copy.h"

#include <QDir>

namespace sandtable {

LinkedSheets::LinkedSheets(Document& document, QObject* owner)
    : QObject(owner)
    , m_document(document)
    , m_watcher([this] { takeSaved(); })
{
    connect(&document, &Document::checked, this, &LinkedSheets::follow);
}

std::vector<LinkedSheets::Link> LinkedSheets::links() const
{
    std::vector<Link> found;
    for (const bool inRulebook : {false, true}) {
        const std::string file = linkedSheetOf(m_document.encounter(), inRulebook);
        const QString holder =
            file.empty() ? QString() : pathOf(m_document, inRulebook ? FilePart::Rulebook : FilePart::Encounter);
        // A replay has no folder for a relative link to be counted from.
        if (!file.empty() && (!holder.isEmpty() || QDir::isAbsolutePath(toQt(file))))
            found.push_back({inRulebook, QDir::cleanPath(toQt(pathBeside(holder.toStdString(), file)))});
    }
    return found;
}

QStringList LinkedSheets::paths() const
{
    QStringList all;
    for (const Link& link : links())
        all << link.path;
    return all;
}

Result<CounterpartPtr> LinkedSheets::compare(const Link& link) const
{
    return readOrdinaryBytes(link.path.toStdString(), mostSheetBytes).and_then([&](std::string bytes) {
        return compareWithSheet(m_document.encounter(), link.inRulebook, link.path.toStdString(), std::move(bytes));
    });
}

Result<void> LinkedSheets::take(QWidget* parent)
{
    for (const Link& link : links()) {
        const Result<CounterpartPtr> sheet = compare(link);
        const auto judged = sheet.and_then([&](const CounterpartPtr& linked) {
            return reloadAsAsked(parent, m_document, *linked, tr("Reload the Sheet"));
        });
        if (!judged)
            return tl::make_unexpected(judged.error());
        if (const QString news = newsOf(**sheet, judged->value_or(Differences()), tr("File > Spreadsheet > Reload"));
            *judged && (parent != nullptr || !news.isEmpty()))
            emit noticed(
                tr("Reloaded %1. %2")
                    .arg(QFileInfo(link.path).fileName(), news.isEmpty() ? tr("Nothing in it has changed.") : news));
    }
    return {};
}

Result<void> LinkedSheets::writeBack(QWidget& parent)
{
    for (const Link& link : links()) {
        const Result<QString> notice = compare(link).and_then(
            [&](const CounterpartPtr& linked) { return writeBackAsAsked(parent, m_document, *linked); });
        if (!notice)
            return tl::make_unexpected(notice.error());
        if (!notice->isEmpty())
            emit noticed(*notice);
    }
    return {};
}

void LinkedSheets::unlink()
{
    m_document.edit(tr("Unlink the Sheet"), [all = links()](Encounter& edited) {
        for (const Link& link : all)
            unlinkSheet(edited, link.inRulebook);
    });
}

void LinkedSheets::follow()
{
    if (const QStringList now = paths(); std::exchange(m_files, now) == now)
        return;
    m_stamp = stampOf(m_files);
    m_watcher.watch(m_files);
    for (const Link& link : links()) {
        if (const Result<CounterpartPtr> linked = compare(link); !linked)
            emit noticed(tr("The linked sheet is not followed: %1").arg(toQt(toText(linked.error()))));
        else if ((*linked)->hasNews())
            emit noticed(tr("%1 has changed. File > Spreadsheet > Reload takes its changes.")
                             .arg(QFileInfo(link.path).fileName()));
    }
}

void LinkedSheets::takeSaved()
{
    m_watcher.renew(m_files);
    if (const QString now = stampOf(m_files); std::exchange(m_stamp, now) == now)
        return;
    if (const Result<void> taken = take(nullptr); !taken)
        emit noticed(tr("The linked sheet changed but was not reloaded: %1").arg(toQt(toText(taken.error()))));
}

} // namespace sandtable
