#pragma once

#ifdef _WIN32

namespace sandtable::cli {

/// Runs a program as it would run on Linux: with UTF-8 arguments and output, and with plain line ends.
int runInUtf8(int (*program)(int, char**), int argc, wchar_t** argv);

} // namespace sandtable::cli

#endif
