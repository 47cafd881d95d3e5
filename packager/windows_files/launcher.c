/* Runs CODE in the Python beside this file, in this process, so that the window has our name and icon.
   It has no C runtime of its own. */
#include <windows.h>

#include "launcher.h"

__declspec(dllimport) int Py_Main(int count, wchar_t **arguments);

void start(void) {
    int count;
    wchar_t **given = CommandLineToArgvW(GetCommandLineW(), &count);
    wchar_t **arguments = LocalAlloc(LPTR, (count + 4) * sizeof *arguments);
    arguments[0] = given[0];
    arguments[1] = L"-c";
    arguments[2] = L"" CODE;
    for (int each = 0; each < count; each++) arguments[each + 3] = given[each];
    ExitProcess(Py_Main(count + 3, arguments));
}
