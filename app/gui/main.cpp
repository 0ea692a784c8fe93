#include "app/gui/main_window.h"
#include "app/gui/opener.h"
#include "app/gui/questions.h"
#include "core/base/strings.h"
#include "core/files/encounters/file_links.h"
#include "widgets/common/controls.h"
#include "widgets/models/document/document_file.h"
#include "widgets/models/support/bundled.h"

#include <QApplication>
#include <QCommandLineParser>
#include <QElapsedTimer>
#include <QLoggingCategory>
#include <QSettings>
#include <QTemporaryDir>
#include <QThread>

#include <iostream>
#include <limits>

namespace sandtable {
namespace {

constexpr int badInput = 2;
// Enough for the practice of a usual encounter. A screenshot of a slower one shows the odds so far.
constexpr int longestWaitForOddsMs = 15'000;

struct Options {
    QString file;
    std::optional<std::uint64_t> seed;
    std::uint64_t run = 0;
    std::optional<std::size_t> step;
    QString screenshot;
    std::optional<QSize> size;
    std::optional<bool> isLight;
    std::optional<Mode> mode;

    bool namesABattle() const { return seed || run != 0 || step; }
};

void describeOptions(QCommandLineParser& parser)
{
    parser.setApplicationDescription(tr("An editor and simulator for combat encounters in grid games."));
    parser.addHelpOption();
    parser.addVersionOption();
    parser.addPositionalArgument("FILE", tr("An encounter, a replay, or a folder to open as a project."),
                                 "[FILE or FOLDER]");
    parser.addOptions({{"mode", tr("design, test or balance."), "NAME"},
                       {"seed", tr("The seed; 1 by default."), "N"},
                       {"run", tr("Show this battle, from 0, of the batch with that seed."), "I"},
                       {"step", tr("Open paused after this many actions, or at the \"end\"."), "K"},
                       {"screenshot", tr("Save the window as a picture and exit."), "OUT.png"},
                       {"size", tr("The window's size, as in 1280x720."), "WxH"},
                       {"theme", tr("dark or light."), "NAME"}});
}

Result<Options> readOptions(const QCommandLineParser& parser)
{
    std::optional<Diagnostic> error;
    const auto refuse = [&](const char* name, std::string_view allowed) {
        error = errorAt(std::string("--") + name, foundButAllowed(inQuotes(parser.value(name).toStdString()), allowed));
    };
    const auto whole = [&](const char* name, std::string_view allowed) {
        const auto number = parseWhole<std::uint64_t>(parser.value(name).toStdString());
        if (!number && parser.isSet(name))
            refuse(name, allowed);
        return number;
    };

    Options options;
    options.file = parser.positionalArguments().value(0);
    options.screenshot = parser.value("screenshot");
    options.seed = whole("seed", "a whole number, 0 or more");
    options.run = whole("run", "a whole number, 0 or more").value_or(0);
    options.step = parser.value("step") == "end" ? std::numeric_limits<std::size_t>::max()
                                                 : whole("step", "a whole number, 0 or more, or \"end\"");
    if (parser.isSet("size")) {
        const QStringList sides = parser.value("size").split('x');
        options.size = QSize(sides.value(0).toInt(), sides.value(1).toInt());
        if (options.size != options.size->expandedTo({320, 240}).boundedTo({8192, 8192}))
            refuse("size", "320x240 up to 8192x8192");
    }
    if (parser.isSet("theme")) {
        options.isLight = parser.value("theme") == "light";
        if (!*options.isLight && parser.value("theme") != "dark")
            refuse("theme", "dark or light");
    }
    options.mode = modeNamed(parser.value("mode"));
    if (!options.mode && parser.isSet("mode"))
        refuse("mode", "design, test or balance");
    if (parser.positionalArguments().size() > 1)
        return failure("one file or folder can be opened at a time");
    return error ? Result<Options>(tl::make_unexpected(*error)) : options;
}

// Qt aborts when it finds no display, even for work that needs none.
bool lacksDisplay()
{
#if defined(Q_OS_UNIX) && !defined(Q_OS_DARWIN)
    return std::ranges::all_of(std::array{"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"},
                               qEnvironmentVariableIsEmpty);
#else
    return false;
#endif
}

int refuse(const Diagnostics& diagnostics)
{
    for (const Diagnostic& diagnostic : diagnostics)
        std::cerr << toText(diagnostic) << '\n';
    return badInput;
}

void waitWhile(const std::function<bool()>& isBusy)
{
    while (isBusy()) {
        QThread::msleep(5);
        QCoreApplication::processEvents();
    }
    QCoreApplication::processEvents();
}

int saveScreenshot(const Workbench& workbench, MainWindow& window, const Options& options)
{
    // For what is drawn between other work, such as the project's pictures.
    constexpr int shortestWaitMs = 500;
    const auto* tab = qobject_cast<EncounterTab*>(&window.tabs().current());
    const Workspace* workspace = tab != nullptr ? &tab->workspace() : nullptr;
    QElapsedTimer timer;
    timer.start();
    const auto lacksOdds = [&] {
        return (workspace != nullptr && (workspace->odds.isRunning() || !workspace->odds.hasRange()))
            || workbench.odds.waitingFor(ProjectOdds::Due::Brief) > 0 || window.tabs().current().isCounting()
            || (!workbench.project.folder().isEmpty() && timer.elapsed() < shortestWaitMs);
    };
    waitWhile([&] {
        return (workspace != nullptr && workspace->branches.isBusy())
            || (lacksOdds() && timer.elapsed() < longestWaitForOddsMs);
    });
    InputFiles inputs{{options.file.toStdString(), "the file being shown"}};
    if (workspace != nullptr)
        std::ranges::copy(filesOf(workspace->document.encounter(), tab->path().toStdString()),
                          std::back_inserter(inputs));
    if (const Result<void> written = checkOutput(options.screenshot.toStdString(), inputs).and_then([&] {
            return writeTextFile(options.screenshot.toStdString(), pngOf(window.grab().toImage()));
        });
        !written)
        return refuse({written.error()});
    // A project lists its problems, and is none the worse for them.
    Diagnostics problems =
        workspace != nullptr && workbench.project.folder().isEmpty() ? workspace->document.problems() : Diagnostics();
    attributeTo(problems, options.file.toStdString());
    return hasErrors(problems) ? refuse(problems) : 0;
}

void showBattleAskedFor(Workspace& workspace, const Options& options)
{
    if (options.mode || options.namesABattle())
        workspace.preferences.setMode(options.mode.value_or(Mode::Test));
    if (options.seed || options.run != 0)
        workspace.branches.setSeed({options.seed.value_or(1), options.run});
    const bool plays = workspace.branches.currentIndex() == 0 && options.screenshot.isEmpty()
        && workspace.preferences.mode() == Mode::Test;
    if (options.step || plays)
        workspace.branches.openAt(options.step);
}

int runWindow(const Options& options)
{
    const bool isScreenshot = !options.screenshot.isEmpty();
    Workbench workbench;
    if (options.isLight)
        workbench.preferences.set(Setting::LightTheme, *options.isLight);
    MainWindow window(workbench);
    if (options.size)
        window.resize(*options.size);
    else if (!isScreenshot)
        window.restorePlace();

    Opener& opener = window.opener();
    const Diagnostics found = options.file.isEmpty() ? Diagnostics() : opener.load(options.file);
    if (hasErrors(found) && isScreenshot)
        return refuse(found);
    if (options.file.isEmpty() && (isScreenshot || options.mode || options.namesABattle()))
        opener.openEncounter({samples().front()});
    if (opener.isOpeningProject()) {
        window.show();
        waitWhile([&] { return opener.isOpeningProject(); });
    }
    if (const EncounterTab* tab = opener.lastEncounter())
        showBattleAskedFor(tab->workspace(), options);

    window.show();
    if (isScreenshot)
        return saveScreenshot(workbench, window, options);
    report(window, tr("The file could not be opened."), found);
    opener.offerRecovery();
    return QApplication::exec();
}

} // namespace
} // namespace sandtable

