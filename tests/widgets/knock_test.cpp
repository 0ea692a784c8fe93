#include "tests/support/suites.h"
#include "tests/widgets/support/desk.h"
#include "widgets/battle/cards/card_bar.h"
#include "widgets/battle/cards/knock_prompt.h"
#include "widgets/battle/panels/log_view.h"
#include "widgets/battle/panels/summary_card.h"
#include "widgets/battle/panels/turn_order_strip.h"
#include "widgets/common/note_list.h"

#include <QCheckBox>
#include <QHelpEvent>
#include <QLineEdit>
#include <QMenu>
#include <QPushButton>
#include <QTabWidget>
#include <QToolTip>

#include <complex>
#include <numbers>

namespace knock_test {

using namespace sandtable;
using namespace sandtable::test;

namespace {

/// Ada acts first, with this many of Bo, Cy and Di face down. Orc is hurt, and the foes have a card of their own.
QByteArray table(int cards)
{
    QByteArray units;
    for (int index = 0; index < 3; ++index)
        units +=
            QString(R"({"id": "%1", "side": "party", "at": [%2, 1], "faceDown": %3},)")
                .arg(QStringList{"Bo", "Cy", "Di"}[index], QString::number(index), index < cards ? "true" : "false")
                .toUtf8();
    return R"({"format": "sandtable-encounter", "version": 1, "rules": {"knockEarly": {"enabled": true, "bonus": 5}},
        "map": {"rows": ["............", "............", "............"]},
        "units": [{"id": "Ada", "side": "party", "at": [0, 0], "actionTimer": 100, "boldness": 0},)"
        + units + R"(
        {"id": "Orc", "side": "foes", "at": [11, 0], "wounds": 5, "weapon": {"power": 3}},
        {"id": "Zagreb", "side": "foes", "at": [11, 2], "sprite": "dragon", "faceDown": true, "weapon": {"power": 3}}]})";
}

// Rising zero crossings, in ms.
std::vector<double> crossingsOf(const std::vector<std::int16_t>& samples)
{
    std::vector<double> times{0};
    for (std::size_t at = 2; at < samples.size(); ++at)
        if (samples[at - 1] < 0 && samples[at] >= 0)
            times.push_back(static_cast<double>(at) * 1000 / sampleRate);
    return times;
}

} // namespace

// The drama's clock is paused and set by hand, so nothing here depends on how fast the machine is.
class KnockTest : public QObject {
    Q_OBJECT

private slots:
    void init();
    void cleanup() { m_desk.reset(); }

    void knockWithOneCardFlipsItAndThenShowsTheBanner();
    void knockWithTwoCardsFlipsThemOneAfterTheOther();
    void cancelEscapeAndAClickOutsideChangeNothing();
    void otherSidesGetTheAnnouncementAndTheAlert();
    void buttonIsDisabledWithItsReason();
    void finalTurnBadgeCountsDownToTheScoreCard();
    void confirmationCanBeTurnedOff();
    void knockTakesEffectWithEffectsOffOrInterrupted();
    void clickOnOwnCardFlipsIt();
    void viewAsASideHidesOtherSidesCardsEverywhere();
    void faceDownSwitchAndRuleAreInTheForms();
    void thudFallsInPitchAndLastsAFifthOfASecond();

private:
    BattleView& board() const { return m_desk->board(); }
    KnockDrama& drama() const { return board().drama(); }
    const State& state() const { return m_desk->world().state(); }
    QPushButton& button(const char* name = "knockButton") const { return m_desk->find<QPushButton>(name); }
    qreal turnedDown(const std::string& id) const
    {
        return board().unitItem(indexOf(m_desk->unit(id))).look().turnedDown;
    }
    bool isAsking() const
    {
        return m_desk->window.findChild<KnockPrompt*>() != nullptr && m_desk->find<KnockPrompt>().isVisible();
    }

    void play(int cards) const
    {
        m_desk->open(table(cards));
        m_desk->key(Qt::Key_P, Qt::ControlModifier);
        m_desk->awaitMyTurn();
    }

    void knock() const
    {
        QTest::mouseClick(&button(), Qt::LeftButton);
        QTest::mouseClick(&button("confirmKnock"), Qt::LeftButton);
        drama().clock().pause();
    }

    void viewAs(const QString& entry) const { clickEntry(m_desk->find<QMenu>("viewAsMenu"), entry); }
    QString everythingShown() const;

    std::unique_ptr<Desk> m_desk;
    std::vector<Sound> m_heard;
};

void KnockTest::init()
{
    m_desk = std::make_unique<Desk>();
    m_heard.clear();
    m_desk->workspace.preferences.set(Setting::Sounds, true);
    connect(&board().feedback().speaker(), &Speaker::played, this, [this](Sound sound) { m_heard.push_back(sound); });
}

