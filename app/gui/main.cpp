#include "app/gui/file_menu.h"
#include "app/gui/main_window.h"
#include "app/gui/panes.h"
#include "core/base/strings.h"
#include "core/files/encounters/file_links.h"
#include "widgets/common/controls.h"
#include "widgets/models/document/document_file.h"

#include <QApplication>
#include <QCommandLineParser>
#include <QElapsedTimer>
#include <QLoggingCategory>
#include <QScreen>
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
};

void describeOptions(QCommandLineParser& parser)
{
    parser.setApplicationDescription(tr("An editor and simulator for combat encounters in grid games."));
    parser.addHelpOption();
    parser.addVersionOption();
    parser.addPositionalArgument("FILE", tr("An encounter or a replay. Without one, a sample opens."), "[FILE]");
    parser.addOptions({{"seed", tr("The seed; 1 by default."), "N"},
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
    if (parser.positionalArguments().size() > 1)
        return failure("one file can be opened at a time");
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

int saveScreenshot(Workspace& workspace, MainWindow& window, const Options& options)
{
    QElapsedTimer timer;
    timer.start();
    const auto lacksOdds = [&] { return workspace.odds.isRunning() || !workspace.odds.hasRange(); };
    while (workspace.branches.isBusy() || (lacksOdds() && timer.elapsed() < longestWaitForOddsMs)) {
        QThread::msleep(5);
        QCoreApplication::processEvents();
    }
    QCoreApplication::processEvents();
    const InputFile opened{options.file.toStdString(), "the file being shown"};
    if (const Result<void> written = checkOutput(options.screenshot.toStdString(), {&opened, 1}).and_then([&] {
            return writeExport(workspace.document, options.screenshot, pngOf(window.grab().toImage()));
        });
        !written)
        return refuse({written.error()});
    Diagnostics problems = workspace.document.problems();
    attributeTo(problems, options.file.toStdString());
    return hasErrors(problems) ? refuse(problems) : 0;
}

int runWindow(const Options& options)
{
    const bool isScreenshot = !options.screenshot.isEmpty();
    Workspace workspace;
    if (options.isLight)
        workspace.preferences.set(Setting::LightTheme, *options.isLight);
    MainWindow window(workspace);
    if (options.size || isScreenshot || !window.panes().restore()) {
        const QSize fitting = isScreenshot ? window.size() : window.size().boundedTo(window.screen()->availableSize());
        window.resize(options.size.value_or(fitting));
        window.panes().arrange(Panes::Layout::Standard);
    }

    const Diagnostics found = options.file.isEmpty() ? Diagnostics() : window.files().load(options.file);
    if (hasErrors(found) && isScreenshot)
        return refuse(found);
    if (options.file.isEmpty() || hasErrors(found))
        window.files().loadFirstSample();
    if (options.seed || options.run != 0)
        workspace.branches.setSeed({options.seed.value_or(1), options.run});
    const bool isReplay = workspace.branches.currentIndex() != 0;
    if (options.step || (!isReplay && !isScreenshot))
        workspace.branches.openAt(options.step);

    window.show();
    if (isScreenshot)
        return saveScreenshot(workspace, window, options);
    window.files().report(tr("The file could not be opened."), found);
    window.files().offerRecovery();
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
