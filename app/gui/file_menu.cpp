#include "app/gui/file_menu.h"

#include "app/gui/questions.h"
#include "app/gui/tiled_actions.h"
#include "core/editing/map_edits.h"
#include "core/exchange/tiled/file.h"
#include "core/files/encounters/encounter_file.h"
#include "core/files/encounters/rulebook_file.h"
#include "core/files/text/text_file.h"
#include "core/model/limits.h"
#include "core/story/ink.h"
#include "widgets/common/controls.h"
#include "widgets/common/typing.h"
#include "widgets/editor/new_dialog.h"
#include "widgets/exchange/sheets/sheet_actions.h"
#include "widgets/look/theme.h"
#include "widgets/models/support/bundled.h"

#include <QFileDialog>
#include <QRegularExpression>
#include <QScopedValueRollback>
#include <QToolBar>

namespace sandtable {
namespace {

// A saved fight holds its rulebook, whatever that was called.
bool isSameEncounter(Encounter one, Encounter other)
{
    one.settings.values["rulebook"] = other.settings.values["rulebook"] = std::string();
    return writeEncounter(one, RulebookText::Embedded) == writeEncounter(other, RulebookText::Embedded);
}

} // namespace

QString fileStemFor(const QString& title)
{
    static const QRegularExpression odd(R"([^\p{L}\p{N}]+)");
    return title.toLower().split(odd, Qt::SkipEmptyParts).join('-');
}

FileMenu::FileMenu(Workspace& workspace, QWidget& window)
    : QMenu(tr("&File"), &window)
    , m_workspace(workspace)
    , m_window(window)
    , m_file(workspace.document)
    , m_autosave(workspace.document)
{
    QAction* create = makeAction(
        this, {"new", tr("&New…"), tr("Start an encounter, blank or from a sample"), "new", QKeySequence::New},
        [this] { createNew(); });
    QAction* open =
        makeAction(this, {"open", tr("&Open…"), tr("Open an encounter or a replay"), "open", QKeySequence::Open},
                   [this] { chooseAndOpen(tr("Open"), tr("Encounters and replays (*.json)")); });
    QAction* saveNow = makeAction(this, {"save", tr("&Save"), tr("Save the encounter"), "save", QKeySequence::Save},
                                  [this] { save(); });
    QAction* record = makeAction(this,
                                 {"saveReplay", tr("Save Rep&lay…"), tr("Save the shown battle, to open at this step"),
                                  "replay-save", tr("Ctrl+E")},
                                 [this] { saveReplay(); });
    QMenu* sampleMenu = makeSamplesMenu();
    m_toolActions = {create, open, sampleMenu->menuAction(), saveNow, record};

    addActions({create, open, makeRecentMenu()->menuAction(), sampleMenu->menuAction()});
    addSeparator();
    addAction(saveNow);
    addNewAction(this, {"saveAs", tr("Save &As…"), tr("Save the encounter under another name"), {}, tr("Ctrl+Shift+S")},
                 [this] { saveAs(); });
    addSheetActions(workspace, *this);
    addSeparator();
    m_tiled = new TiledActions(workspace, *this, window);
    addNewAction(this,
                 {"openReplay", tr("Open Re&play…"), tr("Open a recorded battle"), "replay-open", tr("Ctrl+Shift+O")},
                 [this] { chooseAndOpen(tr("Open Replay"), tr("Replays (*.json)")); });
    addAction(record);
    QAction* saveFight = addNewAction(this,
                                      {"saveFight",
                                       tr("Save the &Fight…"),
                                       tr("Save the fight that you are playing, to resume at this moment"),
                                       {},
                                       tr("Ctrl+Shift+E")},
                                      [this] { this->saveFight(); });
    addNewAction(
        this,
        {"loadFight", tr("Loa&d the Saved Fight"), tr("Resume the fight saved last, or choose one"), {}, tr("Ctrl+L")},
        [this] { loadSavedFight(); });
    connect(&workspace.branches, &Branches::changed, saveFight,
            [this, saveFight] { saveFight->setEnabled(!m_workspace.branches.current().players.people.empty()); });
    connect(&workspace, &Workspace::savedFightWanted, this, &FileMenu::loadSavedFight);
    addSeparator();
    addNewAction(this, {"quit", tr("&Quit"), tr("Close Sandtable"), {}, tr("Ctrl+Q")}, [this] { m_window.close(); });

    connect(&workspace.playback, &Playback::timelineChanged, record,
            [this, record] { record->setEnabled(m_workspace.playback.timeline() != nullptr); });
    connect(&m_file, &DocumentFile::conflicted, this, &FileMenu::resolveConflict, Qt::QueuedConnection);
    connect(&m_file, &DocumentFile::noticed, &workspace, &Workspace::noticed);
    connect(&m_autosave, &Autosave::failed, &workspace, &Workspace::noticed);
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
    for (const Encounter& sample : samples()) {
        const EncounterSpec spec = resolve(sample);
        addNewAction(menu, {"sample", plainCaption(toQt(spec.name)), toQt(spec.description)}, [this, &sample] {
            if (!confirmLeaving())
                return;
            m_workspace.document.reset(sample, {});
            m_workspace.branches.openAt(std::nullopt);
        });
    }
    return menu;
}

QMenu* FileMenu::makeRecentMenu()
{
    auto* menu = new QMenu(tr("Open &Recent"), this);
    menu->setObjectName("recentMenu");
    connect(menu, &QMenu::aboutToShow, this, [this, menu] {
        menu->clear();
        for (const QString& path : DocumentFile::recentPaths())
            menu->addAction(plainCaption(QDir::toNativeSeparators(path)), this, [this, path] { open(path); });
        if (menu->isEmpty())
            menu->addAction(tr("No files yet"))->setEnabled(false);
    });
    return menu;
}

Diagnostics FileMenu::load(const QString& path)
{
    if (isTiledMapName(path.toStdString()))
        return m_tiled->importAsGuessed(path);
    const QString absolute = QFileInfo(path).absoluteFilePath();
    const Result<std::string> text = readTextFile(path.toStdString(), limits::replayBytes);
    Diagnostics diagnostics;
    if (!text) {
        diagnostics.push_back(text.error());
    } else if (isRulebook(*text)) {
        // A rulebook is edited through an encounter that uses it.
        Encounter blank = blankEncounter(14, 10, true);
        blank.settings.values["rulebook"] = absolute.toStdString();
        attachRulebook(blank, {}, diagnostics);
        giveNewDefaults(blank);
        if (blank.rulebook)
            m_workspace.document.reset(std::move(blank), {});
    } else if (!isReplay(*text)) {
        if (std::optional<Encounter> encounter = readEncounter(*text, diagnostics)) {
            // If it cannot be read, the encounter still opens, and Problems says why.
            const bool holdsItsRulebook = encounter->rulebook.has_value();
            if (Diagnostics unused; !holdsItsRulebook)
                attachRulebook(*encounter, absolute.toStdString(), unused);
            Origins origins = originsOf(*encounter, absolute);
            if (holdsItsRulebook)
                origins.rulebook.reset();
            m_workspace.document.reset(std::move(*encounter), absolute, {}, std::move(origins));
        }
    } else if (std::optional<Replay> replay = readReplay(*text, diagnostics, makeInkNarrator)) {
        m_workspace.document.reset(replay->timeline.scenario().source(), {}, storiesOf(replay->timeline.scenario()));
        m_workspace.branches.addReplay(std::move(*replay));
    }
    if (!hasErrors(diagnostics))
        DocumentFile::addRecent(absolute);
    attributeTo(diagnostics, path.toStdString());
    return diagnostics;
}

void FileMenu::open(const QString& path)
{
    if (isTiledMapName(path.toStdString()))
        m_tiled->import(path);
    else if (confirmLeaving())
        report(tr("The file could not be opened."), load(path));
}

void FileMenu::loadFirstSample()
{
    m_workspace.document.reset(samples().front(), {});
}

void FileMenu::report(const QString& what, const Diagnostics& diagnostics)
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
        ask(m_window, QMessageBox::Critical, what + "\n\n" + lines.join("\n\n"), {tr("OK")});
}

