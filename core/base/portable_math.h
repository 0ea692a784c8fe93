#pragma once

// C libraries differ in the last bit of these, and a battle must be the same on every platform. So they are worked out
// here from additions, multiplications and divisions, which are the same everywhere. They carry about 100 bits and
// round once, so a result that a double can hold is exact, and the rest nearly always match glibc's.
namespace sandtable::portable {

double power(double base, double exponent);
double exponential(double exponent);
/// To the base e.
double logarithm(double value);
/// The greatest that is not above a positive value, give or take a rounding error.
double powerOfTenBelow(double value);
double cosineOfDegrees(double degrees);
double sineOfDegrees(double degrees);
/// The chance that a normal variable is this many standard deviations from its mean, or more, on either side.
/// It is good to about 12 figures.
double normalTails(double deviations);
double lengthOf(double x, double y);

} // namespace sandtable::portable
