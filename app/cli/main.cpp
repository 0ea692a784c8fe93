#include "app/cli/program.h"

#ifdef _WIN32

#include "app/cli/windows_console.h"

int wmain(int argc, wchar_t** argv)
{
    return sandtable::cli::runInUtf8(sandtable::cli::runProgram, argc, argv);
}

#else

int main(int argc, char** argv)
{
    return sandtable::cli::runProgram(argc, argv);
}

#endif
