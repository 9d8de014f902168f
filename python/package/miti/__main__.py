"""The `miti` command, which is also `python -m miti`."""

import signal
import sys

from . import _native


def main() -> int:
    """Runs the command, and returns its exit status."""
    # Python's handler would only note a Ctrl-C until the command returned. Without it Ctrl-C ends the
    # process, unless the command catches it to pause a job.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    return _native.run_command(["miti", *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())
