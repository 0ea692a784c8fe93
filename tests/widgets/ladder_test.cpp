#include "core/base/percent.h"
#include "core/lab/studies/comparison.h"
#include "core/scenario/role_table.h"
#include "tests/support/suites.h"
#include "tests/widgets/support/desk.h"
#include "tests/widgets/support/encounters.h"
#include "widgets/common/controls.h"
#include "widgets/lab/ladder_card.h"
#include "widgets/lab/odds_range.h"

#include <QComboBox>
#include <QMenuBar>
#include <QSpinBox>
#include <QTableWidget>

namespace ladder_test {

using namespace sandtable;
using namespace sandtable::test;

namespace {

constexpr int patienceMs = 120'000;

QByteArray withBoss()
{
    return skirmish().replace(R"("ai": "classic", "at": [3, 0])", R"("ai": "expert", "at": [3, 0])");
}

// Ada cannot walk, and has one turn. Only from the far end of her start zone can she strike Bat.
QByteArray headStart()
{
    return R"({"format": "sandtable-encounter", "version": 2, "rules": {"baseHitChance": 70, "turnLimit": 2},
    "map": {"rows": ["...."]}, "zones": {"camp": {"startFor": "party", "tiles": [[0, 0], [1, 0], [2, 0]]}},
    "units": [{"id": "ada", "name": "Ada", "side": "party", "ai": "tactician", "at": [0, 0],
               "stats": {"movement": 0}, "weapon": {"power": 10}},
              {"id": "bat", "name": "Bat", "side": "foes", "ai": "idle", "at": [3, 0]}]})";
}

void awaitOdds(const Desk& desk)
{
    if (!QTest::qWaitFor([&] { return !desk.workspace.odds.isRunning() && desk.workspace.odds.hasRange(); },
                         patienceMs))
        qFatal("The odds were never counted");
}

Tally batchOf(const Desk& desk, AiProfile player, std::uint64_t runs)
{
    const ScenarioPtr ready = Coach().ready(*desk.workspace.document.scenario(), player).value();
    return runBatch(*ready, {.runs = runs});
}

QString winsIn(const Tally& tally, int decimals)
{
    return toQt(percentText(tally.winRate(SideId{}).rate, decimals));
}

void clickButton(const Desk& desk, const QString& name)
{
    QCoreApplication::processEvents();
    auto& button = desk.find<QAbstractButton>(name);
    if (!button.isVisible() || !button.isEnabled())
        qFatal("\"%s\" cannot be clicked", qPrintable(name));
    QTest::mouseClick(&button, Qt::LeftButton);
}

std::optional<AiProfile> shownPlayer(const Desk& desk)
{
    return desk.workspace.playback.timeline()->scenario().player();
}

} // namespace

class LadderTest : public QObject {
    Q_OBJECT

private slots:
    void cornerGivesTheRangeAndEachPlayersPrice();
    void pickGovernsTheFigureAndTheBattle();
    void quickerPlayerStandsInDuringPractice();
    void practisedChangeIsThatOfAComparison();
    void checkOfAChangeGivesWayToTheNextEditOrPick();
    void changeOfThePartysAiIsNotEvenedAway();
    void pickTakesOverTheAisPartInHandPlay();
    void studyIsThePicksAndItsLinksLeadToItsBattles();
    void expertIsCountedOnlyOnRequest();
    void bossKeepsToItsPlanUntilItsBattlesAreAskedFor();
    void consoleWaitsForAnExpertInTheBackground();
    void expertsPaneGivesItsOptionsAndWhatItDoes();
    void planIsReadWatchedKeptAndForgotten();
    void aiStillDeploysWhenAPersonTakesTheOtherSide();
    void stallIsExplained();
    void cornerFitsASmallWindow();
};