bool FileMenu::confirmLeaving()
{
    finishTyping(m_window);
    return confirmLosingEdits() && confirmLosingBranches();
}

bool FileMenu::confirmLosingBranches()
{
    Branches& branches = m_workspace.branches;
    for (std::size_t index = branches.all().size(); index-- > 0;) {
        if (!branches.all()[index].hasUnsavedOrders)
            continue;
        const QString text = tr("\"%1\" was played by hand, and will be lost unless it is saved as a replay.");
        const qsizetype answer = ask(m_window, QMessageBox::Warning, text.arg(branches.all()[index].name),
                                     {tr("&Save Replay…"), tr("&Discard All"), tr("Cancel")});
        if (answer != 0)
            return answer == 1;
        if (index != branches.currentIndex())
            branches.switchTo(index);
        if (!saveReplay())
            return false;
    }
    return true;
}

bool FileMenu::confirmLosingEdits()
{
    if (!m_workspace.document.isModified())
        return true;
    const qsizetype answer =
        ask(m_window, QMessageBox::Warning, tr("Save the changes to \"%1\"?").arg(m_workspace.document.title()),
            {tr("&Save"), tr("&Discard"), tr("Cancel")});
    return answer == 0 ? save() : answer == 1;
}

bool FileMenu::confirmClose()
{
    const bool mayClose = confirmLeaving();
    if (mayClose)
        m_autosave.discard();
    return mayClose;
}

