/* Qt asks for the screen's colour profile. These answer that there is none. */
__declspec(dllexport) void *OpenColorProfileW(void) { return 0; }
__declspec(dllexport) int CloseColorProfile(void) { return 0; }
__declspec(dllexport) int GetColorProfileFromHandle(void) { return 0; }
__declspec(dllexport) void *WcsCreateIccProfile(void) { return 0; }
