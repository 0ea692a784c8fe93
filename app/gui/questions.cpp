#include "app/gui/questions.h"

#include "widgets/common/controls.h"
#include "widgets/models/document/document_file.h"

#include <QDir>

namespace sandtable {
namespace {

using Kind = SaveObstacle::Kind;

QString textOf(const SaveObstacle& obstacle)
{
    const DiskCopy& disk = obstacle.disk;
    QString ofEncoding = disk.read && disk.problem
        ? tr("%1 is not UTF-8. Saving converts it, with its accented letters as they now show.").arg(disk.name())
        : QString();
    switch (obstacle.kind) {
    case Kind::Refused:
        return tr("The encounter could not be saved. Your changes are still here, and no file was changed.\n\n%1")
            .arg(toQt(toText(obstacle.refusal)));
    case Kind::Newer:
        return tr("%1 is not the version that your work began from. Saving over it would undo what was changed there.")
            .arg(disk.name());
    case Kind::Unreadable:
        return tr("Another program has changed %1, and it now has a fault. Saving over it would lose that edit.\n\n%1, "
                  "%2")
            .arg(disk.name(), disk.problemText());
    case Kind::Comments:
        return (tr("%1 has comments, and saving over it drops them.").arg(disk.name()) + "\n\n" + ofEncoding).trimmed();
    case Kind::Encoding:
        break;
    }
    return ofEncoding;
}

} // namespace

void report(QWidget& window, const QString& what, const Diagnostics& diagnostics)
{
    constexpr qsizetype mostShown = 6;
    QStringList lines;
    for (const Diagnostic& diagnostic : diagnostics)
        if (diagnostic.severity == Severity::Error)
            lines << toQt(toText(diagnostic));
    if (lines.size() > mostShown)
        lines = lines.mid(0, mostShown)
            << tr("And %1 more, which sandtable-cli validate lists.").arg(lines.size() - mostShown);
    if (!lines.isEmpty())
        ask(window, QMessageBox::Critical, what + "\n\n" + lines.join("\n\n"), {tr("OK")});
}

RecoveryAnswer askAboutRecovery(QWidget& window, const std::vector<LostWork>& lost)
{
    constexpr std::size_t mostNamed = 6;
    QStringList lines{tr("Sandtable closed before this work was saved:")};
    for (const LostWork& work : std::span(lost).first(std::min(lost.size(), mostNamed)))
        lines << tr("%1\n%2\nLast changed %3")
                     .arg(work.title.isEmpty() ? tr("Untitled") : work.title,
                          work.path.isEmpty() ? tr("Never saved") : QDir::toNativeSeparators(work.path),
                          QLocale().toString(QFileInfo(work.copy).lastModified(), QLocale::ShortFormat));
    if (lost.size() > mostNamed)
        lines << tr("And %1 more.").arg(lost.size() - mostNamed);
    return static_cast<RecoveryAnswer>(
        ask(window, QMessageBox::Question, lines.join("\n\n"), {tr("&Recover"), tr("&Discard"), tr("&Later")}));
}

QString startingFolder(const ProjectFiles& project)
{
    if (!project.folder().isEmpty())
        return project.folder();
    const QFileInfo recent(DocumentFile::recentPaths().value(0));
    return recent.isDir() ? recent.filePath() : recent.path();
}

SaveAnswer askAbout(QWidget& window, const SaveObstacle& obstacle)
{
    std::vector<SaveAnswer> answers;
    QStringList captions;
    const auto offer = [&](SaveAnswer answer, const QString& caption) {
        answers.push_back(answer);
        captions << caption;
    };
    offer(SaveAnswer::SaveElsewhere,
          obstacle.part == FilePart::Rulebook ? tr("Save the Rulebook &As…") : tr("Save &As…"));
    if (obstacle.kind == Kind::Newer)
        offer(SaveAnswer::Reload, tr("&Reload"));
    if (obstacle.kind == Kind::Comments)
        offer(SaveAnswer::Overwrite, tr("&Drop the Comments"));
    else if (obstacle.kind != Kind::Refused)
        offer(SaveAnswer::Overwrite, obstacle.kind == Kind::Encoding ? tr("Con&vert") : tr("&Overwrite"));
    offer(SaveAnswer::Cancel, tr("Cancel"));
    const QMessageBox::Icon icon = obstacle.kind == Kind::Refused ? QMessageBox::Critical : QMessageBox::Warning;
    return answers[static_cast<std::size_t>(ask(window, icon, textOf(obstacle), captions))];
}

} // namespace sandtable
