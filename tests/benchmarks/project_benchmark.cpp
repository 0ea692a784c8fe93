// Times the real window on a project of 200 encounters, made of the samples in turn, and watches its memory. With
// --no-full-count it leaves out the wait for every count, which takes minutes.
#include "app/gui/main_window.h"
#include "app/gui/opener.h"
#include "core/editing/field_edits.h"
#include "core/files/encounters/encounter_file.h"
#include "core/files/encounters/rulebook_file.h"
#include "core/files/text/file_writing.h"
#include "tests/benchmarks/window_support.h"
#include "widgets/models/support/bundled.h"

#include <QElapsedTimer>
#include <QListView>
#include <QScrollBar>
#include <fmt/format.h>

namespace sandtable {
namespace {

constexpr int encounters = 200;
constexpr int openTabs = 20;

void writeProject(const QDir& folder)
{
    std::vector<FileContents> files;
    std::map<std::string, std::string> beside{{"night-desk.ink", *readResource(":/samples/night-desk.ink")}};
    for (int index = 0; index < encounters; ++index) {
        Encounter encounter = samples()[static_cast<std::size_t>(index) % samples().size()];
        encounter.settings.values["name"] = Value(fmt::format("{} {}", resolve(encounter).name, index));
        if (encounter.rulebook) {
            const std::string name =
                QFileInfo(QString::fromStdString(rulebookNameOf(encounter))).fileName().toStdString();
            encounter.settings.values["rulebook"] = Value(name);
            beside[name] = writeRulebook(*encounter.rulebook);
        }
        files.push_back({folder.filePath(QString("e%1.json").arg(index)).toStdString(), writeEncounter(encounter)});
    }
    for (const auto& [name, text] : beside)
        files.push_back({folder.filePath(QString::fromStdString(name)).toStdString(), text});
    if (const Result<void> written = writeFiles(files); !written)
        qFatal("%s", toText(written.error()).c_str());
}

void print(std::string_view what, qint64 ms)
{
    fmt::print("{:<62} {:>8} {:>8.0f}\n", what, ms, peakMegabytes());
    std::fflush(stdout);
}

qint64 timeOf(const std::function<void()>& work)
{
    QElapsedTimer timer;
    timer.start();
    work();
    processEvents();
    return timer.elapsed();
}

void printWorst(std::string_view what, int times, const std::function<void(int)>& work)
{
    std::vector<qint64> taken(static_cast<std::size_t>(times));
    std::ranges::generate(taken, [&, index = 0]() mutable { return timeOf([&] { work(index++); }); });
    std::ranges::sort(taken);
    print(fmt::format("{}: median {}, worst", what, taken[taken.size() / 2]), taken.back());
}

void measureSharedEdit(const Workbench& workbench, Opener& opener)
{
    const auto shares = [](const Document* document) { return document->encounter().rulebook.has_value(); };
    const std::vector<Document*> open = workbench.documents.all();
    Document& document = **std::ranges::find_if(open, shares);
    opener.open(document.path());
    const Owner type = Owner::ofType(document.encounter().rulebook->unitTypes.begin()->first, true);
    printWorst("Edit a shared type", 10, [&](int index) {
        document.edit("Edit",
                      [&](Encounter& edited) { setField(edited, type, "stats.health", std::int64_t{41 + index}); });
    });
    const qint64 ms = timeOf([&] {
        waitUntil([&] { return workbench.odds.waitingFor(ProjectOdds::Due::Glance) > 0; });
        waitUntil([&] { return workbench.odds.waitingFor(ProjectOdds::Due::Glance) == 0; });
    });
    const QString rulebook = workbench.project.rulebookOf(canonicalPath(document.path()));
    print(fmt::format("Until its {} encounters have first odds again", workbench.project.usersOf(rulebook).size()), ms);
    document.history().setIndex(0);
}

void measureProject(const QDir& folder, bool countsInFull)
{
    fmt::print("{:<62} {:>8} {:>8}\n", fmt::format("A project of {} encounters", encounters), "ms", "peak MB");
    QElapsedTimer sinceStart;
    sinceStart.start();
    Workbench workbench;
    MainWindow window(workbench);
    Opener& opener = window.opener();
    opener.open(folder.path());
    window.show();
    waitUntil([&] { return !opener.isOpeningProject(); });
    window.repaint();
    print("From no window until the list and the first map are painted", sinceStart.elapsed());

    QScrollBar& bar = *window.findChild<QListView*>("projectFiles")->verticalScrollBar();
    printWorst("Scroll the list by a row, while it fills in", encounters,
               [&](int index) { bar.setValue(bar.maximum() * index / encounters); });
    waitUntil([&] { return workbench.odds.waitingFor(ProjectOdds::Due::Glance) == 0; });
    print("From no window until all are checked, with first odds if quick", sinceStart.elapsed());
    if (countsInFull) {
        waitUntil([&] { return workbench.odds.waitingFor(ProjectOdds::Due::Brief) == 0; });
        print("From no window until every count is finished", sinceStart.elapsed());
    }
    printWorst(fmt::format("Open each of {} tabs", openTabs), openTabs - 1,
               [&](int index) { opener.open(folder.filePath(QString("e%1.json").arg(index + 1))); });
    printWorst("Turn to the next tab", openTabs, [&](int) { window.tabs().turnBy(1); });
    measureSharedEdit(workbench, opener);
}

} // namespace
} // namespace sandtable

int main(int argc, char** argv)
{
    using namespace sandtable;
    const BenchmarkApplication application(argc, argv);
    const QTemporaryDir folder;
    writeProject(folder.path());
    measureProject(folder.path(), !QCoreApplication::arguments().contains("--no-full-count"));
    return 0;
}
