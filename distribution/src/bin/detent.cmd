@echo off
rem Runs Detent's command line from the unpacked archive.
setlocal DisableDelayedExpansion

set "JAVA=java"
if defined JAVA_HOME set "JAVA=%JAVA_HOME%\bin\java"

set "DETENT_LIB=%~dp0..\lib"
set "JARS=%DETENT_LIB%\*"
if not "%~1"=="bridge" goto run

rem The variable of all arguments ignores "shift", so the first one is cut from a copy.
set "JARS=%JARS%;%DETENT_LIB%\bridge\*"
set ARGUMENTS=%*
"%JAVA%" %JAVA_OPTS% --enable-native-access=ALL-UNNAMED -cp "%JARS%" dev.detent.bridge.BridgeCommand %ARGUMENTS:*bridge=%
exit /b %ERRORLEVEL%

:run
"%JAVA%" %JAVA_OPTS% --enable-native-access=ALL-UNNAMED -cp "%JARS%" dev.detent.server.cli.Main %*
exit /b %ERRORLEVEL%
