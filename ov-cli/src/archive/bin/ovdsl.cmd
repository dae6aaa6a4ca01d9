@echo off
rem The ovdsl command. It needs Java 25 or later, in JAVA_HOME or on the path. OVDSL_JAVA_OPTS adds JVM options.
setlocal
set "OVDSL_JAVA=java"
if exist "%JAVA_HOME%\bin\java.exe" set "OVDSL_JAVA=%JAVA_HOME%\bin\java.exe"
"%OVDSL_JAVA%" --enable-native-access=ALL-UNNAMED -XX:+UseSerialGC %OVDSL_JAVA_OPTS% -cp "%~dp0..\lib\*" dev.ovdsl.cli.Main %*
exit /b %ERRORLEVEL%
