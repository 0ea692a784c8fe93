#include "widgets/exchange/sync/sync_steps.h"

#include "core/files/encounters/story_files.h"
#include "core/files/text/file_writing.h"
#include "core/files/text/text_file.h"
#include "widgets/art/conversions.h"
#include "widgets/exchange/sync/sync_dialog.h"

#include <QFileInfo>

namespace sandtable {
namespace {

// Either may have been saved by somebody else while the dialog was open.
Result<void> checkUnchanged(const Document& document, const Encounter& before, const Counterpart& linked)
{
    if (document.encounter() == before && readOrdinaryBytes(linked.path(), linked.bytes().size() + 1) == linked.bytes())
        return {};
    return failureIn(linked.path(), "it or the encounter changed while the dialog was open; try again");
}

} // namespace

Result<std::optional<Differences>> reloadAsAsked(QWidget* parent, Document& document, const Counterpart& linked,
                                                 const QString& stepName)
{
    const Encounter before = document.encounter();
    Differences judged = withTreatments(linked.differences(), SyncWay::Reload);
    if (parent != nullptr && conflictsLeftIn(judged) > 0) {
        SyncDialog dialog(linked, SyncWay::Reload, parent);
        if (dialog.exec() != QDialog::Accepted)
            return std::nullopt;
        judged = dialog.judged();
    }
    return checkUnchanged(document, before, linked)
        .and_then([&] { return linked.settle(judged); })
        .map([&](const Settlement& settled) {
            document.edit(stepName, [&](Encounter& edited) { edited = settled.encounter; });
            return std::optional(judged);
        });
}

QString newsOf(const Counterpart& linked, const Differences& judged, const QString& command)
{
    QStringList news;
    if (const auto taken = std::ranges::count(judged, Treatment::Take, &Difference::treatment); taken > 0)
        news << tr("Changes taken: %1.").arg(taken);
    if (const auto kept = std::ranges::count(judged, Treatment::Keep, &Difference::treatment); kept > 0)
        news << tr("Yours kept: %1.").arg(kept);
    if (const auto open = conflictsLeftIn(judged); open > 0)
        news << tr("Conflicts with your own changes: %1. %2 shows them.").arg(QString::number(open), command);
    for (const std::string& warning : linked.warnings())
        news << toQt(warning) + '.';
    return news.join(' ');
}

Result<QString> writeBackAsAsked(QWidget& parent, Document& document, const Counterpart& linked)
{
    const QString file = QFileInfo(toQt(linked.path())).fileName();
    if (linked.differences().empty())
        return (QStringList{tr("Nothing here differs from %1.").arg(file)} + toQtList(linked.notes())).join(' ');
    const Encounter before = document.encounter();
    SyncDialog dialog(linked, SyncWay::WriteBack, &parent);
    if (dialog.exec() != QDialog::Accepted)
        return QString();
    const Settlement& settled = dialog.settlement();
    const bool differs = settled.bytes != linked.bytes();
    return checkUnchanged(document, before, linked)
        .and_then([&] { return differs ? writeTextFile(linked.path(), settled.bytes) : Result<void>(); })
        .map([&] {
            document.edit(tr("Write Back"), [&](Encounter& edited) { edited = settled.encounter; });
            return (differs ? tr("Wrote the changes to %1.") : tr("%1 is as it was.")).arg(file);
        });
}

} // namespace sandtable