void LadderTest::cornerGivesTheRangeAndEachPlayersPrice()
{
    Desk desk;
    desk.open(skirmish());
    awaitOdds(desk);
    const Tally careless = batchOf(desk, AiProfile::Careless, Odds::firstRuns);
    const Tally practised = batchOf(desk, AiProfile::Practised, Odds::firstRuns);
    QCOMPARE(desk.find<OddsRange>().text(),
             QString("careless %1 to practised %2").arg(winsIn(careless, 0), winsIn(practised, 0)));
    QVERIFY(desk.find<QWidget>("oddsBadge").accessibleName().startsWith("Party as tactician wins"));
    clickButton(desk, "oddsRange");
    QCOMPARE(desk.text("carelessWins"), winsIn(careless, 1));
    QCOMPARE(desk.text("practisedFallen"), QString::number(practised.meanFallen().value(), 'f', 1));
    QCOMPARE(desk.text("practisedHealth"), toQt(percentText(practised.meanHealthLeft().value(), 0)));
    QCOMPARE(desk.text("expertSpread"), "on request");
}

void LadderTest::pickGovernsTheFigureAndTheBattle()
{
    Desk desk;
    desk.open(skirmish());
    desk.press("cornerPlayer");
    clickButton(desk, "carelessPick");
    QTest::keyClick(&desk.find<LadderCard>(), Qt::Key_Escape);
    awaitOdds(desk);
    desk.settle();
    const Tally careless = batchOf(desk, AiProfile::Careless, Odds::fullRuns);
    QCOMPARE(desk.text("winRate"), winsIn(careless, 1));
    QVERIFY(shownPlayer(desk) == AiProfile::Careless && desk.find<QAction>("playedByCareless").isChecked());
    QVERIFY(!desk.workspace.document.isModified());

    desk.press("oddsFromHere");
    QTRY_VERIFY_WITH_TIMEOUT(!desk.workspace.oddsFromHere.isRunning(), patienceMs);
    QVERIFY(desk.workspace.oddsFromHere.figures()->tally.wins == careless.wins);

    desk.choose("playedByFile");
    desk.settle();
    QVERIFY(shownPlayer(desk) == AiProfile::Tactician);
}

void LadderTest::quickerPlayerStandsInDuringPractice()
{
    QStringList captions;
    Desk desk;
    desk.open(skirmish());
    desk.choose("playedByPractised");
    awaitOdds(desk);
    connect(&desk.workspace.odds, &OddsLadder::changed, &desk.window, [&] {
        if (!desk.workspace.odds.isStale() && desk.spec("ada").stats.health == 30)
            captions << desk.text("oddsCaption");
    });
    desk.fillIn("unitForm", "stats.health", "30");
    awaitOdds(desk);
    desk.settle();
    captions.removeDuplicates();
    QCOMPARE(captions, (QStringList{"(practising) – tactician wins", "wins"}));
    QCOMPARE(desk.text("winRate"), winsIn(batchOf(desk, AiProfile::Practised, Odds::fullRuns), 1));
    QVERIFY(shownPlayer(desk) == AiProfile::Practised && desk.world().scenario().hasPractised());
    QCOMPARE(desk.text("battleBanner"), "");
}

void LadderTest::practisedChangeIsThatOfAComparison()
{
    Desk desk;
    desk.open(skirmish());
    desk.choose("playedByPractised");
    awaitOdds(desk);
    const ScenarioPtr before = desk.workspace.document.scenario();
    auto& label = desk.find<QLabel>("oddsChange");
    bool wasColouredUnchecked = false;
    bool wasUnchecked = false;
    const QObject listener;
    connect(&desk.workspace.odds, &OddsLadder::changed, &listener, [&] {
        const bool isUnchecked = label.text().endsWith("checking…");
        wasUnchecked = wasUnchecked || isUnchecked;
        wasColouredUnchecked = wasColouredUnchecked || (isUnchecked && label.property("wrong").toBool());
    });
    desk.fillIn("unitForm", "stats.health", "3");
    QTRY_VERIFY_WITH_TIMEOUT(label.text().endsWith("on equal practice"), patienceMs);
    QVERIFY(wasUnchecked && !wasColouredUnchecked && label.property("wrong").toBool());

    const Comparison comparison = compare(*before, *desk.workspace.document.scenario(),
                                          {.runs = LastEdit::checkedRuns, .player = AiProfile::Practised})
                                      .value();
    QCOMPARE(desk.workspace.odds.changeByEdit().value().amount(), comparison.difference.rate);
    QVERIFY(label.toolTip().contains(toQt(percentText(comparison.second.rate))));
    QCOMPARE(desk.text("winRate"), winsIn(batchOf(desk, AiProfile::Practised, Odds::fullRuns), 1));
}

