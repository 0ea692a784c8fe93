#include "app/cli/windows_console.h"

#ifdef _WIN32

#include <QByteArray>
#include <QString>
#include <fcntl.h>
#include <io.h>
#include <qt_windows.h>

#include <cstdio>
#include <vector>

// Windows' shells leave `parts/*.json` to the program, and MinGW's start-up code expands it if this is set.
extern "C" {
int _dowildcard = -1;
}

namespace sandtable::cli {

int runInUtf8(int (*program)(int, char**), int argc, wchar_t** argv)
{
    std::vector<QByteArray> words(static_cast<std::size_t>(argc));
    std::vector<char*> arguments;
    for (QByteArray& word : words) {
        word = QString::fromWCharArray(argv[arguments.size()]).toUtf8();
        arguments.push_back(word.data());
    }
    arguments.push_back(nullptr);
    for (std::FILE* stream : {stdout, stderr})
        _setmode(_fileno(stream), _O_BINARY);

    // The console is the shell's, and outlives the program.
    const UINT shellsPage = GetConsoleOutputCP();
    SetConsoleOutputCP(CP_UTF8);
    const int status = program(argc, arguments.data());
    SetConsoleOutputCP(shellsPage);
    return status;
}

} // namespace sandtable::cli

#endif
