/* Rust's standard library, and so the Excel reader, links to ProcessPrng in bcryptprimitives.dll.
 * Windows 10 has that DLL and Wine 8 does not. This goes into the Wine prefix, and in no package. */

#include <windows.h>
#include <ntsecapi.h>

__declspec(dllexport) BOOL WINAPI ProcessPrng(BYTE *bytes, SIZE_T count)
{
    return RtlGenRandom(bytes, count);
}
