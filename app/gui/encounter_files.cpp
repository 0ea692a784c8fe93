#include "app/gui/encounter_files.h"

#include "app/gui/questions.h"
#include "app/gui/tiled_actions.h"
#include "core/files/encounters/encounter_file.h"
#include "core/model/variant_fields.h"
#include "core/story/ink.h"
#include "widgets/common/controls.h"
#include "widgets/common/typing.h"
#include "widgets/exchange/logs/log_window.h"
#include "widgets/exchange/sheets/sheet_actions.h"
#include "widgets/models/project/new_files.h"

#include <QDir>
#include <QScopedValueRollback>

namespace sandtable {
namespace {

// A saved fight holds its rulebook, whatever that was called.
bool isSameEncounter(Encounter one, Encounter other)
{
    one.settings.values["rulebook"] = other.settings.values["rulebook"] = std::string();
    return writeEncounter(withoutVariants(one), RulebookText::Embedded)
        == writeEncounter(withoutVariants(other), RulebookText::Embedded);
}

} // namespace

EncounterFiles::EncounterFiles(Workspace& workspace, OpenDocuments& documents, QWidget& tab)
    : QMenu(&tab)
    , m_workspace(workspace)
    , m_documents(documents)
    , m_tab(tab)
    , m_file(workspace.document)
    , m_autosave(workspace.document, [&workspace] { return workspace.variantDraft.asIfFinished(); })
{
    addNewAction(this, {"saveAs", tr("Save &As…"), tr("Save the encounter under another name"), {}, tr("Ctrl+Shift+S")},
                 [this] { saveAs(); });
    addSeparator();
    addSheetActions(workspace, *this);
    new TiledActions(workspace, *this, tab);
    addLogAction(workspace, *this, tab);
    m_saveReplay = addNewAction(this,
                                {"saveReplay", tr("Sa&ve Replay…"), tr("Save the shown battle, to open at this step"),
                                 "replay-save", tr("Ctrl+E")},
                                [this] { saveReplay(); });
    QAction* saveFight = addNewAction(this,
                                      {"saveFight",
                                       tr("Save the Fi&ght…"),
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
    connect(&workspace, &Workspace::savedFightWanted, this, &EncounterFiles::loadSavedFight);
    connect(&workspace.playback, &Playback::timelineChanged, this,
            [this] { m_saveReplay->setEnabled(m_workspace.playback.timeline() != nullptr); });
    connect(&m_file, &DocumentFile::conflicted, this, &EncounterFiles::resolveConflict, Qt::QueuedConnection);
    connect(&m_file, &DocumentFile::noticed, &workspace, &Workspace::noticed);
    connect(&m_autosave, &Autosave::failed, &workspace, &Workspace::noticed);
}

bool EncounterFiles::confirmLosingBranches()
{
    Branches& branches = m_workspace.branches;
    for (std::size_t index = branches.all().size(); index-- > 0;) {
        if (!branches.all()[index].hasUnsavedOrders)
            continue;
        const QString text =
            tr("In %1, \"%2\" has orders or notes of yours, which are lost unless it is saved as a replay.");
        const qsizetype answer =
            ask(m_tab, QMessageBox::Warning, text.arg(m_workspace.document.title(), branches.all()[index].name),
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

QString EncounterFiles::choosePathToSave(const QString& title, const QString& suggestedName)
{
    const QString own = m_workspace.document.folder();
    const QDir folder(own.isEmpty() ? startingFolder(m_workspace.project) : own);
    return askWhereToSave(&m_tab, title, folder.exists() ? folder.absolutePath() : QDir::homePath(),
                          tr("JSON files (*.json)"), "json", suggestedName);
}

bool EncounterFiles::save()
{
    const QString path = m_workspace.document.path();
    return path.isEmpty() ? saveAs() : saveTo(path);
}

bool EncounterFiles::saveAs()
{
    const QString path = choosePathFor(FilePart::Encounter);
    return !path.isEmpty() && saveTo(path);
}

QString EncounterFiles::choosePathFor(FilePart part)
{
    const QString stem = fileStemFor(m_workspace.document.title());
    if (part == FilePart::Rulebook)
        return choosePathToSave(tr("Save the Rulebook As"), stem + "-rules.json");
    const QString& path = m_workspace.document.path();
    return choosePathToSave(tr("Save As"), path.isEmpty() ? stem + ".json" : QFileInfo(path).fileName());
}

bool EncounterFiles::saveTo(const QString& path)
{
    finishTyping(m_tab);
    if (const Document* open = m_documents.find(path); open != nullptr && open != &m_workspace.document
        && canonicalPath(path) != canonicalPath(m_workspace.document.path())) {
        const QString text =
            tr("%1 is open in another tab, so nothing was saved. Close that tab, or choose another name.");
        ask(m_tab, QMessageBox::Critical, text.arg(QFileInfo(path).fileName()), {tr("OK")});
        return false;
    }
    // A variant that is being edited must not be written in its encounter's place.
    if (const Result<void> kept = m_workspace.variantDraft.finish(); !kept) {
        ask(m_tab, QMessageBox::Critical, tr("Nothing was saved, since %1.").arg(toQt(kept.error().message)),
            {tr("OK")});
        return false;
    }
    // The save looks at the files itself, and asks its own questions.
    const QScopedValueRollback asking(m_isAskingAboutFiles, true);
    for (SaveRequest request{path};;) {
        SavePlan plan(m_workspace.document, request);
        const std::optional<SaveObstacle> obstacle = plan.carryOut();
        if (!obstacle) {
            announceSave(plan.paths());
            return true;
        }
        const SaveAnswer answer = askAbout(m_tab, *obstacle);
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

void EncounterFiles::announceSave(const QStringList& written)
{
    if (!m_workspace.project.holds(m_workspace.document.path()))
        DocumentFile::addRecent(m_workspace.document.path());
    QStringList names;
    for (const QString& path : written)
        names << QFileInfo(path).fileName();
    const QString news =
        names.isEmpty() ? tr("There are no changes to save.") : tr("Saved %1.").arg(names.join(tr(" and ")));
    emit m_workspace.noticed((QStringList{news} + m_file.faults()).join(' '));
}

bool EncounterFiles::saveReplay()
{
    const Playback& playback = m_workspace.playback;
    const bool isSaved =
        !saveRecording(tr("Save Replay"), ".replay.json", m_workspace.branches.replayText(playback.step())).isEmpty();
    if (isSaved)
        m_workspace.branches.markSaved();
    return isSaved;
}

void EncounterFiles::saveFight()
{
    const std::string text = m_workspace.branches.fightText(m_workspace.playback.step());
    if (const QString path = saveRecording(tr("Save the Fight"), ".fight.json", text); !path.isEmpty()) {
        m_savedFight = path;
        if (m_workspace.playback.isAtEnd())
            m_workspace.branches.markSaved();
    }
}

void EncounterFiles::loadSavedFight()
{
    Diagnostics unused;
    std::optional<Replay> fight = loadReplay(m_savedFight.toStdString(), unused, makeInkNarrator);
    // A fight in the open encounter joins its branches, so there is nothing to lose and nothing to ask.
    if (fight && isSameEncounter(fight->timeline.scenario().source(), m_workspace.document.encounter()))
        m_workspace.branches.addReplay(std::move(*fight));
    else
        emit fightWanted();
    emit m_workspace.hand.tookOver();
}

QString EncounterFiles::saveRecording(const QString& title, const QString& suffix, const std::string& text)
{
    m_workspace.playback.pause();
    QString path = choosePathToSave(title, fileStemFor(m_workspace.document.title()) + suffix);
    if (path.isEmpty())
        return path;
    if (const Result<void> saved = writeExport(m_workspace.document, path, text); !saved) {
        report(m_tab, tr("The battle could not be saved."), {saved.error()});
        return {};
    }
    emit m_workspace.noticed(tr("Saved %1").arg(QDir::toNativeSeparators(path)));
    return path;
}

void EncounterFiles::resolveConflict(FilePart part)
{
    // A conflict that is passed over here is asked about at the next save.
    const QString path = pathOf(m_workspace.document, part);
    if (m_isAskingAboutFiles || (part == FilePart::Rulebook && !m_documents.shouldAskAbout(diskCopyOf(path, part))))
        return;
    const QScopedValueRollback asking(m_isAskingAboutFiles, true);
    const QString text = tr("Another program has changed %1, and you have changes of your own. A reload can be undone. "
                            "If you keep yours, saving will ask before it replaces that file.");
    if (ask(m_tab, QMessageBox::Question, text.arg(QFileInfo(path).fileName()), {tr("&Reload"), tr("&Keep Mine")}) == 0)
        m_file.reload({part});
}

} // namespace sandtable
