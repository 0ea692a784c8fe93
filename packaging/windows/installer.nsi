; Installs for the present user, and so needs no administrator. packaging/windows.sh defines VERSION, STAGE (the files),
; REMOVALS (a Delete or RMDir for each), ICON and OUT.
Target amd64-unicode
ManifestDPIAware true
RequestExecutionLevel user
SetCompressor /SOLID lzma

!include MUI2.nsh

!define UNINSTALL_KEY "Software\Microsoft\Windows\CurrentVersion\Uninstall\Sandtable"
!define PROGRAM_KEY "Software\Classes\Applications\sandtable.exe"

Name "Sandtable ${VERSION}"
OutFile "${OUT}"
InstallDir "$LOCALAPPDATA\Programs\Sandtable"
InstallDirRegKey HKCU "${UNINSTALL_KEY}" InstallLocation
BrandingText " "

!define MUI_ICON "${ICON}"
!define MUI_UNICON "${ICON}"
!define MUI_LICENSEPAGE_TEXT_TOP "Sandtable is free software, under these licences."
!define MUI_LICENSEPAGE_TEXT_BOTTOM "They cover passing it on. You need not accept anything to use it."
!define MUI_LICENSEPAGE_BUTTON "&Next >"
!define MUI_FINISHPAGE_RUN "$INSTDIR\sandtable.exe"
!insertmacro MUI_PAGE_LICENSE "${STAGE}/licences/README.txt"
!insertmacro MUI_PAGE_DIRECTORY
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

Section
    SetOutPath "$INSTDIR"
    File /r "${STAGE}/*"
    WriteUninstaller "$INSTDIR\uninstall.exe"

    ; Shortcuts start in this folder.
    SetOutPath "$DOCUMENTS"
    CreateShortcut "$SMPROGRAMS\Sandtable.lnk" "$INSTDIR\sandtable.exe"
    CreateShortcut "$SMPROGRAMS\Sandtable Command Prompt.lnk" "$SYSDIR\cmd.exe" \
        '/k set "PATH=$INSTDIR;%PATH%" && sandtable-cli --help' "$INSTDIR\sandtable.exe"

    ; Offered under "Open with", without taking .json files from the program that has them.
    WriteRegStr HKCU "${PROGRAM_KEY}\shell\open\command" "" '"$INSTDIR\sandtable.exe" "%1"'
    WriteRegStr HKCU "${PROGRAM_KEY}\SupportedTypes" ".json" ""

    WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayName "Sandtable"
    WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayVersion "${VERSION}"
    WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayIcon "$INSTDIR\sandtable.exe"
    WriteRegStr HKCU "${UNINSTALL_KEY}" Publisher "The Sandtable authors"
    WriteRegStr HKCU "${UNINSTALL_KEY}" InstallLocation "$INSTDIR"
    WriteRegStr HKCU "${UNINSTALL_KEY}" UninstallString '"$INSTDIR\uninstall.exe"'
    WriteRegDWORD HKCU "${UNINSTALL_KEY}" NoModify 1
    WriteRegDWORD HKCU "${UNINSTALL_KEY}" NoRepair 1
SectionEnd

; Only what was installed goes, so files that the user has added to the folder stay.
Section Uninstall
    !include "${REMOVALS}"
    Delete "$INSTDIR\uninstall.exe"
    RMDir "$INSTDIR"
    Delete "$SMPROGRAMS\Sandtable.lnk"
    Delete "$SMPROGRAMS\Sandtable Command Prompt.lnk"
    DeleteRegKey HKCU "${PROGRAM_KEY}"
    DeleteRegKey HKCU "${UNINSTALL_KEY}"
SectionEnd
