@echo off
rem Runs the tests with no screen. Arguments go to pytest.
setlocal
cd /d "%~dp0.."
call scripts\prepare.cmd dev
if %errorlevel% neq 0 exit /b %errorlevel%
set QT_QPA_PLATFORM=offscreen
.venv\Scripts\python.exe -m pytest %*
exit /b %errorlevel%