void KnockTest::knockWithOneCardFlipsItAndThenShowsTheBanner()
{
    play(1);
    QVERIFY(button().isEnabled() && m_desk->find<CardBar>().isPulsing());
    QCOMPARE(m_desk->text("scores"), "party 0 · foes 25");
    QTest::mouseClick(&button(), Qt::LeftButton);
    QVERIFY(isAsking() && !state().finale);
    QVERIFY(m_desk->text("knockText").startsWith("You will reveal 1 hidden card,"));
    QVERIFY(m_desk->text("knockText").contains("final turn"));
    QCOMPARE(m_desk->text("knockCard"), "Bo");
    QTest::mouseClick(&button("confirmKnock"), Qt::LeftButton);
    drama().clock().pause();

    QVERIFY(!isAsking() && state().finale);
    QVERIFY(m_heard == (std::vector{Sound::Click, Sound::Knock, Sound::Flip}));
    QCOMPARE(turnedDown("Bo"), 1.0);
    drama().clock().setCurrentTime(449);
    QVERIFY(turnedDown("Bo") == 0 && !drama().banner() && drama().shakeOffset() == 0);
    QVERIFY(!m_desk->find<QLabel>("finalTurnBadge").isVisible());

    int hardestShake = 0;
    for (int ms = 450; ms <= 600; ms += 5) {
        drama().clock().setCurrentTime(ms);
        hardestShake = std::max(hardestShake, std::abs(drama().shakeOffset()));
    }
    QCOMPARE(hardestShake, 3);
    QCOMPARE(drama().banner()->text, "KNOCK!");
    QVERIFY(std::abs(drama().banner()->scale - 1.2) < 0.01);
    drama().clock().setCurrentTime(1000);
    QVERIFY(std::abs(drama().banner()->scale - 1) < 0.001 && drama().banner()->opacity == 1
            && drama().shakeOffset() == 0);
    const QImage shown = board().viewport()->grab().toImage();
    int sandy = 0;
    for (int x = 0; x < shown.width(); ++x)
        sandy += shown.pixel(x, shown.height() / 2) == qRgb(0xf4, 0xa4, 0x60) ? 1 : 0;
    QVERIFY(sandy > 50);
    QVERIFY(m_desk->find<QLabel>("finalTurnBadge").isVisible() && !drama().announcement());
    drama().clock().setCurrentTime(1400);
    QVERIFY(std::abs(drama().banner()->opacity - 0.5) < 0.01);
    drama().clock().setCurrentTime(1551);
    QVERIFY(!drama().banner());
}

void KnockTest::knockWithTwoCardsFlipsThemOneAfterTheOther()
{
    play(2);
    QTest::mouseClick(&button(), Qt::LeftButton);
    QVERIFY(m_desk->text("knockText").startsWith("You will reveal 2 hidden cards,"));
    QCOMPARE(m_desk->window.findChildren<QLabel*>("knockCard").size(), 2);
    QTest::mouseClick(&button("confirmKnock"), Qt::LeftButton);
    drama().clock().pause();
    drama().clock().setCurrentTime(140);
    QVERIFY(turnedDown("Bo") < 0.1 && turnedDown("Cy") == 1);
    QCOMPARE(std::ranges::count(m_heard, Sound::Flip), 1);
    drama().clock().setCurrentTime(301);
    QVERIFY(turnedDown("Cy") == 0 && turnedDown("Zagreb") == 1 && !drama().banner());
    QCOMPARE(std::ranges::count(m_heard, Sound::Flip), 2);
    drama().clock().setCurrentTime(1100);
    QVERIFY(drama().banner() && turnedDown("Zagreb") == 0);
}

void KnockTest::cancelEscapeAndAClickOutsideChangeNothing()
{
    play(2);
    const State before = state();
    const std::vector<std::function<void()>> ways{
        [&] { QTest::mouseClick(&button("cancelKnock"), Qt::LeftButton); }, [&] { m_desk->key(Qt::Key_Escape); },
        [&] { m_desk->key(Qt::Key_Return); },
        [&] { QTest::mouseClick(&m_desk->find<KnockPrompt>(), Qt::LeftButton, {}, {5, 5}); }};
    for (const auto& decline : ways) {
        m_desk->key(Qt::Key_K, Qt::ShiftModifier);
        QVERIFY(isAsking());
        m_desk->key(Qt::Key_T);
        decline();
        QVERIFY(!isAsking() && state() == before);
        QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
    }
    QVERIFY(m_heard == (std::vector{Sound::Click, Sound::Click}));
}