void LadderTest::checkOfAChangeGivesWayToTheNextEditOrPick()
{
    Desk desk;
    desk.open(headStart());
    desk.choose("playedByPractised");
    awaitOdds(desk);
    desk.showTab("formTabs", "Rules");
    const auto setHitChance = [&](const QString& chance) {
        desk.fillIn("rulesForm", "rules.baseHitChance", chance);
        awaitOdds(desk);
    };
    setHitChance("90");
    desk.press("undo");
    awaitOdds(desk);
    QTRY_VERIFY_WITH_TIMEOUT(desk.text("oddsChange").endsWith("on equal practice"), patienceMs);
    QVERIFY(std::abs(desk.workspace.odds.changeByEdit().value().amount() + 0.2) < 0.04);

    desk.choose("playedByTactician");
    QVERIFY(!desk.workspace.odds.changeByEdit());
    awaitOdds(desk);
    setHitChance("60");
    QVERIFY(desk.workspace.odds.changeByEdit().value().basis == LastEdit::Change::Basis::Counts);
}

void LadderTest::changeOfThePartysAiIsNotEvenedAway()
{
    Desk desk;
    desk.open(headStart().replace(R"("ai": "tactician")", R"("ai": "classic")"));
    awaitOdds(desk);
    auto& ai = static_cast<QComboBox&>(desk.row("unitForm", "ai").input());
    emit ai.activated(ai.findText("practised"));
    awaitOdds(desk);
    const LastEdit::Change change = desk.workspace.odds.changeByEdit().value();
    QVERIFY(change.basis == LastEdit::Change::Basis::Counts && change.amount() > 0.6);
}

void LadderTest::pickTakesOverTheAisPartInHandPlay()
{
    Desk desk;
    desk.open(skirmish());
    desk.workspace.playback.setSpeed(16);
    desk.workspace.branches.takeOver({desk.world().sideOf(desk.unit("brute"))});
    desk.awaitMyTurn();
    const std::size_t branch = desk.workspace.branches.currentIndex();
    desk.choose("playedByCareless");
    desk.press("endTurn");
    desk.awaitMyTurn();
    QVERIFY(shownPlayer(desk) == AiProfile::Careless);
    QCOMPARE(desk.workspace.branches.currentIndex(), branch);
}

void LadderTest::studyIsThePicksAndItsLinksLeadToItsBattles()
{
    Desk desk;
    desk.open(skirmish());
    desk.choose("playedByCareless");
    desk.choose("studyBatch");
    const Lab& lab = desk.workspace.lab;
    QTRY_VERIFY_WITH_TIMEOUT(lab.result(StudyKind::Batch) != nullptr, patienceMs);
    QVERIFY(lab.result(StudyKind::Batch)->tally.value().wins == batchOf(desk, AiProfile::Careless, 5000).wins);
    QCOMPARE(desk.text("studyPlayer"), "Party: careless");

    desk.choose("playedByClassic");
    QVERIFY(desk.text("studyNotice").contains("another player"));
    QCOMPARE(desk.text("studyPlayer"), "Party: careless");
    for (QTableWidget* table : desk.find<QWidget>("findings").findChildren<QTableWidget*>())
        if (table->accessibleName() == "Units")
            clickRow(*table, 0, 0);
    QTRY_VERIFY(lab.listing().has_value());
    clickRow(desk.find<QListView>("runList"), 0);
    QTRY_VERIFY(desk.workspace.branches.current().isVariant);
    QVERIFY(shownPlayer(desk) == AiProfile::Careless);
    QCOMPARE(desk.workspace.playback.timeline()->head().state().turnsBegun,
             lab.listing().value().runs.front().result.turns);
    QVERIFY(desk.text("battleBanner").endsWith("played by careless."));
}

