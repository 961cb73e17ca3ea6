"""Where the self-contained app starts. Its two programs are this script under two names."""

import os
import subprocess
import sys
from pathlib import Path

from momentum_service.cli import launch, main

program = Path(sys.executable)
if sys.platform == "linux":
    # PyInstaller points this at the app's own libraries, which would break the browser that we start.
    os.environ["LD_LIBRARY_PATH"] = os.environ.pop("LD_LIBRARY_PATH_ORIG", "")

if program.stem.lower() == "momentum":
    main()
elif sys.platform == "darwin":
    # Finder does not start an app that is still running, so a second double click would open no page.
    subprocess.Popen(
        [program.with_name("momentum"), "launch", *sys.argv[1:]],
        env=os.environ | {"PYINSTALLER_RESET_ENVIRONMENT": "1"},
        start_new_session=True,
    )
else:
    launch()
