// Whatever the engine keeps or shares for speed must give what working it out afresh would.
#include "core/base/memory.h"
#include "core/base/threads.h"
#include "core/lab/batches/batch.h"
#include "core/rules/circumstances.h"
#include "core/rules/likeness.h"
#include "core/rules/perception/hostility.h"
#include "core/rules/quote.h"
#include "tests/support/checks.h"
#include "tests/support/consistency.h"
#include "tests/support/missions.h"
#include "tests/support/mixed_play.h"
#include "tests/support/mixer.h"
#include "tests/support/suites.h"

#include <cmath>
#include <map>
#include <set>

namespace remembering_test {

using namespace sandtable;
using namespace sandtable::test;

namespace {

// A batch of one has no company, and starts with nothing remembered.
void insistOnSameAsAlone(const Scenario& scenario, std::uint64_t runs)
{
    Tally alone;
    for (std::uint64_t run = 0; run < runs && !alone.fault; ++run)
        alone.add(runBatch(scenario, {.firstRun = run, .runs = 1, .threads = 1, .withDetails = true}));
    Batches batches(scenario);
    for (const unsigned threads : {1U, 1U, 3U}) {
        const Tally together = batches.run({.runs = runs, .threads = threads, .withDetails = true});
        insist(together.fault == alone.fault, "the first fault is the same");
        insist(alone.fault || together == alone, "a batch is the sum of its runs");
    }
}

template <typename Visit>
void forEachStrike(const World& world, Visit visit)
{
    for (const UnitId unit : world.scenario().unitIds())
        for (const UnitId other : world.scenario().unitIds())
            if (unit != other && world.isStanding(unit) && world.isStanding(other)) {
                const Scene scene{.self = unit, .other = other, .action = world.scenario().unit(unit).weapons.front()};
                visit(scene, placingOf(world, scene));
            }
}

// Now and then in a battle of a Mixer's.
void sample(std::uint64_t seed, const std::function<void(const World&)>& look)
{
    playMixed(seed, [&](const Timeline& timeline, const State&, const Command&, std::optional<Refusal> refusal) {
        if (!refusal && timeline.entries().size() % 8 == 0 && timeline.entries().size() < 200)
            look(timeline.head().world());
    });
}

auto figuresOf(const Forecast& odds)
{
    return std::tuple(odds.hitChance.percent, odds.criticalChance.percent, odds.damage, odds.criticalDamage,
                      odds.minDamage, odds.maxDamage);
}

} // namespace

class RememberingTest : public QObject {
    Q_OBJECT

private slots:
    void aBatchIsTheSumOfItsRunsPlayedAlone()
    {
        const auto check = [](std::uint64_t seed) {
            insistOnSameAsAlone(*Mixer(seed).scenario(seed % 3 == 0 ? ClockKind::RealTime : ClockKind::Turns), 12);
        };
        QCOMPARE(firstFailure(60, check), "");
    }

    void soIsOneOfTacticiansWhoMeetTheSamePositionsAgain()
    {
        QCOMPARE(
            firstFailure(8, [](std::uint64_t seed) { insistOnSameAsAlone(*compiled(generatedMission(seed)), 40); }),
            "");
    }

