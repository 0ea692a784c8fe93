#pragma once

#include <QJsonObject>

#include <string>
#include <vector>

namespace sandtable::test {

using Words = std::vector<std::string>;

struct Finished {
    /// -1 for a crash or a hang.
    int status = -1;
    std::string out;
    std::string err;
};

/// Runs the real sandtable-cli.
Finished cli(const Words& words);
/// What it prints with `--json` added.
QJsonObject jsonFrom(Words words);

} // namespace sandtable::test
