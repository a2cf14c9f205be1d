"""What the built program runs."""

import os
import sys

from linviz.cli import main_from_icon

if "LINVIZ_TRIAL" in os.environ:
    import trial

    trial.begin()
sys.exit(main_from_icon())