    void aQuoteIsWhatAFreshStrikeGives()
    {
        int compared = 0;
        const auto look = [&](const World& world) {
            forEachStrike(world, [&](const Scene& scene, const Placing& placing) {
                const Quote quote = quoteOf(world, scene, placing);
                const Strike strike = strikeIn(world, scene, placing);
                const Forecast& fresh = world.calculator(scene.action).forecast(strike);
                insist(quote.hits == hitsOf(strike) && quote.odds->fault == fresh.fault, "it has the same hits");
                insist(fresh.fault || figuresOf(*quote.odds) == figuresOf(fresh), "it has the same figures");
                ++compared;
            });
        };
        QCOMPARE(firstFailure(100, [&](std::uint64_t seed) { sample(seed, look); }), "");
        QVERIFY(compared > 10'000);
    }

    void everyNameHasOneValueInScenesThatAreAlikeToIt()
    {
        std::set<FormulaName::Source> varied;
        const auto check = [&](std::uint64_t seed) {
            std::vector<FormulaName> names;
            std::map<std::tuple<std::size_t, std::uint64_t, std::uint64_t>, double> seen;
            sample(seed, [&](const World& world) {
                if (names.empty())
                    names = partFormulaNames(lexiconOf(world.scenario().source()), Naming::Ability);
                forEachStrike(world, [&](const Scene& scene, const Placing& placing) {
                    const Strike strike = circumstancesOf(world, scene, placing);
                    for (std::size_t place = 0; place < names.size() && strike.more; ++place) {
                        const FormulaName& name = names[place];
                        if (!name.read)
                            continue;
                        const Digest key = likenessOf(world, scene, placing, name.variables(), 0);
                        const double value = name.read(strike);
                        insist(seen.try_emplace({place, key.head, key.tail}, value).first->second == value,
                               name.name.c_str());
                        if (value != 0)
                            varied.insert(name.source);
                    }
                });
            });
        };
        QCOMPARE(firstFailure(30, check), "");
        for (const auto source :
             {FormulaName::Source::Wounds, FormulaName::Source::Traits, FormulaName::Source::Relief})
            QVERIFY(varied.contains(source));
    }

    void theNearestInACrowdIsTheNearestOfAll()
    {
        // Those at the back cross their allies in one leg, far from the tile that they hold.
        Fight fight("ABCDE#...#abcde/FGHIJ.....fghij/KLMNO#...#klmno",
                    {"rules.clock=realTime", "all.ai=tactician", "F.tilesPerSecond=6", "j.tilesPerSecond=6"});
        int compared = 0;
        for (int step = 0; step < 100 && !fight.battle().isOver(); ++step, fight.wait(150)) {
            const World& world = fight.world();
            for (const UnitId unit : world.scenario().unitIds()) {
                std::vector<UnitId> all;
                std::ranges::copy_if(world.scenario().rivalsOf(world.sideOf(unit)), std::back_inserter(all),
                                     [&](UnitId other) { return isQuarry(world, unit, other); });
                if (all.empty() || !world.isHostile(unit))
                    continue;
                const auto distanceTo = [&](UnitId other) {
                    return squaredDistance(world.pointOf(unit), world.pointOf(other));
                };
                QVERIFY(nearestQuarry(world, unit) == std::ranges::min(all, {}, distanceTo));
                ++compared;
            }
        }
        QVERIFY(compared > 500);
    }

    void aFullMemoryKeepsWhatIsWantedAndStaysWithinItsBound()
    {
        constexpr std::uint64_t most = 64;
        Memory<std::uint64_t> memory(most);
        memory.keep({0, 0}, 7);
        for (std::uint64_t key = 1; key <= 10 * most; ++key) {
            QVERIFY(memory.find({0, 0}) != nullptr);
            QCOMPARE(memory.recall({key, key}, [&] { return key; }), key);
        }
        std::uint64_t kept = 0;
        for (std::uint64_t key = 1; key <= 10 * most; ++key)
            kept += memory.find({key, key}) != nullptr ? 1U : 0U;
        QVERIFY(kept > 0 && kept < most);
    }

    void aTeamWorksOnAfterAFailure()
    {
        Team team(3);
        std::array<int, 3> done{};
        const auto count = [&](std::size_t thread) { ++done[thread]; };
        const auto fail = [](std::size_t thread) {
            if (thread == 2)
                throw std::runtime_error("a helper failed");
        };
        for (int piece = 0; piece < 100; ++piece)
            team.run(count);
        QVERIFY_THROWS_EXCEPTION(std::runtime_error, team.run(fail));
        team.run(count);
        QVERIFY(done == (std::array{101, 101, 101}));
    }

    void theQuickRoundingIsTheLibrarys()
    {
        for (int part = -8000; part <= 8000; ++part) {
            const double tiles = part / (4.0 * stepsPerTile);
            QCOMPARE(fineLength(tiles), static_cast<int>(std::lround(tiles * stepsPerTile)));
        }
    }
};

} // namespace remembering_test

SANDTABLE_SUITE(remembering_test, RememberingTest)
#include "remembering_test.moc"
