#include "app/gui/opener.h"

#include "app/gui/encounter_files.h"
#include "app/gui/questions.h"
#include "app/gui/tiled_actions.h"
#include "core/editing/start_tiles.h"
#include "core/exchange/maps/map_file.h"
#include "core/files/campaigns/campaign_file.h"
#include "core/files/encounters/encounter_file.h"
#include "core/files/encounters/file_links.h"
#include "core/files/encounters/rulebook_file.h"
#include "widgets/exchange/tiled/start_tiles_dialog.h"
#include "widgets/models/project/new_files.h"
#include "widgets/project/new_project_dialog.h"

#include <QFileDialog>

namespace sandtable {
namespace {

// Those that most of its encounters use come first.
std::vector<RulebookOffer> rulebooksOf(const Project& project)
{
    std::multimap<qsizetype, RulebookOffer> byUse;
    for (const ProjectFile& file : project.files())
        if (file.kind == ProjectFile::Kind::Rulebook)
            byUse.emplace(-project.usersOf(file.path).size(),
                          RulebookOffer{file.title, file.encounter->rulebook.value(), file.path});
    std::vector<RulebookOffer> offers;
    for (auto& [use, offer] : byUse)
        offers.push_back(std::move(offer));
    return offers;
}

} // namespace

Opener::Opener(Workbench& workbench, Tabs& tabs)
    : QObject(&tabs)
    , m_workbench(workbench)
    , m_tabs(tabs)
{
    connect(&tabs, &Tabs::frontChanged, this, &Opener::noteFrontTab);
    connect(&workbench.project, &Project::scanned, this, &Opener::openFirstOfProject);
}

void Opener::noteFrontTab()
{
    // Forms are most of a tab's memory, and take a moment to make again.
    constexpr qsizetype mostWithForms = 4;
    auto* tab = qobject_cast<EncounterTab*>(&m_tabs.current());
    if (tab == nullptr)
        return;
    m_recent.removeAll(tab);
    m_recent.removeAll(nullptr);
    m_recent.prepend(tab);
    if (m_recent.size() > mostWithForms)
        m_recent.takeLast()->releaseForms();
}

EncounterTab* Opener::lastEncounter() const
{
    const auto last = std::ranges::find_if_not(m_recent, &QPointer<EncounterTab>::isNull);
    return last != m_recent.end() ? last->data() : m_tabs.findChild<EncounterTab*>({}, Qt::FindDirectChildrenOnly);
}

EncounterTab& Opener::makeTab()
{
    auto* tab = new EncounterTab(m_workbench, m_tools);
    connect(&tab->files(), &EncounterFiles::fightWanted, this,
            [this] { chooseAndOpen(tr("Load a Saved Fight"), tr("Saved fights (*.json)")); });
    connect(&tab->workspace().lab, &Lab::encounterWanted, this, &Opener::open);
    m_tabs.addBehind(tab);
    emit tabMade(*tab);
    return *tab;
}

EncounterTab& Opener::vacantTab()
{
    EncounterTab* last = lastEncounter();
    return last != nullptr && last->isDisposable() ? *last : makeTab();
}

EncounterTab& Opener::openEncounter(Opening opening)
{
    if (opening.replay || opening.encounter.units.empty())
        m_workbench.preferences.setMode(opening.replay ? Mode::Test : Mode::Design);
    EncounterTab& tab = vacantTab();
    openIn(tab.workspace(), std::move(opening));
    m_tabs.open(&tab);
    return tab;
}

EncounterTab* Opener::tabBehind(const QString& path)
{
    if (auto* tab = qobject_cast<EncounterTab*>(m_tabs.tabOf(path)))
        return tab;
    Diagnostics diagnostics;
    std::optional<Opening> opening = readOpening(path, diagnostics);
    if (!opening) {
        report(m_tabs, tr("The file could not be opened."), diagnostics);
        return nullptr;
    }
    EncounterTab& tab = makeTab();
    openIn(tab.workspace(), std::move(*opening));
    return &tab;
}

Diagnostics Opener::load(const QString& path)
{
    const QString absolute = QDir::cleanPath(QFileInfo(path).absoluteFilePath());
    Diagnostics diagnostics;
    if (Tab* tab = m_tabs.tabOf(path)) {
        m_tabs.open(tab);
    } else if (QFileInfo(path).isDir()) {
        openProject(absolute);
    } else if (isMapName(path.toStdString())) {
        if (std::optional<Encounter> imported = importAsGuessed(path, diagnostics))
            openImported(std::move(*imported));
    } else if (isCampaign(readOrdinaryFile(path.toStdString()).value_or(""))) {
        if (m_workbench.project.holds(path) || openProject(QFileInfo(absolute).path()))
            m_tabs.open(&campaignBehind(absolute));
    } else if (std::optional<Opening> opening = showRulebook(path) ? std::nullopt : readOpening(path, diagnostics)) {
        openEncounter(std::move(*opening));
        if (!m_workbench.project.holds(path))
            DocumentFile::addRecent(absolute);
    }
    return diagnostics;
}

bool Opener::showRulebook(const QString& path)
{
    const ProjectFile* file = m_workbench.project.find(path);
    const EncounterTab* last = lastEncounter();
    const bool isTheLasts =
        last != nullptr && canonicalPath(pathOf(last->workspace().document, FilePart::Rulebook)) == canonicalPath(path);
    const Document* holder = m_workbench.documents.holderOf(path);
    Tab* tab = isTheLasts ? lastEncounter() : (holder != nullptr ? m_tabs.tabOf(holder->path()) : nullptr);
    if (tab == nullptr && file != nullptr && file->kind == ProjectFile::Kind::Rulebook)
        if (const QStringList users = m_workbench.project.usersOf(file->path); !users.isEmpty())
            tab = tabBehind(users.front());
    if (tab == nullptr)
        return false;
    m_tabs.open(tab);
    emit lastEncounter() -> workspace().editor.revealRequested({Owner::ofRulebook(), {}});
    emit m_tabs.noticed(
        tr("A rulebook is edited in the forms of any encounter that uses it, for all of them at once."));
    return true;
}

void Opener::open(const QString& path)
{
    if (isMapName(path.toStdString()))
        importTiled(path);
    else
        report(m_tabs, tr("The file could not be opened."), load(path));
}

void Opener::chooseAndOpen(const QString& title, const QString& filter)
{
    const QString path = QFileDialog::getOpenFileName(&m_tabs, title, startingFolder(m_workbench.project),
                                                      filter + ";;" + tr("All files (*)"));
    if (!path.isEmpty())
        open(path);
}

CampaignTab& Opener::campaignBehind(const QString& path)
{
    auto* tab = qobject_cast<CampaignTab*>(m_tabs.tabOf(path));
    if (tab == nullptr) {
        tab = new CampaignTab(path, m_workbench.project, m_tools.files);
        connect(tab, &CampaignTab::openRequested, this, &Opener::open);
        m_tabs.addBehind(tab);
    }
    return *tab;
}

void Opener::importTiled(const QString& path)
{
    // The map is offered the rules of the encounter in use or, with none, the project's.
    Encounter rules;
    QString rulesPath;
    if (const EncounterTab* last = lastEncounter()) {
        rules = last->workspace().document.encounter();
        rulesPath = last->path();
    } else if (const std::vector<RulebookOffer> own = rulebooksOf(m_workbench.project); !own.empty()) {
        rules.rulebook = own.front().book;
        rulesPath = own.front().path;
        rules.settings.values["rulebook"] = rulesPath.toStdString();
    }
    std::optional<Encounter> imported = importAsAsked(m_tabs, path, rules, rulesPath);
    if (!imported)
        return;
    openImported(std::move(*imported));
    if (Document& document = lastEncounter()->workspace().document; hasUnfilledStart(document.encounter()))
        fillStartTiles(m_tabs, document);
}

void Opener::openImported(Encounter encounter)
{
    m_workbench.preferences.setMode(Mode::Design);
    Document& document = openEncounter({std::move(encounter)}).workspace().document;
    document.history().resetClean();
    if (document.encounter().units.empty() && !hasUnfilledStart(document.encounter()))
        emit m_tabs.noticed(tr("The map has no units. Pick a unit type and click the map, for each side."));
}

void Opener::playSample(const Encounter& sample)
{
    m_workbench.preferences.setMode(Mode::Test);
    openEncounter({sample}).workspace().branches.openAt(std::nullopt);
}

void Opener::createEncounter(std::optional<std::size_t> shipped)
{
    Project& project = m_workbench.project;
    std::vector<RulebookOffer> offers = rulebooksOf(project);
    const std::optional<std::size_t> chosen = shipped ? std::optional(offers.size() + *shipped)
                                                      : (offers.empty() ? std::nullopt : std::optional<std::size_t>(0));
    std::ranges::move(shippedRulebookOffers(), std::back_inserter(offers));
    NewDialog dialog(std::move(offers), chosen, &m_tabs);
    if (dialog.exec() != QDialog::Accepted)
        return;
    m_workbench.preferences.setMode(Mode::Design);
    Encounter made = dialog.encounter();
    if (project.folder().isEmpty()) {
        openEncounter({std::move(made)});
        return;
    }
    const QString path = unusedPathFor(project.folder(), toQt(resolve(made).name));
    if (!QDir::isAbsolutePath(toQt(rulebookNameOf(made)))) {
        openEncounter({std::move(made)}).files().saveTo(path);
    } else {
        // A save would write the shared rulebook's unsaved changes too.
        moveLinks(made, {}, path.toStdString());
        if (const Result<void> written = writeTextFile(path.toStdString(), writeEncounter(made)))
            open(path);
        else
            report(m_tabs, tr("The encounter could not be made."), {written.error()});
    }
    project.rescan();
}

void Opener::createProject(std::optional<std::size_t> sample)
{
    NewProjectDialog dialog(sample, &m_tabs);
    if (dialog.exec() != QDialog::Accepted || !openProject(dialog.folder()))
        return;
    const Project& project = m_workbench.project;
    const auto offerFirstEncounter = [this, &project] {
        if (std::ranges::count(project.files(), ProjectFile::Kind::Encounter, &ProjectFile::kind) == 0)
            createEncounter();
    };
    connect(&project, &Project::scanned, this, offerFirstEncounter,
            static_cast<Qt::ConnectionType>(Qt::QueuedConnection | Qt::SingleShotConnection));
}

bool Opener::openProject(const QString& folder)
{
    if (!folder.isEmpty() && canonicalPath(folder) == m_workbench.project.folder())
        return true;
    if (!m_tabs.closeTabs(m_tabs.all()))
        return false;
    m_isOpeningProject = !folder.isEmpty();
    m_workbench.project.open(folder);
    if (m_isOpeningProject) {
        m_workbench.preferences.setMode(Mode::Design);
        DocumentFile::addRecent(m_workbench.project.folder());
    }
    return true;
}

void Opener::openFirstOfProject()
{
    const std::span<const ProjectFile> files = m_workbench.project.files();
    if (!std::exchange(m_isOpeningProject, false) || lastEncounter() != nullptr || !m_tabs.current().path().isEmpty())
        return;
    const auto first = std::ranges::min_element(files, {}, [this](const ProjectFile& file) {
        return std::pair(file.kind != ProjectFile::Kind::Encounter, m_workbench.project.stageOf(file.path) != 1);
    });
    if (first != files.end() && first->kind == ProjectFile::Kind::Encounter)
        open(QString(first->path));
}

// Recovered work goes back among its fellows, unless the user has asked for another project.
void Opener::openProjectAround(const QString& path)
{
    for (const QString& recent : DocumentFile::recentPaths())
        if (m_workbench.project.folder().isEmpty() && canonicalPath(path).startsWith(recent + '/'))
            m_workbench.project.open(recent);
}

void Opener::offerRecovery()
{
    const std::vector<Autosave::Leftover> encounters = Autosave::leftovers();
    const std::vector<CampaignDocument::Leftover> campaigns = CampaignDocument::leftovers();
    std::vector<LostWork> lost;
    lost.reserve(encounters.size() + campaigns.size());
    for (const Autosave::Leftover& leftover : encounters)
        lost.push_back({toQt(resolve(leftover.encounter).name), leftover.path, leftover.file});
    for (const CampaignDocument::Leftover& leftover : campaigns)
        lost.push_back({leftover.title, leftover.path, leftover.file});
    const RecoveryAnswer answer = lost.empty() ? RecoveryAnswer::Later : askAboutRecovery(m_tabs, lost);
    if (answer == RecoveryAnswer::Discard) {
        for (const Autosave::Leftover& leftover : encounters)
            Autosave::remove(leftover.file);
        std::ranges::for_each(campaigns, &CampaignDocument::removeLeftover);
    }
    if (answer != RecoveryAnswer::Recover)
        return;
    for (const LostWork& work : lost)
        openProjectAround(work.path);
    for (const CampaignDocument::Leftover& leftover : campaigns) {
        CampaignTab& tab = campaignBehind(leftover.path);
        m_tabs.open(&tab);
        // A second copy of one file waits for the next start.
        if (!tab.isModified())
            tab.document().recover(leftover);
    }
    // Newest first, so that it wins where two differ about their rulebook.
    for (const Autosave::Leftover& leftover : encounters) {
        auto* same = qobject_cast<EncounterTab*>(m_tabs.tabOf(leftover.path));
        EncounterTab& tab = same != nullptr && !same->isModified() ? *same : vacantTab();
        tab.files().autosave().recover(leftover);
        m_tabs.open(&tab);
    }
}

} // namespace sandtable
