; Discern's installer: for one user, with no administrator rights. packages.py gives the defines.

Target ${TARGET}
Name "Discern"
OutFile "${OUTPUT}"
BrandingText "Discern ${VERSION}"
RequestExecutionLevel user
ManifestDPIAware true
AllowSkipFiles off
SetCompressor /SOLID lzma
; Wide enough to see that the two programs are almost the same bytes.
SetCompressorDictSize 32

!define UNINSTALLER "Uninstall Discern.exe"
!define UNINSTALL_KEY "Software\Microsoft\Windows\CurrentVersion\Uninstall\Discern"
!define STATUS_REFUSED 2

InstallDir "$LOCALAPPDATA\Programs\Discern"
InstallDirRegKey HKCU "${UNINSTALL_KEY}" "InstallLocation"

!ifdef SIGNED
  !uninstfinalize '$%DISCERN_SIGN_COMMAND% "%1"' = 0
!endif

!include LogicLib.nsh
!include MUI2.nsh
!include WinVer.nsh
!include x64.nsh

!define MUI_ICON "${ICON}"
!define MUI_UNICON "${ICON}"
!define MUI_WELCOMEFINISHPAGE_BITMAP "${PANEL}"
!define MUI_WELCOMEFINISHPAGE_BITMAP_STRETCH AspectFitHeight
!define MUI_FINISHPAGE_RUN "$INSTDIR\${APP}"
!define MUI_FINISHPAGE_NOREBOOTSUPPORT
!insertmacro MUI_PAGE_DIRECTORY
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English
!insertmacro MUI_LANGUAGE SimpChinese

LangString TooOld ${LANG_ENGLISH} "Discern needs 64-bit Windows 10 (version 1809) or later."
LangString TooOld ${LANG_SIMPCHINESE} "Discern 需要 64 位 Windows 10（版本 1809）或更高版本。"
LangString Running ${LANG_ENGLISH} "Discern is running. Close it, then press Retry."
LangString Running ${LANG_SIMPCHINESE} "Discern 正在运行。请先关闭它，然后点击“重试”。"
LangString ReadOnly ${LANG_ENGLISH} "You cannot write to $INSTDIR. Choose another folder."
LangString ReadOnly ${LANG_SIMPCHINESE} "无法写入 $INSTDIR。请选择其他文件夹。"
LangString Project ${LANG_ENGLISH} "Discern project"
LangString Project ${LANG_SIMPCHINESE} "Discern 项目"
LangString Model ${LANG_ENGLISH} "Discern model"
LangString Model ${LANG_SIMPCHINESE} "Discern 模型"

VIProductVersion "${NUMERIC_VERSION}"
VIAddVersionKey /LANG=0 ProductName "Discern"
VIAddVersionKey /LANG=0 ProductVersion "${VERSION}"
VIAddVersionKey /LANG=0 FileVersion "${VERSION}"
VIAddVersionKey /LANG=0 FileDescription "Discern Setup"
VIAddVersionKey /LANG=0 LegalCopyright "Discern maintainers"

!macro Refuse
  SetErrorLevel ${STATUS_REFUSED}
  Quit
!macroend

; A running program cannot be opened for writing. Deleting the files around it would wreck it.
!macro WaitUntilClosed PROGRAM
  ${DoWhile} ${FileExists} "${PROGRAM}"
    ClearErrors
    FileOpen $0 "${PROGRAM}" a
    ${IfNot} ${Errors}
      FileClose $0
      ${Break}
    ${EndIf}
    ${If} ${Cmd} `MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION "$(Running)" /SD IDCANCEL IDCANCEL`
      !insertmacro Refuse
    ${EndIf}
  ${Loop}
!macroend

; Only what the installer put there: the user may keep files of their own in the folder.
!macro RemoveProgram FOLDER
  !insertmacro WaitUntilClosed "${FOLDER}\${APP}"
  !insertmacro WaitUntilClosed "${FOLDER}\${CONSOLE}"
  RMDir /r "${FOLDER}\${RUNTIME}"
  Delete "${FOLDER}\${APP}"
  Delete "${FOLDER}\${CONSOLE}"
  Delete "${FOLDER}\${NOTICES}"
  Delete "${FOLDER}\${UNINSTALLER}"
!macroend

