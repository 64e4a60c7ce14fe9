"""The `gcn-emu` command."""

import signal
import sys

from gcn_emu._native import command


def main() -> int:
    # Python's handler would wait for the command to return.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    return command(["gcn-emu", *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())
