@echo off
rem Makes or refreshes .venv. "prepare dev" adds the test tools. PYTHON chooses the Python.
setlocal
if defined PYTHON goto chosen
rem The installer from python.org puts only "py" on PATH, and most others only "python".
py -3 -c "" >nul 2>&1
if %errorlevel% equ 0 goto launcher
set "PYTHON=python"

:chosen
"%PYTHON%" -c "" >nul 2>&1
if %errorlevel% neq 0 goto missing
"%PYTHON%" "%~dp0prepare.py" %*
exit /b %errorlevel%

:launcher
py -3 "%~dp0prepare.py" %*
exit /b %errorlevel%

:missing
echo GM Tool needs Python 3.11 or later, and none was found. Install it, or set PYTHON to its python.exe. 1>&2
exit /b 1
