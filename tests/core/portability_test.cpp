#include "core/base/per_thread.h"
#include "core/base/portable_math.h"
#include "core/files/encounters/file_links.h"
#include "core/files/encounters/story_files.h"
#include "core/files/text/paths.h"
#include "tests/support/checks.h"
#include "tests/support/suites.h"

#include <atomic>
#include <cmath>
#include <numbers>
#include <thread>

namespace portability_test {

using namespace sandtable;

namespace {

// The long double that it is compared with has 11 more bits, so this allows little but a correct rounding.
bool isNearest(double found, long double truth)
{
    const double gap = std::nextafter(std::abs(found), HUGE_VAL) - std::abs(found);
    return std::abs(found - truth) <= 0.51L * gap;
}

struct Witness {
    Witness() = default;
    Witness(const Witness&) = delete;
    Witness& operator=(const Witness&) = delete;
    ~Witness() { *sum += mark; }

    std::atomic<int>* sum = nullptr;
    int mark = 0;
};

} // namespace

class PortabilityTest : public QObject {
    Q_OBJECT

private slots:
    void powersThatADoubleCanHoldAreExact()
    {
        for (int base = -12; base <= 12; ++base)
            for (std::int64_t exponent = 0, product = 1; exponent <= 14; ++exponent, product *= base)
                QVERIFY(portable::power(base, static_cast<double>(exponent)) == static_cast<double>(product));
        QVERIFY(portable::power(81, 0.25) == 3);
        QVERIFY(portable::power(16, 1.5) == 64);
        QVERIFY(portable::power(2, -10) == 1.0 / 1024);
        QVERIFY(portable::power(10, -3) == 0.001);
    }

    void powersAtTheEdgesAreAsInC()
    {
        QVERIFY(std::isnan(portable::power(-8, 0.5)));
        QVERIFY(std::isnan(portable::power(NAN, 3)));
        QVERIFY(portable::power(0, -1) == HUGE_VAL);
        QVERIFY(portable::power(10, 309) == HUGE_VAL);
        QVERIFY(portable::power(-10, 1001) == -HUGE_VAL);
        QVERIFY(portable::power(1.5, 1e308) == HUGE_VAL);
        QVERIFY(portable::power(0.5, 1e308) == 0);
        QVERIFY(portable::power(-1, 1e308) == 1);
        QVERIFY(portable::power(2, -1074) == 0x1p-1074);
        QVERIFY(portable::power(0x1p-1074, 0.5) == 0x1p-537);
    }

    void resultsAreRoundedToTheNearest()
    {
        for (int step = 1; step < 5000; ++step) {
            const double value = step / 37.0;
            const double exponent = (step % 101 - 50) / 47.0;
            QVERIFY(isNearest(portable::power(value, exponent), powl(value, exponent)));
            QVERIFY(isNearest(portable::logarithm(value), logl(value)));
            QVERIFY(isNearest(portable::exponential(exponent), expl(exponent)));
            const double degrees = step / 111.0;
            const long double radians = degrees * std::numbers::pi_v<long double> / 180;
            QVERIFY(isNearest(portable::cosineOfDegrees(degrees), cosl(radians)));
            QVERIFY(isNearest(portable::sineOfDegrees(degrees), sinl(radians)));
        }
    }

    void anglesAreRightInEveryQuadrant()
    {
        for (int degrees = -800; degrees <= 800; degrees += 7) {
            QVERIFY(std::abs(portable::cosineOfDegrees(degrees) - std::cos(degrees * std::numbers::pi / 180)) < 1e-14);
            QVERIFY(std::abs(portable::sineOfDegrees(degrees) - std::sin(degrees * std::numbers::pi / 180)) < 1e-14);
        }
        QVERIFY(portable::cosineOfDegrees(90) == 0);
        QVERIFY(portable::cosineOfDegrees(60) == 0.5);
        QVERIFY(portable::sineOfDegrees(-270) == 1);
    }

    void tailsAndPowersOfTenAreRight()
    {
        for (int tenths = 0; tenths < 300; ++tenths)
            QVERIFY(std::abs(portable::normalTails(tenths / 10.0) / std::erfc(tenths / 10.0 / std::numbers::sqrt2) - 1)
                    < 1e-11);
        QVERIFY(portable::powerOfTenBelow(1000) == 1000);
        QVERIFY(portable::powerOfTenBelow(999) == 100);
        QVERIFY(portable::powerOfTenBelow(0.07) == 0.01);
    }

    void eachThreadsValueIsItsOwnAndIsWholeWhenDestroyed()
    {
        std::atomic<int> sum = 0;
        for (const int mark : {1, 10, 100})
            std::thread([&] {
                auto& witness = perThread<Witness, struct Mine>();
                witness.sum = &sum;
                witness.mark += mark;
            }).join();
        QCOMPARE(sum.load(), 111);
    }

    void pathsKeepTheirDriveOrShare()
    {
        if (std::filesystem::path::preferred_separator == '/')
            QSKIP("Only Windows has drives and shares.");
        QCOMPARE(pathBeside(R"(\\nas\игры\act 1\ford.json)", "../rules.json"), "//nas/игры/act 1/../rules.json");
        QCOMPARE(tidiedPath("//nas/игры/act 1/../../rules.json"), "//nas/игры/rules.json");
        QCOMPARE(pathBeside(R"(C:\game\ford.json)", "//nas/art/orc.png"), "//nas/art/orc.png");
        QCOMPARE(linkTo(R"(\\nas\game\rules.json)", R"(\\nas\game\act 1\ford.json)"), "../rules.json");
        QCOMPARE(linkTo(R"(\\nas\art\orc.png)", R"(\\nas\game\ford.json)"), "//nas/art/orc.png");
        QCOMPARE(linkTo(R"(C:\art\orc.png)", R"(\\nas\game\ford.json)"), "C:/art/orc.png");
        QCOMPARE(linkTo(R"(C:\art\orc.png)", R"(C:\game\ford.json)"), "../art/orc.png");

        const test::ScratchFolder folder;
        const std::string path = folder.write("Правила.json", "{}");
        QVERIFY(spelledAsOnDisk(folder.path("правила.JSON")).ends_with("/Правила.json"));
        QCOMPARE(spelledAsOnDisk(folder.path("правила.JSON")), spelledAsOnDisk(path));
    }
};

} // namespace portability_test

SANDTABLE_SUITE(portability_test, PortabilityTest)
#include "portability_test.moc"
#include "tests/support/files.h"
