; windows.py defines the names in capitals, and writes program\, gm-tool.ico, panel.bmp and remove.nsh.
Target amd64-unicode
SetCompressor /SOLID lzma
ManifestDPIAware true
RequestExecutionLevel user

!include FileFunc.nsh
!include LogicLib.nsh
!include MUI2.nsh
!include WinVer.nsh

!define ENTRY "Software\Microsoft\Windows\CurrentVersion\Uninstall\GMTool"
!define CAMPAIGN "GMTool.Campaign"

Name "${NAME}"
OutFile "${OUT}"
BrandingText "${NAME} ${VERSION}"
InstallDir "$LOCALAPPDATA\Programs\${NAME}"
InstallDirRegKey HKCU "${ENTRY}" InstallLocation
AllowSkipFiles off

VIProductVersion "${VERSION}.0"
VIAddVersionKey CompanyName "${AUTHORS}"
VIAddVersionKey FileDescription "${NAME} setup"
VIAddVersionKey FileVersion "${VERSION}"
VIAddVersionKey LegalCopyright "Copyright ${AUTHORS}"
VIAddVersionKey ProductName "${NAME}"
VIAddVersionKey ProductVersion "${VERSION}"

!define MUI_ICON gm-tool.ico
!define MUI_UNICON gm-tool.ico
!define MUI_WELCOMEFINISHPAGE_BITMAP panel.bmp
!define MUI_WELCOMEPAGE_TEXT "This installs ${NAME} ${VERSION} for you alone, in place of any other version. \
    It needs no administrator.$\n$\nYour campaigns and backups stay as they are."
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!define MUI_FINISHPAGE_TEXT "${NAME} is now in the Start menu."
!define MUI_FINISHPAGE_RUN "$INSTDIR\gm-tool.exe"
!insertmacro MUI_PAGE_FINISH
!define MUI_UNCONFIRMPAGE_TEXT_TOP "This removes ${NAME}. Your campaigns and backups stay as they are."
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

!macro GiveUp
    SetErrorLevel 2
    Quit
!macroend

; A running program imports as it goes, so its files must stay. Windows lets nobody write to a loaded library.
!macro WaitUntilClosed
    ${DoWhile} ${FileExists} "$INSTDIR\${PYTHON_DLL}"
        ClearErrors
        FileOpen $0 "$INSTDIR\${PYTHON_DLL}" a
        ${IfNot} ${Errors}
            FileClose $0
            ${Break}
        ${EndIf}
        ${IfNot} ${Cmd} `MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION \
            "${NAME} is open. Close it, then press Retry." /SD IDCANCEL IDRETRY`
            !insertmacro GiveUp
        ${EndIf}
    ${Loop}
!macroend

Function .onInit
    ${IfNot} ${AtLeastBuild} 17763
        MessageBox MB_ICONSTOP "${NAME} needs Windows 10, version 1809, or later." /SD IDOK
        !insertmacro GiveUp
    ${EndIf}
FunctionEnd

Section
    !insertmacro WaitUntilClosed
    ; Only the installed version knows which files are its own. _?= makes it finish before it returns.
    ${If} ${FileExists} "$INSTDIR\uninstall.exe"
        ExecWait '"$INSTDIR\uninstall.exe" /S /UPGRADE _?=$INSTDIR' $0
        ${If} $0 != 0
            MessageBox MB_ICONSTOP "The installed ${NAME} could not be removed. Close it and try again." /SD IDOK
            !insertmacro GiveUp
        ${EndIf}
    ${EndIf}

    SetOutPath "$INSTDIR"
    ; First, so that an installation that is cut short can be removed.
    WriteUninstaller "$INSTDIR\uninstall.exe"
    File /r "program/*"
    CreateShortcut "$SMPROGRAMS\${NAME}.lnk" "$INSTDIR\gm-tool.exe"

    WriteRegStr HKCU "${ENTRY}" DisplayName "${NAME}"
    WriteRegStr HKCU "${ENTRY}" DisplayVersion "${VERSION}"
    WriteRegStr HKCU "${ENTRY}" DisplayIcon "$INSTDIR\gm-tool.exe"
    WriteRegStr HKCU "${ENTRY}" Publisher "${AUTHORS}"
    WriteRegStr HKCU "${ENTRY}" InstallLocation "$INSTDIR"
    WriteRegStr HKCU "${ENTRY}" UninstallString '"$INSTDIR\uninstall.exe"'
    WriteRegStr HKCU "${ENTRY}" QuietUninstallString '"$INSTDIR\uninstall.exe" /S'
    WriteRegDWORD HKCU "${ENTRY}" EstimatedSize ${SIZE}
    WriteRegDWORD HKCU "${ENTRY}" NoModify 1
    WriteRegDWORD HKCU "${ENTRY}" NoRepair 1

    ; Offered under "Open with", without taking over .json.
    WriteRegStr HKCU "Software\Classes\${CAMPAIGN}" "" "${NAME} campaign"
    WriteRegStr HKCU "Software\Classes\${CAMPAIGN}\shell\open\command" "" '"$INSTDIR\gm-tool.exe" "%1"'
    WriteRegStr HKCU "Software\Classes\.json\OpenWithProgids" "${CAMPAIGN}" ""
SectionEnd

Section Uninstall
    !insertmacro WaitUntilClosed
    !include remove.nsh
    ; An upgrade keeps the shortcut and the file type, and with them what the user has pinned or chosen.
    ClearErrors
    ${GetOptions} $CMDLINE /UPGRADE $0
    ${If} ${Errors}
        Delete "$INSTDIR\uninstall.exe"
        RMDir "$INSTDIR"
        Delete "$SMPROGRAMS\${NAME}.lnk"
        DeleteRegKey HKCU "${ENTRY}"
        DeleteRegKey HKCU "Software\Classes\${CAMPAIGN}"
        DeleteRegValue HKCU "Software\Classes\.json\OpenWithProgids" "${CAMPAIGN}"
    ${EndIf}
SectionEnd
