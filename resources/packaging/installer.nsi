; Rollbook's installer, for one user and with no administrator's rights.
; installer.py builds it, and defines VERSION, BUNDLE_FILES, KILOBYTES, REMOVAL, ICON and OUTPUT.

Unicode true
; Debian's NSIS can make a 64-bit installer, which a Wine with no 32-bit half can try.
!if /FileExists "${NSISDIR}/Stubs/lzma_solid-amd64-unicode"
  Target amd64-unicode
!endif
ManifestDPIAware true
RequestExecutionLevel user
SetCompressor /SOLID lzma
SetCompressorDictSize 64

!include LogicLib.nsh
!include MUI2.nsh
!include WinVer.nsh
!include x64.nsh

!define PROGRAM "$INSTDIR\Rollbook.exe"
!define UNINSTALLER "$INSTDIR\Uninstall.exe"
!define SHORTCUT "$SMPROGRAMS\Rollbook.lnk"
!define APP_KEY "Software\Microsoft\Windows\CurrentVersion\Uninstall\Rollbook"
; gui/frame/desktop.py writes the same keys for a copy that has no installer.
!define FILE_TYPE "Rollbook.Character"
!define TYPE_KEY "Software\Classes\${FILE_TYPE}"
!define SUFFIX_KEY "Software\Classes\.rollbook"
!define OPEN_COMMAND '"${PROGRAM}" "%1"'
!define SHCNE_ASSOCCHANGED 0x08000000

Name "Rollbook"
OutFile "${OUTPUT}"
BrandingText "Rollbook ${VERSION}"
InstallDir "$LOCALAPPDATA\Programs\Rollbook"
InstallDirRegKey HKCU "${APP_KEY}" InstallLocation
AllowSkipFiles off

VIProductVersion "${VERSION}.0"
VIAddVersionKey ProductName "Rollbook"
VIAddVersionKey ProductVersion "${VERSION}"
VIAddVersionKey FileDescription "Rollbook Setup"
VIAddVersionKey FileVersion "${VERSION}"
VIAddVersionKey LegalCopyright "See _internal\licences, once installed"

!define MUI_ICON "${ICON}"
!define MUI_UNICON "${ICON}"
!define MUI_WELCOMEPAGE_TITLE "Install Rollbook ${VERSION}"
!define MUI_WELCOMEPAGE_TEXT "Rollbook keeps character sheets for OnceWas, Basic Fantasy and \
  Realmz.$\n$\nIt is installed for you alone, with an entry in the Start menu, and opens .rollbook \
  files.$\n$\nAn earlier version is replaced. Your characters and settings stay as they are."
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!define MUI_FINISHPAGE_TITLE "Rollbook is installed"
!define MUI_FINISHPAGE_TEXT "Open it from the Start menu, or double-click a character's file."
!define MUI_FINISHPAGE_RUN "${PROGRAM}"
!define MUI_FINISHPAGE_RUN_TEXT "Open Rollbook now"
!insertmacro MUI_PAGE_FINISH
!define MUI_UNCONFIRMPAGE_TEXT_TOP "This removes the program. Your characters, their backups and \
  your settings stay where they are."
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

; A running program can't be opened for writing. It is never ended here, since it may have edits to save.
!macro WaitUntilClosed FILE
  ${DoWhile} ${FileExists} "${FILE}"
    ClearErrors
    FileOpen $0 "${FILE}" a
    ${IfNot} ${Errors}
      FileClose $0
      ${Break}
    ${EndIf}
    ${If} ${Cmd} `MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION \
      "Rollbook is open. Close it, then choose Retry." /SD IDCANCEL IDCANCEL`
      Abort "Rollbook is still open, so nothing was changed."
    ${EndIf}
  ${Loop}
!macroend

!macro RequireClosed
  !insertmacro WaitUntilClosed "${PROGRAM}"
  !insertmacro WaitUntilClosed "$INSTDIR\rollbook-console.exe"
!macroend

!macro TellTheShell
  System::Call "shell32::SHChangeNotify(i ${SHCNE_ASSOCCHANGED}, i 0, p 0, p 0)"
!macroend

Function .onInit
  ${IfNot} ${AtLeastWin10}
  ${OrIfNot} ${RunningX64}
    MessageBox MB_OK|MB_ICONSTOP "Rollbook needs 64-bit Windows 10 or later." /SD IDOK
    Abort
  ${EndIf}
FunctionEnd

Section
  !insertmacro RequireClosed
  ; Only the earlier version knows which files are its own. With _?= it runs in place, and is waited for.
  ${If} ${FileExists} "${UNINSTALLER}"
  ${AndIf} ${FileExists} "${PROGRAM}"
    DetailPrint "Removing the earlier version"
    ExecWait '"${UNINSTALLER}" /S _?=$INSTDIR'
  ${EndIf}

  SetOutPath "$INSTDIR"
  File /r "${BUNDLE_FILES}"
  WriteUninstaller "${UNINSTALLER}"
  CreateShortcut "${SHORTCUT}" "${PROGRAM}"

  WriteRegStr HKCU "${SUFFIX_KEY}" "" "${FILE_TYPE}"
  WriteRegStr HKCU "${TYPE_KEY}" "" "Rollbook character"
  WriteRegStr HKCU "${TYPE_KEY}\DefaultIcon" "" "${PROGRAM},0"
  WriteRegStr HKCU "${TYPE_KEY}\shell\open\command" "" '${OPEN_COMMAND}'
  !insertmacro TellTheShell

  WriteRegStr HKCU "${APP_KEY}" DisplayName "Rollbook"
  WriteRegStr HKCU "${APP_KEY}" DisplayVersion "${VERSION}"
  WriteRegStr HKCU "${APP_KEY}" DisplayIcon "${PROGRAM},0"
  WriteRegStr HKCU "${APP_KEY}" InstallLocation "$INSTDIR"
  WriteRegStr HKCU "${APP_KEY}" UninstallString '"${UNINSTALLER}"'
  WriteRegStr HKCU "${APP_KEY}" QuietUninstallString '"${UNINSTALLER}" /S'
  WriteRegDWORD HKCU "${APP_KEY}" EstimatedSize ${KILOBYTES}
  WriteRegDWORD HKCU "${APP_KEY}" NoModify 1
  WriteRegDWORD HKCU "${APP_KEY}" NoRepair 1
SectionEnd

Section Uninstall
  !insertmacro RequireClosed
  !include "${REMOVAL}"
  Delete "${UNINSTALLER}"
  ; The folder that a program is working in can't be removed.
  SetOutPath "$TEMP"
  RMDir "$INSTDIR"

  ; Another copy of Rollbook may have taken these over since.
  ReadRegStr $0 HKCU "${TYPE_KEY}\shell\open\command" ""
  ${If} $0 == '${OPEN_COMMAND}'
    Delete "${SHORTCUT}"
    DeleteRegKey HKCU "${TYPE_KEY}"
    ReadRegStr $0 HKCU "${SUFFIX_KEY}" ""
    ${If} $0 == "${FILE_TYPE}"
      DeleteRegValue HKCU "${SUFFIX_KEY}" ""
      DeleteRegKey /ifempty HKCU "${SUFFIX_KEY}"
    ${EndIf}
    !insertmacro TellTheShell
  ${EndIf}
  ReadRegStr $0 HKCU "${APP_KEY}" InstallLocation
  ${If} $0 == "$INSTDIR"
    DeleteRegKey HKCU "${APP_KEY}"
  ${EndIf}
SectionEnd