!macro Associate SUFFIX CLASS DESCRIPTION
  WriteRegStr HKCU "Software\Classes\${SUFFIX}" "" "${CLASS}"
  WriteRegStr HKCU "Software\Classes\${CLASS}" "" "${DESCRIPTION}"
  WriteRegStr HKCU "Software\Classes\${CLASS}\DefaultIcon" "" "$INSTDIR\${APP},0"
  WriteRegStr HKCU "Software\Classes\${CLASS}\shell\open\command" "" '"$INSTDIR\${APP}" "%1"'
!macroend

!macro Dissociate SUFFIX CLASS
  DeleteRegKey HKCU "Software\Classes\${CLASS}"
  ReadRegStr $0 HKCU "Software\Classes\${SUFFIX}" ""
  ${If} $0 == "${CLASS}"
    DeleteRegKey HKCU "Software\Classes\${SUFFIX}"
  ${EndIf}
!macroend

!macro RefreshExplorer
  System::Call "shell32::SHChangeNotify(i 0x08000000, i 0, p 0, p 0)" ; SHCNE_ASSOCCHANGED
!macroend

Function .onInit
  ${IfNot} ${RunningX64}
  ${OrIfNot} ${AtLeastBuild} 17763
    MessageBox MB_ICONSTOP "$(TooOld)" /SD IDOK
    !insertmacro Refuse
  ${EndIf}
FunctionEnd

Section
  CreateDirectory "$INSTDIR"
  ClearErrors
  GetTempFileName $0 "$INSTDIR"
  ${If} ${Errors}
    MessageBox MB_ICONSTOP "$(ReadOnly)" /SD IDOK
    !insertmacro Refuse
  ${EndIf}
  Delete $0

  ; An older version's libraries must not be loaded beside the new ones.
  !insertmacro RemoveProgram "$INSTDIR"
  ReadRegStr $1 HKCU "${UNINSTALL_KEY}" "InstallLocation"
  ${If} $1 != ""
  ${AndIf} $1 != $INSTDIR
    !insertmacro RemoveProgram "$1"
    RMDir "$1"
  ${EndIf}

  SetOutPath "$INSTDIR"
  File /r "${FROZEN}\*"
  WriteUninstaller "$INSTDIR\${UNINSTALLER}"

  ; A shortcut starts in the current output folder, which is where file dialogs would then open.
  SetOutPath "$PROFILE"
  CreateShortcut "$SMPROGRAMS\Discern.lnk" "$INSTDIR\${APP}"
  !insertmacro Associate ".discern" "Discern.Project" "$(Project)"
  !insertmacro Associate ".dmodel" "Discern.Model" "$(Model)"
  !insertmacro RefreshExplorer

  WriteRegStr HKCU "${UNINSTALL_KEY}" "DisplayName" "Discern"
  WriteRegStr HKCU "${UNINSTALL_KEY}" "DisplayVersion" "${VERSION}"
  WriteRegStr HKCU "${UNINSTALL_KEY}" "DisplayIcon" "$INSTDIR\${APP},0"
  WriteRegStr HKCU "${UNINSTALL_KEY}" "InstallLocation" "$INSTDIR"
  WriteRegStr HKCU "${UNINSTALL_KEY}" "UninstallString" '"$INSTDIR\${UNINSTALLER}"'
  WriteRegStr HKCU "${UNINSTALL_KEY}" "QuietUninstallString" '"$INSTDIR\${UNINSTALLER}" /S'
  WriteRegDWORD HKCU "${UNINSTALL_KEY}" "NoModify" 1
  WriteRegDWORD HKCU "${UNINSTALL_KEY}" "NoRepair" 1
  SectionGetSize 0 $0
  WriteRegDWORD HKCU "${UNINSTALL_KEY}" "EstimatedSize" $0
SectionEnd

Section Uninstall
  !insertmacro RemoveProgram "$INSTDIR"
  RMDir "$INSTDIR"
  Delete "$SMPROGRAMS\Discern.lnk"
  !insertmacro Dissociate ".discern" "Discern.Project"
  !insertmacro Dissociate ".dmodel" "Discern.Model"
  !insertmacro RefreshExplorer
  DeleteRegKey HKCU "${UNINSTALL_KEY}"
SectionEnd
