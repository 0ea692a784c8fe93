#include "core/base/lists.h"
#include "core/base/percent.h"
#include "core/files/campaigns/campaign_file.h"
#include "core/files/encounters/encounter_file.h"
#include "core/model/field_path.h"
#include "tests/support/files.h"
#include "tests/support/suites.h"
#include "tests/widgets/support/desk.h"
#include "widgets/campaign/campaign_page.h"
#include "widgets/campaign/curve_chart.h"

#include <QCheckBox>
#include <QDir>
#include <QDirIterator>
#include <QListWidget>
#include <QMenu>
#include <QScrollArea>
#include <QSignalSpy>
#include <QToolButton>
#include <QTreeWidget>

namespace campaign_page_test {

using namespace sandtable;
using namespace sandtable::test;

namespace {

// The encounters of a folder, to which a test can make edits that are not saved.
class FolderOfEncounters final : public ProjectFiles {
public:
    explicit FolderOfEncounters(QString folder)
        : m_folder(std::move(folder))
    {
        for (const QFileInfo& file : QDir(m_folder).entryInfoList({"*.json"}, QDir::Files, QDir::Name))
            if (Diagnostics unused;
                const ScenarioPtr scenario = loadScenario(file.filePath().toStdString(), {}, unused))
                m_files.push_back({file.filePath(), ProjectFile::Kind::Encounter,
                                   QString::fromStdString(scenario->spec().name),
                                   std::make_shared<const Encounter>(scenario->source())});
    }

    const QString& folder() const override { return m_folder; }
    bool holds(const QString& path) const override { return path.startsWith(m_folder); }
    std::span<const ProjectFile> files() const override { return m_files; }

    const ProjectFile* find(const QString& path) const override
    {
        const auto file = std::ranges::find(m_files, path, &ProjectFile::path);
        return file != m_files.end() ? &*file : nullptr;
    }

    void edit(std::size_t place, const std::string& assignment)
    {
        Encounter encounter = *m_files[place].encounter;
        QVERIFY(applyOverride(encounter, assignment));
        m_files[place].encounter = std::make_shared<const Encounter>(encounter);
        emit fileChanged(m_files[place].path);
    }

private:
    QString m_folder;
    std::vector<ProjectFile> m_files;
};

void put(const QString& path, const QByteArray& bytes)
{
    QFile file(path);
    if (!file.open(QIODevice::WriteOnly) || file.write(bytes) != bytes.size())
        qFatal("Cannot write %s", qPrintable(path));
}

QByteArray projectOf(const QByteArray& members)
{
    return R"({"format": "sandtable-project", "version": 1, )" + members + "}";
}

// Three duels, of which the last is much the hardest.
QString makeDuels(const FreshProfile& profile, const QByteArray& project)
{
    const QDir folder(profile.path("road"));
    folder.mkpath(".");
    put(folder.filePath("rules.json"), R"({"format": "sandtable-rulebook", "version": 2,
        "rules": {"baseHitChance": 70, "stats": {"level": 1}, "statFormulas": {"health": "self.health * self.level"}},
        "unitTypes": {"knight": {"sprite": "knight", "weapon": {"power": 4}}, "orc": {"sprite": "orc"}}})");
    for (const auto& [file, name, power] : {std::tuple("1", "Gate", 1), {"2", "Yard", 1}, {"10", "Keep", 9}})
        put(folder.filePath(QString(file) + ".json"),
            QString(R"({"format": "sandtable-encounter", "version": 1, "name": "%1", "rulebook": "rules.json",
                "map": {"rows": ["..."]},
                "units": [{"id": "ada", "type": "knight", "name": "Ada", "side": "party", "at": [1, 0]},
                          {"id": "orc", "type": "orc", "side": "foes", "at": [2, 0], "weapon": {"power": %2}}]})")
                .arg(name)
                .arg(power)
                .toUtf8());
    if (!project.isEmpty())
        put(folder.filePath("campaign.json"), project);
    return folder.path();
}

const char* const threeInOrder = R"("carry": {"wounds": true}, "encounters": ["1.json", "2.json", "10.json"])";

struct Bench {
    FreshProfile profile;
    FolderOfEncounters files;
    QString path = files.folder() + "/campaign.json";
    CampaignPage page{path, files};

    explicit Bench(const QByteArray& project = {}, const QString& folder = {})
        : files(folder.isEmpty() ? makeDuels(profile, project) : folder)
    {
        applyTheme(Theme::Dark, page);
        page.resize(1100, 640);
        page.show();
        activate();
    }

