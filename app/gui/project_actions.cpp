#include "app/gui/project_actions.h"

#include "app/gui/questions.h"
#include "core/editing/field_edits.h"
#include "core/files/campaigns/campaign_file.h"
#include "core/files/encounters/encounter_file.h"
#include "core/files/encounters/file_links.h"
#include "core/files/encounters/rulebook_file.h"
#include "widgets/models/project/new_files.h"
#include "widgets/project/rename_dialog.h"
#include "widgets/project/type_uses_dialog.h"

#include <QDesktopServices>
#include <QDir>
#include <QScopedValueRollback>
#include <QUrl>

namespace sandtable {

ProjectActions::ProjectActions(Workbench& workbench, Tabs& tabs, Opener& opener, QWidget& window)
    : QMenu(tr("Pro&ject"), &window)
    , m_workbench(workbench)
    , m_tabs(tabs)
    , m_opener(opener)
{
    // A copy, since the project goes on changing while a dialog is open.
    const auto addForFile = [this](const ActionSpec& spec, void (ProjectActions::*work)(const ProjectFile&)) {
        return addNewAction(this, spec, [this, work] {
            if (const ProjectFile* file = subject())
                (this->*work)(ProjectFile(*file));
        });
    };
    m_rename = addForFile({"renameFile", tr("&Rename…"), tr("Give the encounter and its file another name"), "rename"},
                          &ProjectActions::rename);
    m_duplicate = addForFile({"duplicateFile", tr("&Duplicate"), tr("Add a copy of it to the project"), "duplicate"},
                             &ProjectActions::duplicate);
    m_trash = addForFile({"trashFile", tr("Move to the &Trash…"), tr("Take its file out of the project"), "delete"},
                         &ProjectActions::trash);
    addSeparator();
    m_find = addNewAction(this,
                          {"findInProject", tr("&Find Where a Type Is Used…"),
                           tr("List the encounters that have a unit type"), "unit", tr("Ctrl+Shift+F")},
                          [this] {
                              const EncounterTab* tab = m_opener.lastEncounter();
                              findUses(tab != nullptr ? toQt(tab->workspace().editor.unitType()) : QString());
                          });
    m_needProject = {
        addNewAction(this,
                     {"showCampaign", tr("Cam&paign"), tr("Put the encounters in order, and see the difficulty curve"),
                      "flag", tr("Ctrl+4")},
                     [this] { showCampaign(); }),
        addNewAction(this, {"showFolder", tr("&Show the Folder"), tr("Open the project's folder in the file manager")},
                     [this] { QDesktopServices::openUrl(QUrl::fromLocalFile(m_workbench.project.folder())); }),
        addNewAction(this, {"closeProject", tr("&Close the Project"), tr("Close the project and its tabs")},
                     [this] { m_opener.openProject({}); })};

    connect(&tabs, &Tabs::frontChanged, this, &ProjectActions::refresh);
    connect(&workbench.project, &Project::opened, this, &ProjectActions::refresh);
    connect(&workbench.project, &Project::scanned, this, &ProjectActions::refresh);
    connect(&opener, &Opener::tabMade, this, [this](EncounterTab& tab) {
        connect(&tab.workspace(), &Workspace::typeUsesWanted, this, &ProjectActions::findUses, Qt::QueuedConnection);
    });
    // Queued, since the news comes in the middle of an edit.
    connect(&workbench.documents, &OpenDocuments::renamed, this, [this](const QString& path, const Renaming& renaming) {
        QTimer::singleShot(0, this, [this, path, renaming] { offerToFollow(path, renaming); });
    });
}

const ProjectFile* ProjectActions::subject() const
{
    return m_workbench.project.find(m_pointedAt.value_or(m_tabs.current().path()));
}

void ProjectActions::refresh()
{
    const ProjectFile* file = subject();
    const bool isOpen = !m_workbench.project.folder().isEmpty();
    m_rename->setEnabled(file != nullptr && file->encounter);
    m_duplicate->setEnabled(file != nullptr && file->encounter);
    m_trash->setEnabled(file != nullptr);
    m_find->setEnabled(isOpen || m_opener.lastEncounter() != nullptr);
    for (QAction* action : m_needProject)
        action->setEnabled(isOpen);
}

void ProjectActions::offerFor(const QString& path, QPoint globalPoint)
{
    {
        const QScopedValueRollback pointing(m_pointedAt, std::optional(path));
        refresh();
        QMenu menu(parentWidget());
        menu.addActions(actions());
        menu.exec(globalPoint);
    }
    refresh();
}

void ProjectActions::showCampaign()
{
    const Project& project = m_workbench.project;
    const auto file = std::ranges::find(project.files(), ProjectFile::Kind::Campaign, &ProjectFile::kind);
    QString path = QDir(project.folder()).filePath(toQt(campaignFileName));
    if (file != project.files().end())
        path = file->path;
    else if (QFileInfo::exists(path) && m_tabs.tabOf(path) == nullptr)
        path = unusedPathFor(project.folder(), "campaign");
    m_tabs.open(&m_opener.campaignBehind(path));
}

void ProjectActions::rename(const ProjectFile& file)
{
    RenameDialog dialog(file, parentWidget());
    if (dialog.exec() != QDialog::Accepted || hasErrors(m_opener.load(file.path)))
        return;
    EncounterTab& tab = *m_opener.lastEncounter();
    Document& document = tab.workspace().document;
    const bool isRulebook = file.kind == ProjectFile::Kind::Rulebook;
    const bool hadChanges = document.isModified() || isEdited(document, FilePart::Rulebook);
    if (!isRulebook && dialog.path() != file.path && !moveFile(tab, dialog.path()))
        return;
    document.edit(tr("Rename"), [&](Encounter& edited) {
        settingsOf(edited, isRulebook ? Owner::ofRulebook() : Owner{}).values["name"] = dialog.title().toStdString();
    });
    // The user has asked for no other change to be saved.
    if (!hadChanges && document.isModified() && !document.path().isEmpty())
        tab.save();
}

bool ProjectActions::moveFile(EncounterTab& tab, const QString& to)
{
    const QString from = canonicalPath(tab.path());
    for (const QString& path : m_workbench.project.usersOf(from))
        m_opener.campaignBehind(path);
    QList<CampaignTab*> campaigns = m_tabs.findChildren<CampaignTab*>();
    campaigns.removeIf([&](const CampaignTab* campaign) {
        return !stagePathsOf(campaign->document().campaign(), campaign->path()).contains(from);
    });
    const QString text = tr("The campaign names this file, so it must be saved with the new name, and with the changes "
                            "that you have made to it.");
    if (std::ranges::any_of(campaigns, &Tab::isModified)
        && ask(m_tabs, QMessageBox::Question, text, {tr("&Rename and Save"), tr("Cancel")}) != 0)
        return false;
    if (QFile file(from); !file.rename(to)) {
        ask(m_tabs, QMessageBox::Critical, tr("The file could not be renamed: %1").arg(file.errorString()), {tr("OK")});
        return false;
    }
    tab.workspace().document.setPath(to);
    for (CampaignTab* campaign : campaigns) {
        const std::string own = campaign->path().toStdString();
        campaign->document().edit(followingStepName(), [&](Campaign& edited) {
            for (CampaignStage& stage : edited.stages)
                if (canonicalPath(toQt(pathBeside(own, stage.file))) == from)
                    stage.file = linkTo(to.toStdString(), own);
        });
        // Each of its earlier steps names a file that is no longer there.
        if (campaign->save())
            campaign->history()->clear();
    }
    m_workbench.project.rescan();
    return true;
}

void ProjectActions::duplicate(const ProjectFile& file)
{
    const bool isRulebook = file.kind == ProjectFile::Kind::Rulebook;
    const Document* open = m_workbench.documents.find(file.path);
    Encounter copy = open != nullptr ? open->encounter() : *file.encounter;
    const QString title = tr("%1 copy").arg(file.title.left(44));
    settingsOf(copy, isRulebook ? Owner::ofRulebook() : Owner{}).values["name"] = title.toStdString();
    const QString path = unusedPathFor(QFileInfo(file.path).path(), title);
    const bool holdsItsRulebook = !isRulebook && copy.rulebook && m_workbench.project.rulebookOf(file.path).isEmpty();
    const Result<void> written = writeTextFile(
        path.toStdString(),
        isRulebook ? writeRulebook(copy.rulebook.value())
                   : writeEncounter(copy, holdsItsRulebook ? RulebookText::Embedded : RulebookText::Named));
    if (!written)
        report(m_tabs, tr("The copy could not be made."), {written.error()});
    else if (!isRulebook)
        m_opener.open(path);
    m_workbench.project.rescan();
}

void ProjectActions::trash(const ProjectFile& file)
{
    QString text = tr("Move %1 to the trash?").arg(QFileInfo(file.path).fileName());
    if (const QStringList users = m_workbench.project.usersOf(file.path); !users.isEmpty())
        text += "\n\n"
            + tr("Files that need it: %1, such as %2.").arg(users.size()).arg(QFileInfo(users.front()).fileName());
    if (ask(m_tabs, QMessageBox::Warning, text, {tr("&Move to the Trash"), tr("Cancel")}) != 0)
        return;
    if (Tab* tab = m_tabs.tabOf(file.path); tab != nullptr && !m_tabs.closeTabs({tab}))
        return;
    if (QFile doomed(file.path); !doomed.moveToTrash())
        ask(m_tabs, QMessageBox::Critical,
            tr("The file could not be moved to the trash, and is still there: %1").arg(doomed.errorString()),
            {tr("OK")});
    m_workbench.project.rescan();
}

void ProjectActions::findUses(const QString& type)
{
    std::vector<ProjectFile> encounters;
    std::ranges::copy_if(m_workbench.project.files(), std::back_inserter(encounters),
                         [](const ProjectFile& file) { return file.kind == ProjectFile::Kind::Encounter; });
    for (const Document* document : m_workbench.documents.all()) {
        const bool isReachable =
            !document->path().isEmpty() || document == &m_opener.lastEncounter()->workspace().document;
        if (isReachable && m_workbench.project.find(document->path()) == nullptr)
            encounters.push_back({document->path(), ProjectFile::Kind::Encounter, document->title(),
                                  std::make_shared<const Encounter>(document->encounter())});
    }
    TypeUsesDialog dialog(std::move(encounters), type, parentWidget());
    if (dialog.exec() != QDialog::Accepted)
        return;
    EncounterTab* tab =
        dialog.chosen().path.isEmpty() ? m_opener.lastEncounter() : m_opener.tabBehind(dialog.chosen().path);
    if (tab == nullptr)
        return;
    m_tabs.open(tab);
    Workspace& workspace = tab->workspace();
    std::vector<Owner> owners = dialog.chosen().owners;
    std::erase_if(owners, [&](const Owner& owner) { return !exists(workspace.document.encounter(), owner); });
    UnitIds units;
    for (const Owner& owner : owners)
        if (owner.kind == Owner::Kind::Unit)
            units.push_back(workspace.document.encounter().units[owner.unitIndex].id);
    workspace.selection.select(units);
    if (!owners.empty())
        emit workspace.editor.revealRequested({owners.back(), {}});
}

void ProjectActions::followInCampaigns(const QString& rulebookPath, const Renaming& renaming)
{
    const Project& project = m_workbench.project;
    for (const QString& encounter : project.usersOf(rulebookPath))
        for (const QString& path : project.usersOf(encounter)) {
            Diagnostics unused;
            const std::vector<PartyMember> saved =
                readCampaign(readOrdinaryFile(path.toStdString()).value_or(""), unused).value_or(Campaign()).party;
            if (m_tabs.tabOf(path) != nullptr || std::ranges::count(saved, renaming.from.name, &PartyMember::type) > 0)
                m_opener.campaignBehind(path).document().edit(followingStepName(), [&](Campaign& edited) {
                    for (PartyMember& member : edited.party)
                        if (member.type == renaming.from.name)
                            member.type = renaming.to;
                });
        }
}

void ProjectActions::offerToFollow(const QString& rulebookPath, const Renaming& renaming)
{
    m_workbench.project.refresh();
    if (renaming.from.kind == Owner::Kind::UnitType)
        followInCampaigns(rulebookPath, renaming);
    const Document* holder = m_workbench.documents.holderOf(rulebookPath);
    QStringList affected;
    for (const QString& path : holder != nullptr ? m_workbench.project.usersOf(rulebookPath) : QStringList()) {
        Encounter closed = *m_workbench.project.find(path)->encounter;
        closed.rulebook = holder->encounter().rulebook;
        Encounter followed = closed;
        followRenaming(followed, renaming);
        if (m_tabs.tabOf(path) == nullptr && followed != closed)
            affected << path;
    }
    const QString text = tr("Encounters that are not open still say \"%1\": %2 of them. Change that to \"%3\" too?\n\n"
                            "They open in tabs, and Save All then saves them with the rulebook.");
    if (affected.isEmpty()
        || ask(m_tabs, QMessageBox::Question,
               text.arg(toQt(renaming.from.name), QString::number(affected.size()), toQt(renaming.to)),
               {tr("&Change Them"), tr("&Leave Them")})
            != 0)
        return;
    for (const QString& path : affected)
        if (const EncounterTab* tab = m_opener.tabBehind(path))
            tab->workspace().document.edit(followingStepName(),
                                           [&](Encounter& edited) { followRenaming(edited, renaming); });
}

} // namespace sandtable