void LadderTest::expertIsCountedOnlyOnRequest()
{
    Desk desk;
    desk.open(skirmish());
    const Odds& expert = desk.workspace.odds.rung(AiProfile::Expert);
    desk.choose("playedByExpert");
    QVERIFY(desk.workspace.odds.isRequested(expert));
    QCOMPARE(desk.find<QSpinBox>("studyRuns").value(), 100);
    desk.press("cornerCount");
    QVERIFY(!desk.workspace.odds.isRequested(expert));

    desk.fillIn("unitForm", "stats.health", "30");
    awaitOdds(desk);
    QVERIFY(expert.freshFigures() == nullptr && !expert.isRunning());
    QCOMPARE(desk.text("oddsCaption"), "(not counted) – practised wins");
    desk.press("cornerCount");
    QTRY_VERIFY_WITH_TIMEOUT(!expert.lacks(Odds::slowRuns), patienceMs);
    QCOMPARE(expert.figures()->tally.runs, Odds::slowRuns);
    QCOMPARE(desk.text("oddsCaption"), "wins");
    QCOMPARE(desk.text("winRate"), winsIn(expert.figures()->tally, 1));
}

void LadderTest::bossKeepsToItsPlanUntilItsBattlesAreAskedFor()
{
    Desk desk;
    desk.load(desk.write("boss.json", withBoss()));
    QVERIFY(desk.workspace.playback.battle() != nullptr);
    awaitOdds(desk);
    QCOMPARE(desk.text("oddsCaption"), "wins, if no expert thinks ahead,");
    QVERIFY(!desk.workspace.odds.figures()->scenario->has(AiProfile::Expert));
    desk.press("cornerCount");
    QTRY_COMPARE_WITH_TIMEOUT(desk.text("oddsCaption"), "wins", patienceMs);
    QVERIFY(desk.workspace.odds.figures()->scenario->has(AiProfile::Expert));
}

void LadderTest::consoleWaitsForAnExpertInTheBackground()
{
    Desk desk;
    desk.open(withBoss());
    desk.key(Qt::Key_K, Qt::ControlModifier);
    desk.type("set-health brute 2");
    desk.key(Qt::Key_Return);
    QCOMPARE(desk.world().healthLeft(desk.unit("brute")), 15);
    QTRY_COMPARE(desk.world().healthLeft(desk.unit("brute")), 2);
    QCOMPARE(desk.workspace.branches.all().size(), 2U);
}

void LadderTest::expertsPaneGivesItsOptionsAndWhatItDoes()
{
    Desk desk;
    desk.open(skirmish().replace("tactician", "expert"));
    const Playback& playback = desk.workspace.playback;
    int weighed = 0;
    for (; !playback.isAtEnd(); desk.press("stepForward")) {
        if (!playback.reasons()->isExperts) {
            QVERIFY(!desk.notes("decisionList").contains("The expert's options"));
            continue;
        }
        const std::vector<Option>& options = desk.workspace.deliberation.options();
        QTRY_VERIFY_WITH_TIMEOUT(!options.empty(), patienceMs);
        const Option& chosen = options.front();
        QVERIFY(chosen.decision.moveTo == playback.reasons()->decision.moveTo);
        QVERIFY(chosen.decision.target == playback.reasons()->decision.target);
        if (chosen.playouts == 0)
            continue;
        ++weighed;
        const QString row = desk.notes("decisionList").section('\n', 1, 1);
        QVERIFY2(row.contains("chosen") && row.endsWith(QString("won %1 of %2").arg(chosen.wins).arg(chosen.playouts)),
                 qPrintable(row));
    }
    QVERIFY(weighed > 0);
}

