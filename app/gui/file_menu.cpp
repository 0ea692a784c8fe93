#include "app/gui/file_menu.h"

#include "core/content/limits.h"
#include "core/io/encounter_file.h"
#include "core/io/text_file.h"
#include "widgets/look/controls.h"
#include "widgets/look/theme.h"

#include <QFileDialog>
#include <QMessageBox>
#include <QToolBar>

namespace sandtable {
namespace {

std::string resourceText(const QString& resource)
{
    QFile file(resource);
    return file.open(QIODevice::ReadOnly) ? file.readAll().toStdString() : std::string();
}

} // namespace

FileMenu::FileMenu(Workspace& workspace, QWidget& window)
    : QMenu(tr("&File"), &window)
    , m_workspace(workspace)
    , m_window(window)
{
    QAction* open =
        makeAction(this, {"open", tr("&Open…"), tr("Open an encounter or a replay"), "open", QKeySequence::Open},
                   [this] { chooseAndOpen(tr("Open"), tr("Encounters and replays (*.json)")); });
    QAction* openReplay = makeAction(
        this, {"openReplay", tr("Open Re&play…"), tr("Open a recorded battle"), "replay-open", tr("Ctrl+Shift+O")},
        [this] { chooseAndOpen(tr("Open Replay"), tr("Replays (*.json)")); });
    QAction* save = makeAction(this,
                               {"saveReplay", tr("Save Rep&lay…"), tr("Save the shown battle, to open at this step"),
                                "replay-save", tr("Ctrl+E")},
                               [this] { saveReplay(); });
    connect(&workspace.playback, &Playback::timelineChanged, save,
            [this, save] { save->setEnabled(m_workspace.playback.timeline() != nullptr); });
    QMenu* samples = makeSamplesMenu();

    addAction(open);
    addMenu(samples);
    addSeparator();
    addActions({openReplay, save});
    addSeparator();
    addAction(
        makeAction(this, {"quit", tr("&Quit"), tr("Close Sandtable"), {}, tr("Ctrl+Q")}, [this] { m_window.close(); }));
    m_toolActions = {open, samples->menuAction(), openReplay, save};
}

void FileMenu::addTo(QToolBar& toolBar) const
{
    toolBar.addActions(m_toolActions);
}

QMenu* FileMenu::makeSamplesMenu()
{
    auto* menu = new QMenu(tr("Sa&mples"), this);
    menu->setIcon(themedIcon("samples"));
    menu->menuAction()->setToolTip(tr("Open a sample"));
    for (const QFileInfo& file : QDir(":/samples").entryInfoList()) {
        Diagnostics unused;
        const EncounterSpec spec = resolve(readEncounter(resourceText(file.filePath()), unused).value_or(Encounter{}));
        menu->addAction(
            makeAction(menu, {"sample", plainCaption(toQt(spec.name)), toQt(spec.description)}, [this, file] {
                loadSample(file.filePath());
                m_workspace.branches.openAt(std::nullopt);
            }));
    }
    return menu;
}

Diagnostics FileMenu::load(const QString& path)
{
    const Result<std::string> text = readTextFile(path.toStdString(), limits::replayBytes);
    Diagnostics diagnostics = text ? loadText(*text, QFileInfo(path).absoluteFilePath()) : Diagnostics{text.error()};
    attributeTo(diagnostics, path.toStdString());
    return diagnostics;
}

Diagnostics FileMenu::loadText(const std::string& text, const QString& path)
{
    Diagnostics diagnostics;
    if (!isReplay(text)) {
        if (std::optional<Encounter> encounter = readEncounter(text, diagnostics))
            m_workspace.document.reset(std::move(*encounter), path);
    } else if (std::optional<Replay> replay = readReplay(text, diagnostics)) {
        m_workspace.document.reset(replay->timeline.scenario().source(), {});
        m_workspace.branches.addReplay(std::move(*replay));
    }
    return diagnostics;
}

void FileMenu::loadFirstSample()
{
    loadSample(":/samples/forest-ambush.json");
}

void FileMenu::loadSample(const QString& resource)
{
    report(tr("The sample could not be opened."), loadText(resourceText(resource), {}));
}

void FileMenu::report(const QString& what, const Diagnostics& diagnostics)
{
    constexpr qsizetype mostShown = 6;
    QStringList lines;
    for (const Diagnostic& diagnostic : diagnostics)
        if (diagnostic.severity == Severity::Error)
            lines << toQt(toText(diagnostic));
    if (lines.isEmpty())
        return;
    QMessageBox box(QMessageBox::Critical, tr("Sandtable"), {}, QMessageBox::Ok, &m_window);
    box.setTextFormat(Qt::PlainText);
    box.setText(what + "\n\n" + lines.mid(0, mostShown).join("\n\n"));
    if (lines.size() > mostShown)
        box.setDetailedText(lines.join('\n'));
    box.exec();
}

void FileMenu::chooseAndOpen(const QString& title, const QString& filter)
{
    const QString folder = QFileInfo(m_workspace.document.path()).path();
    const QString path = QFileDialog::getOpenFileName(&m_window, title, folder, filter + ";;" + tr("All files (*)"));
    if (!path.isEmpty())
        report(tr("The file could not be opened."), load(path));
}

void FileMenu::saveReplay()
{
    m_workspace.playback.pause();
    const std::string text = writeReplay(*m_workspace.playback.timeline(), m_workspace.playback.step());
    const QString path =
        QFileDialog::getSaveFileName(&m_window, tr("Save Replay"), "battle.replay.json", tr("Replays (*.json)"));
    if (path.isEmpty())
        return;
    if (const Result<void> saved = writeTextFile(path.toStdString(), text); !saved)
        report(tr("The replay could not be saved."), {saved.error()});
}

} // namespace sandtable
