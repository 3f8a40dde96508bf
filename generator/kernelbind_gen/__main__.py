"""The ``kernelbind-gen`` command."""

import gc
import sys


def main() -> None:
    # A command is brief, and keeps nearly all that it builds. Collecting would be a fifth of it.
    gc.disable()
    try:
        from kernelbind_gen.cli import cli
    except ModuleNotFoundError as missing:
        print(f"kernelbind-gen needs {missing.name}: install the 'gen' extra", file=sys.stderr)
        sys.exit(2)
    cli(prog_name="kernelbind-gen")


if __name__ == "__main__":
    main()
