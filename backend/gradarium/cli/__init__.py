"""The `gradarium` command. Worker processes import it too, so all else is imported late."""

import sys

_INTERRUPTED = 130  # As shells report Ctrl-C.


def app() -> None:
    try:
        from gradarium.cli.commands import run

        run(sys.argv[1:])
    except KeyboardInterrupt:
        sys.exit(_INTERRUPTED)
