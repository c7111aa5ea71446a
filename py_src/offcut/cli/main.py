"""The command line: `offcut serve` and `offcut build DIR`."""

import argparse
import sys
from importlib.metadata import version
from pathlib import Path

from offcut.cli.publish import publish
from offcut.cli.serve import serve
from offcut.cli.site import build_site
from offcut.cli.tools import BuildError


def main() -> None:
    options = _parser().parse_args()
    try:
        if options.command == "serve":
            serve(build_site(), options.port)
        else:
            site = build_site()
            publish(site, options.folder)
            print(f"Wrote {len(site)} files to {options.folder}")
    except (BuildError, OSError) as error:
        sys.exit(f"offcut: {error}")
    except KeyboardInterrupt:
        sys.exit(130)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="offcut", description="Paper physics for the web.")
    parser.add_argument("--version", action="version", version=f"offcut {version('offcut')}")
    commands = parser.add_subparsers(dest="command", required=True)
    serving = commands.add_parser("serve", help="build the site and serve it on this computer")
    serving.add_argument("--port", type=_port, help="default: 8000, or any free one if it is taken")
    building = commands.add_parser("build", help="write the site to a folder, for any static host")
    building.add_argument("folder", metavar="DIR", type=Path)
    return parser


def _port(text: str) -> int:
    if not (text.isdecimal() and int(text) <= 65535):
        raise argparse.ArgumentTypeError(f"must be a whole number from 0 to 65535, got {text!r}")
    return int(text)