void LadderTest::planIsReadWatchedKeptAndForgotten()
{
    Desk desk;
    desk.open(headStart());
    awaitOdds(desk);
    const QImage unmarked = pictureOf(desk.board(), {2, 0});
    desk.showTab("bottomTabs", "Plan");
    QVERIFY(pictureOf(desk.board(), {2, 0}) != unmarked);
    desk.showTab("bottomTabs", "Log");
    QVERIFY(pictureOf(desk.board(), {2, 0}) == unmarked);
    desk.press("cornerPlan");
    const ScenarioPtr practised = Coach().ready(*desk.workspace.document.scenario(), AiProfile::Practised).value();
    const QString deployment = toQt(accountOfPlan(*practised, practised->party()).lines.front());
    QTRY_VERIFY_WITH_TIMEOUT(desk.notes("planLines").startsWith("What it rests on"), patienceMs);
    const QStringList rows = desk.notes("planLines").split('\n');
    QVERIFY(rows.at(1).startsWith(deployment + " | 0% without") && rows.at(3).startsWith(deployment));
    QVERIFY(desk.notes("planFigures").contains(winsIn(runBatch(*practised, {.runs = Odds::firstRuns}), 1)));

    clickButton(desk, "watchPlan");
    QTRY_VERIFY(shownPlayer(desk) == AiProfile::Practised);
    QVERIFY(desk.workspace.playback.timeline()->head().state().outcome.value().winner == practised->party());
    desk.press("stepForward");
    desk.press("toStart");
    QCOMPARE(desk.text("decisionHeadline"), "Next: Ada deploys at 2,0");

    Encounter kept = desk.encounter();
    keepPlan(kept, *practised);
    QVERIFY(kept != desk.encounter());
    QVERIFY(!desk.row("unitForm", "plan").isVisible());
    clickButton(desk, "keepPlan");
    QVERIFY(desk.encounter() == kept);
    QCOMPARE(desk.workspace.document.history().count(), 1);
    QTRY_VERIFY(desk.row("unitForm", "plan").isVisible());
    clickButton(desk, "forgetPlan");
    QVERIFY(desk.encounter() == practised->source());
}

void LadderTest::aiStillDeploysWhenAPersonTakesTheOtherSide()
{
    Desk desk;
    desk.open(headStart().replace("tactician", "practised"));
    desk.workspace.playback.setSpeed(16);
    desk.workspace.branches.takeOver({desk.world().sideOf(desk.unit("bat"))});
    desk.awaitMyTurn();
    QVERIFY(desk.world().tileOf(desk.unit("ada")) == (Tile{2, 0}));
}

void LadderTest::stallIsExplained()
{
    Desk desk;
    desk.open(skirmish().replace(R"("baseHitChance": 70)", R"("baseHitChance": 70, "turnLimit": 3)"));
    desk.press("toEnd");
    QTRY_VERIFY(desk.find<QLabel>("summaryStall").isVisible());
    QVERIFY2(desk.text("summaryStall").contains("limit"), qPrintable(desk.text("summaryStall")));
    QTRY_VERIFY_WITH_TIMEOUT(!desk.workspace.odds.isStale(), patienceMs);
    desk.press("cornerPlayer");
    QVERIFY(desk.text("ladderStall").startsWith("With tactician: "));
}

void LadderTest::cornerFitsASmallWindow()
{
    Desk desk;
    desk.window.resize(1280, 720);
    desk.open(skirmish());
    awaitOdds(desk);
    QCoreApplication::processEvents();
    const auto& badge = desk.find<QWidget>("oddsBadge");
    QMenuBar* bar = desk.window.menuBar();
    QVERIFY(desk.find<OddsRange>().isVisible() && desk.find<QLabel>("oddsInterval").isVisible());
    QVERIFY(bar->actionGeometry(bar->actions().back()).right() < badge.x());
    QVERIFY(badge.layout()->sizeHint().width() <= badge.width());
}

} // namespace ladder_test

SANDTABLE_SUITE(ladder_test, LadderTest)
#include "ladder_test.moc"
