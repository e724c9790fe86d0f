; Installs for one user, with no administrator's rights. tools/build_windows.py defines VERSION,
; FILES, ICON, OUTPUT, and REMOVALS: a file of the commands that delete FILES again.

!ifdef NSIS_WIN32_MAKENSIS
  Unicode true
!else
  Target amd64-unicode  ; 64-bit Wine runs no 32-bit program
!endif

!define NAME "Inspection App"
!define WINDOW "$INSTDIR\${NAME}.exe"
!define SHORTCUT "$SMPROGRAMS\${NAME}.lnk"
!define ENTRY "Software\Microsoft\Windows\CurrentVersion\Uninstall\inspection-app"
!define ENDING "Software\Classes\.inspection"
!define KIND "InspectionApp.Project"

Name "${NAME} ${VERSION}"
OutFile "${OUTPUT}"
RequestExecutionLevel user
ManifestDPIAware true
ManifestSupportedOS Win10
SetCompressor /SOLID lzma
SetCompressorDictSize 32
AllowSkipFiles off
BrandingText " "
InstallDir "$LOCALAPPDATA\Programs\${NAME}"
InstallDirRegKey HKCU "${ENTRY}" InstallLocation

VIProductVersion "${VERSION}.0"
VIAddVersionKey ProductName "${NAME}"
VIAddVersionKey FileDescription "${NAME} setup"
VIAddVersionKey FileVersion "${VERSION}"
VIAddVersionKey ProductVersion "${VERSION}"
VIAddVersionKey LegalCopyright ""

!include FileFunc.nsh
!include LogicLib.nsh
!include MUI2.nsh
!include WinVer.nsh

!define MUI_ICON "${ICON}"
!define MUI_UNICON "${ICON}"
!define MUI_FINISHPAGE_RUN "${WINDOW}"
!define MUI_WELCOMEPAGE_TEXT "$(Welcome)"
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!define MUI_UNCONFIRMPAGE_TEXT_TOP "$(Kept)"
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English
!insertmacro MUI_LANGUAGE Ukrainian

LangString Welcome ${LANG_ENGLISH} "This installs ${NAME} for you alone. It needs no network and no administrator's rights.$\n$\nAn earlier version is replaced. Your projects and preferences are kept."
LangString Welcome ${LANG_UKRAINIAN} "${NAME} буде встановлено лише для вас. Мережа та права адміністратора не потрібні.$\n$\nПопередню версію буде замінено. Ваші проєкти та налаштування збережуться."
LangString Kept ${LANG_ENGLISH} "${NAME} will be removed. Your projects and preferences are kept."
LangString Kept ${LANG_UKRAINIAN} "${NAME} буде видалено. Ваші проєкти та налаштування збережуться."
LangString Running ${LANG_ENGLISH} "${NAME} is running. Save your work and close it, then try again."
LangString Running ${LANG_UKRAINIAN} "${NAME} працює. Збережіть роботу, закрийте програму та повторіть спробу."
LangString TooOld ${LANG_ENGLISH} "${NAME} needs 64-bit Windows 10 (version 1809) or later."
LangString TooOld ${LANG_UKRAINIAN} "Для ${NAME} потрібна 64-розрядна Windows 10 (версія 1809) або новіша."
LangString Project ${LANG_ENGLISH} "${NAME} project"
LangString Project ${LANG_UKRAINIAN} "Проєкт ${NAME}"

; A program that is running cannot be opened for writing.
!macro WaitUntilClosed PROGRAM
  ${DoWhile} ${FileExists} "${PROGRAM}"
    ClearErrors
    FileOpen $0 "${PROGRAM}" a
    ${IfNot} ${Errors}
      FileClose $0
      ${Break}
    ${EndIf}
    ${IfNot} ${Cmd} `MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION "$(Running)" /SD IDCANCEL IDRETRY`
      SetErrorLevel 2
      Quit
    ${EndIf}
  ${Loop}
!macroend

!macro WaitUntilAllClosed HOME
  !insertmacro WaitUntilClosed "${HOME}\${NAME}.exe"
  !insertmacro WaitUntilClosed "${HOME}\inspection-app.exe"
!macroend

Section
  ${IfNot} ${AtLeastBuild} 17763
    MessageBox MB_ICONSTOP "$(TooOld)" /SD IDOK
    SetErrorLevel 2
    Quit
  ${EndIf}

  ; An earlier version removes itself, so that none of its libraries is mixed with these.
  ReadRegStr $1 HKCU "${ENTRY}" InstallLocation
  ${If} $1 != ""
    !insertmacro WaitUntilAllClosed $1
    ExecWait '"$1\uninstall.exe" /S _?=$1'
    Delete "$1\uninstall.exe"
    RMDir $1
  ${EndIf}

  SetOutPath $INSTDIR
  File /r "${FILES}"
  WriteUninstaller "$INSTDIR\uninstall.exe"

  ; The program starts in this folder, and so first offers to save there.
  SetOutPath $DOCUMENTS
  CreateShortcut "${SHORTCUT}" "${WINDOW}"

  WriteRegStr HKCU "${ENDING}" "" "${KIND}"
  WriteRegStr HKCU "Software\Classes\${KIND}" "" "$(Project)"
  WriteRegStr HKCU "Software\Classes\${KIND}\DefaultIcon" "" '"${WINDOW}",0'
  WriteRegStr HKCU "Software\Classes\${KIND}\shell\open\command" "" '"${WINDOW}" "%1"'
  ${RefreshShellIcons}

  WriteRegStr HKCU "${ENTRY}" DisplayName "${NAME}"
  WriteRegStr HKCU "${ENTRY}" DisplayVersion "${VERSION}"
  WriteRegStr HKCU "${ENTRY}" DisplayIcon "${WINDOW}"
  WriteRegStr HKCU "${ENTRY}" InstallLocation $INSTDIR
  WriteRegStr HKCU "${ENTRY}" UninstallString '"$INSTDIR\uninstall.exe"'
  WriteRegStr HKCU "${ENTRY}" QuietUninstallString '"$INSTDIR\uninstall.exe" /S'
  WriteRegDWORD HKCU "${ENTRY}" NoModify 1
  WriteRegDWORD HKCU "${ENTRY}" NoRepair 1
  SectionGetSize 0 $0
  WriteRegDWORD HKCU "${ENTRY}" EstimatedSize $0
SectionEnd

Section Uninstall
  !insertmacro WaitUntilAllClosed $INSTDIR

  ; File by file, and never a whole folder: the user may have saved a project in any of them.
  !include "${REMOVALS}"
  Delete "$INSTDIR\uninstall.exe"
  RMDir $INSTDIR
  Delete "${SHORTCUT}"

  ReadRegStr $0 HKCU "${ENDING}" ""
  ${If} $0 == "${KIND}"
    DeleteRegKey HKCU "${ENDING}"
  ${EndIf}
  DeleteRegKey HKCU "Software\Classes\${KIND}"
  DeleteRegKey HKCU "${ENTRY}"
  ${RefreshShellIcons}
SectionEnd