void KnockTest::otherSidesGetTheAnnouncementAndTheAlert()
{
    m_desk->open(table(1).replace("\"wounds\": 5", "\"actionTimer\": 200").replace("\"boldness\": 0", "\"wounds\": 9"));
    m_desk->key(Qt::Key_Period);
    drama().clock().pause();
    QCOMPARE(drama().announcement()->text, "Orc knocked!");
    QVERIFY(m_heard == (std::vector{Sound::Alert, Sound::Flip}));
    drama().clock().setCurrentTime(1000);
    QVERIFY(!drama().banner() && drama().announcement());
    drama().clock().setCurrentTime(1790);
    QVERIFY(drama().announcement()->opacity < 0.1);
    drama().clock().setCurrentTime(1800);
    QVERIFY(!drama().announcement());

    m_desk->key(Qt::Key_Home);
    QVERIFY(m_desk->notes("decisionList").contains("Its side scores 0 against 22. Nobody could strike back"));
    viewAs("foes");
    m_desk->workspace.playback.stepForward();
    drama().clock().setCurrentTime(1000);
    QVERIFY(drama().banner() && !drama().announcement());
}

void KnockTest::buttonIsDisabledWithItsReason()
{
    const auto isOffBecause = [&](const QString& reason) {
        return !button().isEnabled() && !m_desk->find<CardBar>().isPulsing() && button().toolTip().contains(reason);
    };
    m_desk->open(table(2));
    QVERIFY(isOffBecause("The AI is playing"));
    play(3);
    QVERIFY(isOffBecause("party has 3"));
    play(0);
    QVERIFY(isOffBecause("party has none"));
    play(2);
    click(board(), {1, 0});
    m_desk->awaitMyTurn();
    QTRY_VERIFY(isOffBecause("already moved"));
}

void KnockTest::finalTurnBadgeCountsDownToTheScoreCard()
{
    play(1);
    knock();
    m_desk->settle();
    m_desk->workspace.playback.seek(1);
    QCOMPARE(m_desk->text("finalTurnWaiting"), "Orc, Zagreb");
    QVERIFY(m_desk->find<TurnOrderStrip>().accessibleDescription().endsWith("Ada done, Bo done, Cy done, Di done"));
    m_desk->key(Qt::Key_PageDown);
    QCOMPARE(m_desk->text("finalTurnWaiting"), "Zagreb");
    m_desk->key(Qt::Key_End);
    QVERIFY(!m_desk->find<QLabel>("finalTurnBadge").isVisible());
    QCOMPARE(m_desk->find<SummaryCard>().accessibleName(), "VICTORY");
    QCOMPARE(m_desk->find<QWidget>("scoreCard").accessibleDescription(),
             "Side Lost Penalty Bonus Score\nparty (knocked) 0% – −5 -5\nfoes 25% – – 25");
}

void KnockTest::confirmationCanBeTurnedOff()
{
    play(1);
    QTest::mouseClick(&button(), Qt::LeftButton);
    m_desk->find<KnockPrompt>().findChild<QCheckBox*>()->click();
    QTest::mouseClick(&button("confirmKnock"), Qt::LeftButton);
    QVERIFY(!m_desk->workspace.preferences.isOn(Setting::ConfirmKnock));
    play(1);
    QTest::mouseClick(&button(), Qt::LeftButton);
    QVERIFY(!isAsking() && state().finale);
}

void KnockTest::knockTakesEffectWithEffectsOffOrInterrupted()
{
    const auto ending = [&] {
        m_desk->settle();
        m_desk->key(Qt::Key_End);
        return state();
    };
    play(2);
    knock();
    drama().clock().setCurrentTime(100);
    const State interrupted = ending();
    QVERIFY(interrupted.outcome && !drama().isRunning() && turnedDown("Cy") == 0);

    m_desk->workspace.preferences.set(Setting::ReduceMotion, true);
    m_desk->workspace.preferences.set(Setting::Sounds, false);
    m_heard.clear();
    play(2);
    QVERIFY(button().isEnabled() && !m_desk->find<CardBar>().isPulsing());
    knock();
    drama().clock().setCurrentTime(630);
    QVERIFY(drama().banner()->scale == 1 && drama().shakeOffset() == 0 && m_heard.empty());
    QVERIFY(ending() == interrupted);
}

void KnockTest::clickOnOwnCardFlipsIt()
{
    play(2);
    hover(board(), {11, 2});
    QCOMPARE(m_desk->text("handPrompt"), "a face-down unit cannot be attacked");
    click(board(), {1, 1});
    QVERIFY(m_desk->world().isStanding(m_desk->unit("Cy")) && state().turn->acted && !state().finale);
    QVERIFY(m_heard == std::vector{Sound::Flip});
}

