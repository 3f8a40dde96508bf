"""``python -m kernelbind``."""

import argparse
import json

from kernelbind.doctor import report


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m kernelbind")
    doctor = parser.add_subparsers(required=True, metavar="COMMAND").add_parser(
        "doctor", help="list the libraries and devices that were found, and what to install"
    )
    doctor.add_argument("--json", action="store_true", help="report as JSON")
    doctor.add_argument(
        "--timeout", type=float, default=30, metavar="SECONDS", help="for each probe (default: 30)"
    )
    options = parser.parse_args()
    found = report.examine(options.timeout)
    print(json.dumps(found, indent=2) if options.json else report.as_text(found))


if __name__ == "__main__":
    main()
