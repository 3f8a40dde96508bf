"""The command line. Exit 1 means that a check failed, and 2 bad input or usage."""

import collections
import sys
import textwrap
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import click

from kernelbind_gen import output, rendering, verification
from kernelbind_gen.importers import registry
from kernelbind_gen.importers.imported import Options
from kernelbind_gen.problems import InputError, Problem, input_error, suggestion
from kernelbind_gen.spec.loading import load_apis

_FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)
_NEW_FOLDER = click.Path(file_okay=False, path_type=Path)
_spec_option = click.option(
    "--spec",
    type=_FOLDER,
    default="spec",
    show_default=True,
    help="An API folder, or a folder of them.",
)
_include_option = click.option(
    "-I", "folders", type=_FOLDER, multiple=True, help="A folder of headers."
)
_version_option = click.option(
    "--version", help="The release's version, where SOURCE does not state all of it."
)


def _warn(problems: Iterable[Problem]) -> None:
    for problem in problems:
        click.echo(f"warning: {problem}", err=True)


class _Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except InputError as failure:
            click.echo(str(failure), err=True)
        except OSError as failure:
            click.echo(f"{failure.filename}: {failure.strerror}", err=True)
        sys.exit(2)


@click.group(cls=_Commands)
@click.version_option(package_name="kernelbind")
def cli() -> None:
    """Generate Python bindings, stubs and reference pages from a YAML spec."""


@cli.command()
@_spec_option
@click.option("--out", type=_NEW_FOLDER, default="generated", show_default=True)
@click.option("--check", is_flag=True, help="Write nothing; exit 1 if the output is out of date.")
def generate(spec: Path, out: Path, check: bool) -> None:
    """Render the package to OUT/kernelbind, and its pages to OUT/reference."""
    apis = load_apis(spec)
    _warn(problem for api in apis for problem in api.stale)
    files = rendering.render(apis)
    if not check:
        output.write(files, out)
        click.echo(f"Generated {', '.join(api.manifest.name for api in apis)} in {out}.")
    elif drift := output.differences(files, out):
        click.echo("\n".join([*drift, "Run 'kernelbind-gen generate' to update them."]), err=True)
        sys.exit(1)
    else:
        click.echo(f"{out} is up to date.")


@cli.command("import")
@click.argument("importer", type=click.Choice(sorted(registry.IMPORTERS)))
@click.argument("source", type=click.Path(exists=True, path_type=Path))
@click.option("--out", type=_NEW_FOLDER, required=True, help="The API folder to write.")
@_version_option
@_include_option
@click.option("-D", "defines", multiple=True, metavar="NAME[=VALUE]", help="Define a macro.")
@click.option("--symbols", multiple=True, metavar="GLOB", help="Import these, and their types.")
@click.option("--name", help="The package's name. By default, the functions' prefix.")
@click.option("--library", "libraries", multiple=True, help="A file name of the library on Linux.")
def import_(importer: str, source: Path, out: Path, defines: tuple[str, ...], **given: Any) -> None:
    """Turn an upstream description into an API folder. An overlay there stays as it is.

    SOURCE is the folder that holds scripts/, the cl.xml file, or a header. The options after
    --version are for headers.
    """
    macros = {name: value or "1" for name, _, value in (text.partition("=") for text in defines)}
    imported = registry.run(importer, source, Options(defines=macros, **given), out)
    _warn(imported.notes)
    registry.write(imported, out)
    click.echo(f"Imported {imported.manifest['title']} {imported.manifest['version']} to {out}.")


@cli.command()
@click.argument("name", metavar="API")
@_include_option
@_spec_option
def verify(name: str, folders: tuple[Path, ...], spec: Path) -> None:
    """Have a C compiler hold the spec against the vendor's headers."""
    apis = {api.manifest.name: api for api in load_apis(spec)}
    if name not in apis:
        raise input_error(spec, f"no API here is called '{name}'{suggestion(name, apis)}")
    report = verification.verify(apis[name], folders)
    if report.uncovered:
        click.echo(f"Not checked, because the headers lack them ({len(report.uncovered)}):")
        click.echo(textwrap.indent(textwrap.fill(" ".join(report.uncovered), 96), "  "))
    for claim in report.excused:
        reason = apis[name].manifest.headers.differ.get(claim.symbol, "it moves with each release")
        click.echo(f"Known to differ: {claim.symbol} ({claim.kind}): {reason}")
    for claim in report.broken:
        click.echo(f"MISMATCH: {claim.symbol} ({claim.kind}): the spec says that {claim.statement}")
    held = collections.Counter(claim.kind for claim in report.held)
    counts = ", ".join(f"{count} {kind}" for kind, count in sorted(held.items()))
    click.echo(f"{len(report.held)} claims hold ({counts}); {len(report.broken)} do not.")
    sys.exit(1 if report.broken or not report.held else 0)