int main(int argc, char** argv)
{
    using namespace sandtable;
    const bool isHeadless = lacksDisplay();
    if (isHeadless) {
        qputenv("QT_QPA_PLATFORM", "offscreen");
        // The offscreen platform warns of each window feature it lacks.
        QLoggingCategory::setFilterRules("default.warning=false");
    }
    const QApplication application(argc, argv);
    QApplication::setOrganizationName("Sandtable");
    QApplication::setApplicationName("Sandtable");
    QApplication::setApplicationVersion(SANDTABLE_VERSION);

    QCommandLineParser parser;
    describeOptions(parser);
    if (!parser.parse(QApplication::arguments()))
        return refuse({errorAt({}, parser.errorText().toStdString())});
    parser.process(application);
    const Result<Options> options = readOptions(parser);
    if (!options)
        return refuse({options.error()});
    if (!options->screenshot.isEmpty()) {
        // The picture does not depend on the user's settings, and leaves them alone.
        const QTemporaryDir settings;
        QSettings::setDefaultFormat(QSettings::IniFormat);
        QSettings::setPath(QSettings::IniFormat, QSettings::UserScope, settings.path());
        return runWindow(*options);
    }
    if (isHeadless)
        return refuse({errorAt({}, "there is no display; use --screenshot, or sandtable-cli")});
    return runWindow(*options);
}
