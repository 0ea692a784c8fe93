#include "core/base/percent.h"
#include "core/base/strings.h"
#include "core/exchange/logs/log_file.h"
#include "core/files/text/json.h"

#include <fmt/format.h>

namespace sandtable {
namespace {

std::string indented(const std::string& lines)
{
    std::string text;
    for (const std::string& line : splitAt(lines, '\n'))
        text += "      " + line + '\n';
    return text;
}

} // namespace

std::string headlineOf(const Verification& verification)
{
    const std::string checked = counted(verification.checked, "line") + " checked";
    if (verification.agrees())
        return fmt::format("The log agrees with the rules: {}, none impossible, and no bias found", checked);
    const auto biases = std::ranges::count_if(verification.tests, &BiasTest::isBiased);
    return fmt::format("The log disagrees with the rules: {}, {} impossible, and {}", checked,
                       verification.mismatchCount > 0 ? std::to_string(verification.mismatchCount) : "none",
                       biases > 0 ? counted(biases, "sign") + " of bias" : "no bias found");
}

std::string titleOf(const BiasTest& test)
{
    const char* figure = test.figure == "damage" ? "Damage" : (test.figure == "hitRate" ? "Hit rate" : "Critical rate");
    return fmt::format("{} of {}", figure, test.group);
}

std::string figuresOf(const BiasTest& test)
{
    const auto shown = [&](double mean) {
        return test.figure == "damage" ? fmt::format("{:.2f}", mean) : percentText(mean);
    };
    std::string luck = "well within luck";
    if (test.pValue < 1e-6)
        luck = "luck alone is as far out less than 1 time in a million";
    else if (test.pValue < 0.05)
        luck = fmt::format("luck alone is as far out 1 time in {:.0f}", 1 / test.pValue);
    return fmt::format("{} in {}, where the rules give {}; {}", shown(test.seen), counted(test.count, "strike"),
                       shown(test.expected), luck);
}

std::string toText(const Verification& verification)
{
    constexpr std::size_t mostShown = 20;
    std::string text = headlineOf(verification) + ".\n";
    const std::span<const Mismatch> shown =
        std::span(verification.mismatches).first(std::min(mostShown, verification.mismatches.size()));
    for (const Mismatch& mismatch : shown)
        text += fmt::format("  Line {}, {}: {}\n{}", mismatch.line, mismatch.strike, mismatch.cause,
                            indented(mismatch.working));
    if (verification.mismatchCount > std::ssize(shown))
        text +=
            fmt::format("  and {} more; --json lists up to 1,000\n", verification.mismatchCount - std::ssize(shown));
    for (const BiasTest& test : verification.tests)
        text += fmt::format("  {}{}: {}\n{}", test.isBiased ? "BIASED: " : "", titleOf(test), figuresOf(test),
                            indented(test.working));
    for (const std::string& caveat : verification.caveats)
        text += caveat + '\n';
    return text;
}

std::string toJson(const Verification& verification)
{
    OutJson impossible = OutJson::array();
    for (const Mismatch& mismatch : verification.mismatches)
        impossible.push_back({{"line", mismatch.line},
                              {"strike", mismatch.strike},
                              {"cause", mismatch.cause},
                              {"working", mismatch.working}});
    OutJson tests = OutJson::array();
    for (const BiasTest& test : verification.tests)
        tests.push_back({{"figure", test.figure},
                         {"group", test.group},
                         {"strikes", test.count},
                         {"seen", test.seen},
                         {"expected", test.expected},
                         {"p", test.pValue},
                         {"biased", test.isBiased},
                         {"working", test.working}});
    return dumped(OutJson{{"agrees", verification.agrees()},
                          {"lines", verification.lines},
                          {"checked", verification.checked},
                          {"impossibleCount", verification.mismatchCount},
                          {"impossible", impossible},
                          {"tests", tests},
                          {"caveats", verification.caveats}})
        + '\n';
}

} // namespace sandtable