    void activate()
    {
        page.activateWindow();
        if (!QTest::qWaitFor([this] { return QGuiApplication::focusWindow() == page.windowHandle(); }))
            qFatal("The page never became active");
    }

    template <typename Widget = QWidget>
    Widget& find(const QString& name) const
    {
        auto* widget = page.findChild<Widget*>(name);
        if (widget == nullptr)
            qFatal("The page has nothing named \"%s\"", qPrintable(name));
        return *widget;
    }

    const Campaign& campaign() { return page.document().campaign(); }
    std::vector<std::string> order() { return collected(campaign().stages, &CampaignStage::file); }
    QTreeWidget& rows() const { return find<QTreeWidget>("stageRows"); }
    void click(const QString& name) const
    {
        QTest::mouseClick(&find(name), Qt::LeftButton, {}, {8, find(name).height() / 2});
    }
    void choose(const QString& button, const QString& entry)
    {
        clickEntry(*find<QToolButton>(button).menu(), entry);
        // With no display, nothing gives the focus back when a menu closes.
        QCoreApplication::processEvents();
        activate();
    }

    void typeOver(const QString& name, const QString& text) const
    {
        click(name);
        QTest::keyClick(&find(name), Qt::Key_A, Qt::ControlModifier);
        QTest::keyClicks(&find(name), text);
    }