void FileMenu::offerRecovery()
{
    for (const Autosave::Leftover& leftover : Autosave::leftovers()) {
        const QString name = toQt(resolve(leftover.encounter).name);
        const QString text =
            tr("Sandtable closed before this work was saved:\n\n%1\n%2\nLast changed %3")
                .arg(name.isEmpty() ? tr("Untitled") : name,
                     leftover.path.isEmpty() ? tr("Never saved") : leftover.path,
                     QLocale().toString(QFileInfo(leftover.file).lastModified(), QLocale::ShortFormat));
        const qsizetype answer =
            ask(m_window, QMessageBox::Question, text, {tr("&Recover"), tr("&Discard"), tr("&Later")});
        if (answer == 0) {
            m_autosave.recover(leftover);
            return;
        }
        if (answer == 1)
            Autosave::remove(leftover.file);
    }
}

void FileMenu::createNew()
{
    NewDialog dialog(&m_window);
    if (dialog.exec() == QDialog::Accepted && confirmLeaving())
        m_workspace.document.reset(dialog.encounter(), {});
}

void FileMenu::chooseAndOpen(const QString& title, const QString& filter)
{
    const QString folder = QFileInfo(DocumentFile::recentPaths().value(0)).path();
    const QString path = QFileDialog::getOpenFileName(&m_window, title, folder, filter + ";;" + tr("All files (*)"));
    if (!path.isEmpty())
        open(path);
}

QString FileMenu::choosePathToSave(const QString& title, const QString& suggestedName)
{
    const QString& current = m_workspace.document.path();
    const QDir folder = QFileInfo(current.isEmpty() ? DocumentFile::recentPaths().value(0) : current).dir();
    return askWhereToSave(&m_window, title, folder.exists() ? folder.absolutePath() : QDir::homePath(),
                          tr("JSON files (*.json)"), "json", suggestedName);
}

bool FileMenu::save()
{
    const QString path = m_workspace.document.path();
    return path.isEmpty() ? saveAs() : saveTo(path);
}

bool FileMenu::saveAs()
{
    const QString path = choosePathFor(FilePart::Encounter);
    return !path.isEmpty() && saveTo(path);
}

QString FileMenu::choosePathFor(FilePart part)
{
    const QString stem = fileStemFor(m_workspace.document.title());
    if (part == FilePart::Rulebook)
        return choosePathToSave(tr("Save the Rulebook As"), stem + "-rules.json");
    const QString& path = m_workspace.document.path();
    return choosePathToSave(tr("Save As"), path.isEmpty() ? stem + ".json" : QFileInfo(path).fileName());
}

