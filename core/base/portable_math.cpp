#include "core/base/portable_math.h"

#include <array>
#include <cmath>
#include <limits>
#include <numbers>

namespace sandtable::portable {
namespace {

/// The sum of two doubles, of which the second is what the first's rounding left out.
struct Wide {
    double high = 0;
    double low = 0;
};

constexpr Wide logOfTwo{0x1.62e42fefa39efp-1, 0x1.abc9e3b39803fp-56};
constexpr Wide radiansPerDegree{0x1.1df46a2529d39p-6, 0x1.5c1d8becdd291p-62};
constexpr double infinity = std::numeric_limits<double>::infinity();
constexpr double notANumber = std::numeric_limits<double>::quiet_NaN();
// Past this, either way, e to the power is beyond a double.
constexpr double widestExponent = 750;

constexpr Wide exactSum(double a, double b)
{
    const double sum = a + b;
    const double ofB = sum - a;
    return {sum, (a - (sum - ofB)) + (b - ofB)};
}

// Dekker's: each factor is split into halves whose products need no rounding.
constexpr Wide exactProduct(double a, double b)
{
    const auto halvesOf = [](double whole) {
        const double spread = whole * 134'217'729;
        const double high = spread - (spread - whole);
        return Wide{high, whole - high};
    };
    const Wide x = halvesOf(a);
    const Wide y = halvesOf(b);
    return {a * b, ((x.high * y.high - a * b) + x.high * y.low + x.low * y.high) + x.low * y.low};
}

constexpr Wide operator+(Wide a, Wide b)
{
    const Wide sum = exactSum(a.high, b.high);
    return exactSum(sum.high, sum.low + (a.low + b.low));
}

constexpr Wide operator*(Wide a, Wide b)
{
    const Wide product = exactProduct(a.high, b.high);
    return exactSum(product.high, product.low + (a.high * b.low + a.low * b.high));
}

constexpr Wide operator/(Wide a, Wide b)
{
    const double first = a.high / b.high;
    return exactSum(first, (a + b * Wide{-first}).high / b.high);
}

// Enough for 90 bits, over the ranges that arguments are brought into.
constexpr std::size_t termCount = 20;
using Series = std::array<Wide, termCount>;

/// Each term is the one before it, times `ratioAt` its place.
template <typename RatioAt>
constexpr Series seriesOf(RatioAt ratioAt)
{
    Series terms{Wide{1}};
    for (std::size_t place = 1; place < termCount; ++place)
        terms[place] = terms[place - 1] * ratioAt(static_cast<double>(place));
    return terms;
}

constexpr Series exponentialSeries = seriesOf([](double n) { return Wide{1} / Wide{n}; });
// These are in the square of the argument, and the last two are over the argument.
constexpr Series cosineSeries = seriesOf([](double n) { return Wide{-1} / Wide{2 * n * (2 * n - 1)}; });
constexpr Series sineSeries = seriesOf([](double n) { return Wide{-1} / Wide{2 * n * (2 * n + 1)}; });
constexpr Series atanhSeries = seriesOf([](double n) { return Wide{2 * n - 1} / Wide{2 * n + 1}; });

Wide sumAt(const Series& terms, Wide x)
{
    Wide sum;
    for (std::size_t left = termCount; left > 0; --left)
        sum = sum * x + terms[left - 1];
    return sum;
}

// Of a positive, finite value.
Wide wideLogarithm(double value)
{
    int twos = 0;
    double rest = std::frexp(value, &twos);
    if (rest < std::numbers::sqrt2 / 2) {
        rest *= 2;
        --twos;
    }
    const Wide ratio = Wide{rest - 1} / exactSum(rest, 1);
    return logOfTwo * Wide{static_cast<double>(twos)} + Wide{2} * ratio * sumAt(atanhSeries, ratio * ratio);
}

double exponentialOfProduct(Wide a, double b)
{
    if (const double rough = a.high * b; !(std::abs(rough) < widestExponent))
        return rough < 0 ? 0 : rough * infinity;
    const Wide exponent = a * Wide{b};
    const double twos = std::floor(exponent.high / logOfTwo.high + 0.5);
    return std::ldexp(sumAt(exponentialSeries, exponent + logOfTwo * Wide{-twos}).high, static_cast<int>(twos));
}

double cosineAfterTurns(double degrees, int quarterTurns)
{
    if (!std::isfinite(degrees))
        return notANumber;
    const double turned = std::fmod(degrees, 360);
    const double quarters = std::floor(turned / 90 + 0.5);
    const Wide angle = Wide{turned - 90 * quarters} * radiansPerDegree;
    const int quadrant = (static_cast<int>(quarters) + quarterTurns + 8) % 4;
    const Wide size = quadrant % 2 == 0 ? sumAt(cosineSeries, angle * angle) : angle * sumAt(sineSeries, angle * angle);
    return quadrant == 1 || quadrant == 2 ? 0 - size.high : size.high;
}

} // namespace

double power(double base, double exponent)
{
    // The standard fixes each of these results.
    if (!std::isfinite(base) || !std::isfinite(exponent) || base == 0 || std::abs(base) == 1)
        return std::pow(base, exponent);
    if (exponent == 2)
        return base * base;
    if (base < 0 && exponent != std::floor(exponent))
        return notANumber;
    const double size = exponentialOfProduct(wideLogarithm(std::abs(base)), exponent);
    return base < 0 && std::fmod(exponent, 2) != 0 ? -size : size;
}

double exponential(double exponent)
{
    return exponentialOfProduct(Wide{1}, exponent);
}

double logarithm(double value)
{
    // The standard fixes the other results.
    return value > 0 && value < infinity ? wideLogarithm(value).high : std::log(value);
}

double powerOfTenBelow(double value)
{
    return power(10, std::floor(logarithm(value) / std::numbers::ln10 + 1e-9));
}

double cosineOfDegrees(double degrees)
{
    return cosineAfterTurns(degrees, 0);
}

double sineOfDegrees(double degrees)
{
    return cosineAfterTurns(degrees, -1);
}

double normalTails(double deviations)
{
    constexpr int depth = 100;
    const double z = std::abs(deviations);
    const double twiceDensity = std::numbers::sqrt2 * std::numbers::inv_sqrtpi * exponential(-z * z / 2);
    // The series is for the middle, and loses figures further out, where Laplace's continued fraction closes quickly.
    if (z < 3) {
        double sum = 1;
        for (int n = depth; n > 0; --n)
            sum = 1 + sum * z * z / (2 * n + 1);
        return 1 - twiceDensity * z * sum;
    }
    double fraction = z;
    for (int n = depth; n > 0; --n)
        fraction = z + n / fraction;
    return twiceDensity / fraction;
}

double lengthOf(double x, double y)
{
    return std::sqrt(x * x + y * y);
}

} // namespace sandtable::portable
