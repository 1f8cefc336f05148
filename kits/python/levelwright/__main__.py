"""Runs the installed program, for a system on which pip's folder of scripts is not on the path."""

import signal
import subprocess
import sys
from importlib.metadata import files

installed = [file for file in files("levelwright") or [] if file.name in ("levelwright", "levelwright.exe")]
with subprocess.Popen([str(installed[0].locate()), *sys.argv[1:]]) as program:
    # Ctrl-C reaches the program by itself.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, lambda *_: program.terminate())
    sys.exit(program.wait())
