; build_windows.py defines VERSION, and STAGED, the folder that holds what it has gathered.
Target amd64-unicode
ManifestDPIAware true
RequestExecutionLevel user
; LZMA would be smaller, but adds minutes to every build.
SetCompressor zlib
AllowSkipFiles off

; The only folder that is ever deleted whole. Its name is one that nobody else's would have.
!define RUNTIME "$INSTDIR\drappello-python"
!define PYTHON "${RUNTIME}\python.exe"
!define ICON "$INSTDIR\drappello.ico"
!define LAUNCH "-m drappello launch --language $(LanguageCode)"
!define MENU "$SMPROGRAMS\Drappello"
!define KEY "Software\Microsoft\Windows\CurrentVersion\Uninstall\Drappello"

Name "Drappello"
BrandingText "Drappello ${VERSION}"
OutFile "${STAGED}/installer.exe"
InstallDir "$LOCALAPPDATA\Programs\Drappello"
InstallDirRegKey HKCU "${KEY}" "InstallLocation"

!include LogicLib.nsh
!include MUI2.nsh

!define MUI_ICON "${STAGED}/drappello.ico"
!define MUI_UNICON "${STAGED}/drappello.ico"
!define MUI_LANGDLL_REGISTRY_ROOT HKCU
!define MUI_LANGDLL_REGISTRY_KEY "${KEY}"
!define MUI_LANGDLL_REGISTRY_VALUENAME "InstallerLanguage"
!define MUI_LANGDLL_WINDOWTITLE "Drappello"
; It is asked before there is a language to ask in.
!define MUI_LANGDLL_INFO "Lingua / Language"
!define MUI_LANGDLL_ALWAYSSHOW

!define MUI_WELCOMEPAGE_TEXT "$(Welcome)"
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!define MUI_FINISHPAGE_TEXT "$(Finished)"
!define MUI_FINISHPAGE_TEXT_LARGE
!define MUI_FINISHPAGE_RUN "${PYTHON}"
!define MUI_FINISHPAGE_RUN_PARAMETERS "${LAUNCH}"
!insertmacro MUI_PAGE_FINISH
!define MUI_UNCONFIRMPAGE_TEXT_TOP "$(DataStays)"
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES

!insertmacro MUI_LANGUAGE Italian
!insertmacro MUI_LANGUAGE English
!insertmacro MUI_RESERVEFILE_LANGDLL
!include "${STAGED}/wording.nsh"

!macro RemoveProgram
  ; Windows lets nobody write to a program that is running.
  ${DoWhile} ${FileExists} "${PYTHON}"
    ClearErrors
    FileOpen $0 "${PYTHON}" a
    ${IfNot} ${Errors}
      FileClose $0
      ${Break}
    ${EndIf}
    ${If} ${Cmd} `MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION "$(StillRunning)" /SD IDCANCEL IDCANCEL`
      SetErrorLevel 2
      Quit
    ${EndIf}
  ${Loop}
  ; An upgrade too removes it all: Django would load a migration that an older version left behind.
  RMDir /r "${RUNTIME}"
  Delete "${MENU}\*.lnk"
!macroend

Function .onInit
  !insertmacro MUI_LANGDLL_DISPLAY
FunctionEnd

Function un.onInit
  !insertmacro MUI_UNGETLANGUAGE
FunctionEnd

Section
  ; Only Windows 10 and later have this value.
  ReadRegDWORD $0 HKLM "Software\Microsoft\Windows NT\CurrentVersion" "CurrentMajorVersionNumber"
  ${If} $0 < 10
    MessageBox MB_OK|MB_ICONSTOP "$(OldWindows)" /SD IDOK
    SetErrorLevel 2
    Quit
  ${EndIf}

  !insertmacro RemoveProgram
  SetOutPath "${RUNTIME}"
  File /r "${STAGED}/runtime/*"
  SetOutPath "$INSTDIR"
  File "${STAGED}/drappello.ico"
  File "drappello.cmd"
  WriteUninstaller "$INSTDIR\uninstall.exe"

  CreateDirectory "${MENU}"
  CreateShortcut "$DESKTOP\Drappello.lnk" "${PYTHON}" "${LAUNCH}" "${ICON}"
  CreateShortcut "${MENU}\Drappello.lnk" "${PYTHON}" "${LAUNCH}" "${ICON}"
  CreateShortcut "${MENU}\$(Commands).lnk" "$SYSDIR\cmd.exe" \
    "/k set DRAPPELLO_LANGUAGE=$(LanguageCode)&& drappello --help"

  WriteRegStr HKCU "${KEY}" "DisplayName" "Drappello"
  WriteRegStr HKCU "${KEY}" "DisplayVersion" "${VERSION}"
  WriteRegStr HKCU "${KEY}" "DisplayIcon" "${ICON}"
  WriteRegStr HKCU "${KEY}" "InstallLocation" "$INSTDIR"
  WriteRegStr HKCU "${KEY}" "InstallerLanguage" "$LANGUAGE"
  WriteRegStr HKCU "${KEY}" "UninstallString" '"$INSTDIR\uninstall.exe"'
  WriteRegDWORD HKCU "${KEY}" "NoModify" 1
  WriteRegDWORD HKCU "${KEY}" "NoRepair" 1
SectionEnd

Section Uninstall
  !insertmacro RemoveProgram
  RMDir "${MENU}"
  Delete "$DESKTOP\Drappello.lnk"
  Delete "${ICON}"
  Delete "$INSTDIR\drappello.cmd"
  Delete "$INSTDIR\uninstall.exe"
  RMDir "$INSTDIR"
  DeleteRegKey HKCU "${KEY}"
SectionEnd