    void awaitEveryPlayer() const
    {
        if (!QTest::qWaitFor([this] { return !page.odds().isBusy(); }, 200'000))
            qFatal("The count never ended");
    }

    // The picked player's, once all its runs are in; -1 if the campaign cannot be played.
    double finishRate() const
    {
        const CampaignOdds& odds = page.odds();
        const auto isIn = [&] {
            return !odds.isBusy() || (!odds.isStale(odds.pick()) && odds.curveOf(odds.pick())->runs == 1000);
        };
        if (!QTest::qWaitFor(isIn, 200'000))
            qFatal("The count never ended");
        const Curve* curve = odds.curveOf(odds.pick());
        return curve != nullptr ? curve->finishRate().rate : -1;
    }

    QString notes() const
    {
        QString text;
        for (const Note& note : find<NoteList>("campaignNotes").notes())
            text += note.title + ": " + note.detail + '\n';
        return text;
    }
};

using Files = std::vector<std::string>;

} // namespace

class CampaignPageTest : public QObject {
    Q_OBJECT

private slots:
    void campaignIsBuiltWithMouseAndKeys();
    void figuresAreTheCommandsAndSpikesAreNamed();
    void unsavedEditToAnEncounterIsCountedOnceThePageShows();
    void doubleClickOpensAStage();
    void missingStageIsAProblemUntilItIsThere();
    void outsideChangeIsReloadedUnlessThereAreEdits();
    void saveAsksBeforeLosingCommentsOrABrokenFile();
    void unsavedWorkOutlivesACrash();
    void sampleFitsLargeAndSmallPagesInBothThemes();
};

void CampaignPageTest::campaignIsBuiltWithMouseAndKeys()
{
    Bench bench;
    QVERIFY(!bench.page.document().isModified());
    bench.click("addAllStages");
    QCOMPARE(bench.order(), (Files{"1.json", "2.json", "10.json"}));
    bench.choose("addStage", "Gate, again");
    QTest::keyClick(&bench.rows(), Qt::Key_Up, Qt::AltModifier);
    QCOMPARE(bench.order(), (Files{"1.json", "2.json", "1.json", "10.json"}));
    clickRow(bench.rows(), 0);
    QTest::keyClick(&bench.rows(), Qt::Key_Delete);
    QCOMPARE(bench.order(), (Files{"2.json", "1.json", "10.json"}));
    const double plain = bench.finishRate();

    clickRow(bench.rows(), 1);
    bench.typeOver("restHeals", "100");
    bench.click("restRaises");
    const double rested = bench.finishRate();
    QVERIFY(rested > plain + 0.05);
    clickRow(bench.rows(), 2);
    bench.typeOver("stageLevel", "12");
    QVERIFY(bench.finishRate() > 0.95);
    bench.page.document().history().undo();
    QCOMPARE(bench.find<QLineEdit>("stageLevel").text(), "");
    QCOMPARE(bench.finishRate(), rested);

    bench.click("takeParty");
    bench.choose("addMember", "knight");
    bench.choose("addMember", "orc");
    auto& members = bench.find<QListWidget>("partyMembers");
    members.setFocus();
    clickRow(members, 2);
    QTest::keyClick(&members, Qt::Key_Delete);
    clickRow(members, 1);
    QTest::keyClick(&members, Qt::Key_F2);
    QTest::keyClicks(QApplication::focusWidget(), "Bo");
    QTest::keyClick(QApplication::focusWidget(), Qt::Key_Return);
    QTRY_VERIFY(bench.campaign().party
                == (std::vector<PartyMember>{{"ada", "knight", "Ada"}, {"knight", "knight", "Bo"}}));
    bench.click("carryResources");
    QVERIFY(!bench.find("restRestores").isEnabled());
    bench.typeOver("campaignName", "The Road");
    QCOMPARE(bench.page.document().title(), "The Road");

    QVERIFY(bench.page.save() && !bench.page.document().isModified());
    Diagnostics found;
    const Campaign saved = readCampaign(contentsOf(bench.path).toStdString(), found).value();
    QVERIFY(saved == bench.campaign());
    QVERIFY(saved.carry == (Carry{true, false, true}) && saved.stages[1].rest == (Rest{100, false, true}));
}

void CampaignPageTest::figuresAreTheCommandsAndSpikesAreNamed()
{
    Bench bench(projectOf(threeInOrder));
    bench.awaitEveryPlayer();
    for (const auto& [tile, player] :
         {std::pair("finishOfcareless", AiProfile::Careless), {"finishOfclassic", AiProfile::Classic}}) {
        bench.click(tile);
        const Curve whole = measureCampaign(*bench.page.odds().itinerary(), {.player = player}).value();
        QCOMPARE(bench.finishRate(), whole.finishRate().rate);
        QCOMPARE(bench.find<QLabel>("finishFigure").text(),
                 QString::fromStdString(percentText(whole.finishRate().rate, 0)));
    }
    QVERIFY2(bench.notes().startsWith("Spike at Keep: "), qPrintable(bench.notes()));
    QVERIFY(bench.page.odds().curveOf(AiProfile::Practised) && !bench.page.odds().curveOf(AiProfile::Expert));
    bench.click("finishOfexpert");
    QVERIFY(bench.finishRate() > 0);
}

void CampaignPageTest::unsavedEditToAnEncounterIsCountedOnceThePageShows()
{
    Bench bench(projectOf(threeInOrder));
    const double before = bench.finishRate();
    bench.page.hide();
    // The files are listed as 1, 10, 2.
    bench.files.edit(1, "units.orc.weapon.power=1");
    QTest::qWait(300);
    QVERIFY(bench.page.odds().isStale(AiProfile::Classic) && !bench.page.odds().isBusy());
    bench.page.show();
    QVERIFY(bench.finishRate() > before + 0.2);
}

void CampaignPageTest::doubleClickOpensAStage()
{
    Bench bench(projectOf(threeInOrder));
    const QSignalSpy opened(&bench.page, &CampaignPage::openRequested);
    clickRow(bench.rows(), 1);
    QTest::mouseDClick(bench.rows().viewport(), Qt::LeftButton, {},
                       bench.rows().visualItemRect(bench.rows().currentItem()).center());
    auto& chart = bench.find<CurveChart>("campaignChart");
    QTest::mouseClick(&chart, Qt::LeftButton, {}, chart.columnOf(2).center().toPoint());
    QCOMPARE(bench.find<QLabel>("stageTitle").text(), "3. Keep");
    QTest::mouseDClick(&chart, Qt::LeftButton, {}, chart.columnOf(2).center().toPoint());
    QCOMPARE(opened.size(), 2);
    QCOMPARE(opened[0][0].toString(), bench.files.folder() + "/2.json");
    QCOMPARE(opened[1][0].toString(), bench.files.folder() + "/10.json");
}

void CampaignPageTest::missingStageIsAProblemUntilItIsThere()
{
    Bench bench(projectOf(R"("encounters": ["1.json", "later.json"])"));
    QCOMPARE(bench.finishRate(), -1.0);
    QVERIFY2(bench.notes().startsWith("2. later: \"later.json\""), qPrintable(bench.notes()));
    QCOMPARE(bench.find<QLabel>("finishFigure").text(), "–");
    QVERIFY(QFile::copy(bench.files.folder() + "/2.json", bench.files.folder() + "/later.json"));
    QTRY_VERIFY(bench.finishRate() > 0.9);
}

void CampaignPageTest::outsideChangeIsReloadedUnlessThereAreEdits()
{
    Bench bench(projectOf(threeInOrder));
    const QSignalSpy noticed(&bench.page, &CampaignPage::noticed);
    put(bench.path, projectOf(R"("encounters": ["2.json"])"));
    QTRY_COMPARE(bench.rows().topLevelItemCount(), 1);
    QVERIFY(!bench.page.document().isModified());

    bench.typeOver("campaignName", "Mine");
    const QByteArray theirs = projectOf(R"("name": "Theirs")");
    put(bench.path, theirs);
    QTRY_COMPARE(noticed.size(), 2);
    QCOMPARE(bench.page.document().title(), "Mine");
    const Dialogs dialogs({Dialogs::button("Cancel"), Dialogs::button("Reload"), Dialogs::button("Overwrite")});
    QVERIFY(!bench.page.save());
    QVERIFY(!bench.page.save());
    QCOMPARE(bench.page.document().title(), "Theirs");
    QCOMPARE(contentsOf(bench.path), theirs);
    bench.page.document().history().undo();
    QVERIFY(bench.page.save() && dialogs.allAnswered());
    QVERIFY(contentsOf(bench.path).contains("Mine"));
}

void CampaignPageTest::saveAsksBeforeLosingCommentsOrABrokenFile()
{
    for (const auto& [text, answer] : {std::pair(projectOf("/* mine */ \"name\": \"x\""), "Drop the Comments"),
                                       {projectOf("\"name\": "), "Overwrite"}}) {
        Bench bench(text);
        QCOMPARE(bench.notes().contains("not valid JSON"), !text.contains("mine"));
        bench.typeOver("campaignName", "New");
        const Dialogs dialogs({Dialogs::button("Cancel"), Dialogs::button(answer)});
        QVERIFY(!bench.page.save());
        QCOMPARE(contentsOf(bench.path), text);
        QVERIFY(bench.page.save() && dialogs.allAnswered());
        QVERIFY(contentsOf(bench.path).contains("New") && bench.page.document().problems().empty());
    }
}

void CampaignPageTest::unsavedWorkOutlivesACrash()
{
    const FreshProfile profile;
    const QString path = makeDuels(profile, projectOf(threeInOrder)) + "/campaign.json";
    {
        CampaignDocument lost(path);
        lost.edit("Rename", [](Campaign& campaign) { campaign.name = "Lost"; });
        QTRY_VERIFY(
            QDirIterator(profile.path("data"), {"*.campaign"}, QDir::Files, QDirIterator::Subdirectories).hasNext());
        QVERIFY(CampaignDocument::leftovers().empty());
    }
    const CampaignDocument::Leftover leftover = CampaignDocument::leftovers().at(0);
    QVERIFY(leftover.path == path && leftover.title == "Lost");
    put(path, projectOf(R"("name": "Newer")"));
    {
        CampaignDocument document(path);
        document.recover(leftover);
        QVERIFY(document.isModified() && document.title() == "Lost" && !QFile::exists(leftover.file));
        const std::optional<CampaignDocument::Obstacle> obstacle = document.save();
        QVERIFY(obstacle && obstacle->kind == CampaignDocument::Obstacle::Kind::Newer);
        QVERIFY(!document.save(obstacle));
    }
    QVERIFY(CampaignDocument::leftovers().empty());
}

// With SANDTABLE_PICTURES set to a folder, it leaves a picture of each there.
void CampaignPageTest::sampleFitsLargeAndSmallPagesInBothThemes()
{
    Bench bench({}, QString::fromStdString(sourcePath("resources/campaigns/the-ash-road")));
    const QString pictures = qEnvironmentVariable("SANDTABLE_PICTURES");
    if (!pictures.isEmpty())
        bench.awaitEveryPlayer();
    QTRY_VERIFY_WITH_TIMEOUT(bench.page.odds().curveOf(AiProfile::Tactician), 60'000);
    for (const Theme theme : {Theme::Dark, Theme::Light})
        for (const QSize size : {QSize(1100, 640), QSize(720, 430)}) {
            applyTheme(theme, bench.page);
            bench.page.resize(size);
            QTest::qWait(50);
            if (!pictures.isEmpty())
                bench.page.grab().save(QString("%1/campaign-%2-%3.png")
                                           .arg(pictures)
                                           .arg(size.width())
                                           .arg(theme == Theme::Dark ? "dark" : "light"));
            QCOMPARE(bench.page.size(), size);
            QVERIFY(bench.find("campaignChart").height() > size.height() / 2);
            const auto* scroller = bench.page.findChild<QScrollArea*>();
            QVERIFY(scroller->widget()->width() <= scroller->viewport()->width());
        }
}

} // namespace campaign_page_test

SANDTABLE_SUITE(campaign_page_test, CampaignPageTest)
#include "campaign_page_test.moc"
