#pragma once

namespace sandtable::cli {

/// The whole program. The arguments are UTF-8 on every platform.
int runProgram(int argc, char** argv);

} // namespace sandtable::cli
