@echo off
rem Opens the window. Arguments go to gm-tool.
call "%~dp0prepare.cmd"
if %errorlevel% neq 0 exit /b %errorlevel%
"%~dp0..\.venv\Scripts\gm-tool.exe" %*
exit /b %errorlevel%
