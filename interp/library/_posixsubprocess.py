"""Lets `subprocess` be imported. No process can be started."""

from _missing import missing

fork_exec = missing("subprocess", "Popen")["Popen"]