QString KnockTest::everythingShown() const
{
    QStringList texts;
    auto& tabs = m_desk->find<QTabWidget>("bottomTabs");
    for (int tab = 0; tab < tabs.count(); ++tab) {
        tabs.setCurrentIndex(tab);
        for (const QWidget* widget : m_desk->window.findChildren<QWidget*>()) {
            if (!widget->isVisible())
                continue;
            texts << widget->toolTip() << widget->accessibleDescription() << widget->property("text").toString();
            const auto* view = qobject_cast<const QAbstractItemView*>(widget);
            const QAbstractItemModel* model = view != nullptr ? view->model() : nullptr;
            for (int row = 0; model != nullptr && row < model->rowCount(); ++row) {
                texts << model->headerData(row, Qt::Vertical).toString();
                for (const int role : {Qt::DisplayRole, Qt::ToolTipRole, Qt::AccessibleTextRole})
                    texts << model->index(row, 0).data(role).toString() << model->index(row, 1).data(role).toString();
            }
        }
    }
    for (const TurnOrderStrip::Card& card : m_desk->find<TurnOrderStrip>().cards())
        texts << card.name << card.tooltip;
    QHelpEvent help(QEvent::ToolTip, pointOn(board(), {11, 2}), {});
    QCoreApplication::sendEvent(board().viewport(), &help);
    return texts.join('\n') + QToolTip::text();
}

void KnockTest::viewAsASideHidesOtherSidesCardsEverywhere()
{
    m_desk->open(table(2)
                     .replace("\"boldness\": 0", "\"boldness\": 50")
                     .replace("[11, 2]", "[11, 2], \"stats\": {\"speed\": 0}"));
    click(board(), {11, 2});
    QVERIFY(everythingShown().count("Zagreb") > 8);
    const QImage forTheDesigner = pictureOf(board(), {11, 2});

    viewAs("party");
    QVERIFY(!everythingShown().contains("Zagreb"));
    click(board(), {11, 2});
    QVERIFY(!everythingShown().contains("Zagreb") && everythingShown().contains("Cy"));
    QVERIFY(!m_desk->map().isVisible());
    m_desk->key(Qt::Key_Escape);
    const QImage back = pictureOf(board(), {11, 2});
    QVERIFY(back != forTheDesigner);
    m_desk->workspace.document.edit("Disguise",
                                    [](Encounter& edited) { edited.units.back().settings.values["sprite"] = "slime"; });
    m_desk->settle();
    QCOMPARE(pictureOf(board(), {11, 2}), back);

    m_desk->workspace.playback.seek(1);
    QVERIFY(everythingShown().contains("Zagreb is turned face up"));
    viewAs("The designer");
    QVERIFY(m_desk->map().isVisible());
}

void KnockTest::faceDownSwitchAndRuleAreInTheForms()
{
    m_desk->open(table(0));
    m_desk->workspace.selection.select({"Bo"});
    m_desk->revealed("unitForm", "faceDown");
    m_desk->key(Qt::Key_Space);
    m_desk->showTab("formTabs", "Rules");
    m_desk->fillIn("rulesForm", "rules.knockEarly.penalty", "10");
    m_desk->settle();
    QCOMPARE(m_desk->world().rules().knockEarly.penalty, 10);
    QCOMPARE(m_desk->map().unitItem(1).look().turnedDown, 1.0);
    QVERIFY(m_desk->find<TurnOrderStrip>().accessibleDescription().endsWith("Bo reserve, Zagreb reserve"));
}

void KnockTest::thudFallsInPitchAndLastsAFifthOfASecond()
{
    const std::vector<std::int16_t> samples = synthesise(Sound::Knock);
    QCOMPARE(samples.size(), std::size_t{sampleRate / 5});
    QVERIFY(std::ranges::max(samples) > 0.37 * 32767 && std::ranges::max(samples) < 0.4 * 32767);

    // Until the second impact at 100 ms, each cycle has the pitch of a glide from 80 Hz that halves in 150 ms.
    const std::vector<double> crossings = crossingsOf(samples);
    int cycles = 0;
    for (std::size_t index = 1; crossings[index] < 100; ++index, ++cycles) {
        const double expected = 80 * std::pow(0.5, (crossings[index - 1] + crossings[index]) / 2 / 150);
        QVERIFY(std::abs(1000 / (crossings[index] - crossings[index - 1]) - expected) < 1);
    }
    QCOMPARE(cycles, 6);

    const auto strengthAfter100MsAt = [&](double hertz) {
        std::complex<double> sum;
        for (std::size_t at = samples.size() / 2; at < samples.size(); ++at)
            sum += std::polar(1.0, 2 * std::numbers::pi * hertz * static_cast<double>(at) / sampleRate)
                * static_cast<double>(samples[at]);
        return std::abs(sum);
    };
    QVERIFY(strengthAfter100MsAt(60) > 2 * strengthAfter100MsAt(80)
            && strengthAfter100MsAt(60) > 2 * strengthAfter100MsAt(25));
}

} // namespace knock_test

SANDTABLE_SUITE(knock_test, KnockTest)
#include "knock_test.moc"