bool FileMenu::saveTo(const QString& path)
{
    finishTyping(m_window);
    // The save looks at the files itself, and asks its own questions.
    const QScopedValueRollback asking(m_isAskingAboutFiles, true);
    for (SaveRequest request{path};;) {
        SavePlan plan(m_workspace.document, request);
        const std::optional<SaveObstacle> obstacle = plan.carryOut();
        if (!obstacle) {
            announceSave(plan.paths());
            return true;
        }
        const SaveAnswer answer = askAbout(m_window, *obstacle);
        if (answer == SaveAnswer::Overwrite) {
            request.accepted.push_back(*obstacle);
            continue;
        }
        if (answer == SaveAnswer::Reload)
            m_file.reload({obstacle->part});
        const QString other = answer == SaveAnswer::SaveElsewhere ? choosePathFor(obstacle->part) : QString();
        if (other.isEmpty())
            return false;
        (obstacle->part == FilePart::Rulebook ? request.rulebookPath : request.path) = other;
    }
}

void FileMenu::announceSave(const QStringList& written)
{
    DocumentFile::addRecent(m_workspace.document.path());
    QStringList names;
    for (const QString& path : written)
        names << QFileInfo(path).fileName();
    const QString news =
        names.isEmpty() ? tr("There are no changes to save.") : tr("Saved %1.").arg(names.join(tr(" and ")));
    emit m_workspace.noticed((QStringList{news} + m_file.faults()).join(' '));
}

bool FileMenu::saveReplay()
{
    const Playback& playback = m_workspace.playback;
    const bool isSaved =
        !saveRecording(tr("Save Replay"), ".replay.json", writeReplay(*playback.timeline(), playback.step())).isEmpty();
    if (isSaved)
        m_workspace.branches.markSaved();
    return isSaved;
}

void FileMenu::saveFight()
{
    const Timeline sofar = m_workspace.playback.timeline()->branchAt(m_workspace.playback.step());
    const std::string text = writeReplay(sofar, sofar.lastStep(), m_workspace.branches.current().players);
    if (const QString path = saveRecording(tr("Save the Fight"), ".fight.json", text); !path.isEmpty()) {
        m_savedFight = path;
        if (m_workspace.playback.isAtEnd())
            m_workspace.branches.markSaved();
    }
}

void FileMenu::loadSavedFight()
{
    Diagnostics unused;
    std::optional<Replay> fight = loadReplay(m_savedFight.toStdString(), unused, makeInkNarrator);
    // A fight in the open encounter joins its branches, so there is nothing to lose and nothing to ask.
    if (fight && isSameEncounter(fight->timeline.scenario().source(), m_workspace.document.encounter()))
        m_workspace.branches.addReplay(std::move(*fight));
    else
        chooseAndOpen(tr("Load a Saved Fight"), tr("Saved fights (*.json)"));
    emit m_workspace.hand.tookOver();
}

QString FileMenu::saveRecording(const QString& title, const QString& suffix, const std::string& text)
{
    m_workspace.playback.pause();
    QString path = choosePathToSave(title, fileStemFor(m_workspace.document.title()) + suffix);
    if (path.isEmpty())
        return path;
    if (const Result<void> saved = writeExport(m_workspace.document, path, text); !saved) {
        report(tr("The battle could not be saved."), {saved.error()});
        return {};
    }
    emit m_workspace.noticed(tr("Saved %1").arg(QDir::toNativeSeparators(path)));
    return path;
}

void FileMenu::resolveConflict(FilePart part)
{
    // A conflict that is passed over here is asked about at the next save.
    if (m_isAskingAboutFiles)
        return;
    const QScopedValueRollback asking(m_isAskingAboutFiles, true);
    const QString text = tr("Another program has changed %1, and you have changes of your own. A reload can be undone. "
                            "If you keep yours, saving will ask before it replaces that file.");
    if (ask(m_window, QMessageBox::Question, text.arg(QFileInfo(pathOf(m_workspace.document, part)).fileName()),
            {tr("&Reload"), tr("&Keep Mine")})
        == 0)
        m_file.reload({part});
}

} // namespace sandtable
