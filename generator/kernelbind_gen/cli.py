"""The command line. Exit 1 means that a check failed, and 2 bad input or usage."""

import collections
import json
import shlex
import sys
import textwrap
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import click

from kernelbind_gen import (
    explanation,
    journal,
    json_schema,
    output,
    project,
    rendering,
    verification,
)
from kernelbind_gen.changes import comparison, presentation
from kernelbind_gen.changes.model import Report
from kernelbind_gen.importers import drafts, registry
from kernelbind_gen.importers.imported import Options
from kernelbind_gen.plans.package import coverage, plan_packages, unmeant_raw
from kernelbind_gen.problems import InputError, Problem, input_error, suggestion
from kernelbind_gen.spec.loading import JOURNAL, MANIFEST, Changes, SpecError, load_api, load_apis
from kernelbind_gen.spec.model import Api

_FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)
_NEW_FOLDER = click.Path(file_okay=False, path_type=Path)
_spec_option = click.option(
    "--spec",
    type=_FOLDER,
    default="spec",
    show_default=True,
    help="An API folder, or a folder of them.",
)
_out_option = click.option("--out", type=_NEW_FOLDER, default="generated", show_default=True)
_json_option = click.option("--json", "form", flag_value="json", help="Report as JSON.")
_markdown_option = click.option(
    "--markdown", "form", flag_value="markdown", help="Report as Markdown, for a pull request."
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
        except BrokenPipeError:
            raise
        except OSError as failure:
            click.echo(f"{failure.filename}: {failure.strerror}", err=True)
        except RecursionError:
            click.echo("The input's types are nested too deeply.", err=True)
        sys.exit(2)


def _load(spec: Path, changes: Changes | None = None) -> list[Api]:
    """Names that collide in Python are reported along with any other fault."""
    try:
        return load_apis(spec, changes)
    except SpecError as failure:
        problems = failure.problems
        for api in failure.sound:
            try:
                plan_packages(api)
            except InputError as clashes:
                # What was set aside leaves gaps, which are no faults of their own.
                problems = problems + [p for p in clashes.problems if "names no" not in p.message]
        raise InputError(problems) from None


def _rendered(apis: list[Api], out: Path, as_project: bool = False) -> dict[str, str]:
    """A folder that was made a project stays one."""
    is_project = as_project or project.is_one(out)
    return rendering.render(apis) | (project.render(apis, out) if is_project else {})


def _named(name: str, apis: list[Api], spec: Path) -> Api:
    by_name = {api.manifest.name: api for api in apis}
    if name not in by_name:
        raise input_error(spec, f"no API here is called '{name}'{suggestion(name, by_name)}")
    return by_name[name]


def _list(heading: str, names: list[str]) -> None:
    if names:
        click.echo(f"{heading} ({len(names)}):")
        click.echo(textwrap.indent(textwrap.fill(" ".join(names), 96), "  "))


def _show(report: Report, form: str | None) -> None:
    writers = {"json": presentation.as_json, "markdown": presentation.as_markdown}
    click.echo(writers.get(form or "", presentation.as_text)(report))


@click.group(cls=_Commands)
@click.version_option(package_name="kernelbind")
def cli() -> None:
    """Generate Python bindings, stubs and reference pages from a YAML spec."""


@cli.command()
@_spec_option
@_out_option
@click.option("--check", is_flag=True, help="Write nothing; exit 1 if the output is out of date.")
@click.option(
    "--project", "as_project", is_flag=True, help="Also write pyproject.toml and Sphinx's conf.py."
)
def generate(spec: Path, out: Path, check: bool, as_project: bool) -> None:
    """Render the package to OUT/kernelbind, and its pages to OUT/reference."""
    apis = _load(spec)
    _warn(problem for api in apis for problem in (*api.stale, *unmeant_raw(api)))
    files = _rendered(apis, out, as_project)
    if not check:
        output.require_own(out)
        output.apply(output.changes(files, out))
        click.echo(f"Generated {', '.join(api.manifest.name for api in apis)} in {out}.")
        click.echo("\n".join(map(coverage, apis)))
    elif drift := output.differences(files, out):
        words = ["kernelbind-gen", "generate", *["--spec", str(spec)] * (spec != Path("spec"))]
        words += ["--out", str(out)] * (out != Path("generated")) + ["--project"] * as_project
        click.echo("\n".join([*drift, f"To update them, run: {shlex.join(words)}"]), err=True)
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
@click.option("--namespace", help="The package to put it in. By default kernelbind; '' for none.")
@click.option("--library", "libraries", multiple=True, help="A .so, .dll or .dylib file to load.")
@click.option(
    "--uses",
    multiple=True,
    metavar="PACKAGE",
    callback=lambda _context, _option, names: tuple(filter(None, names)) if names else None,
    help="A generated package whose types it takes. By default any that is installed; '' for none.",
)
@click.option("--comments", is_flag=True, help="Take summaries from the header's comments.")
def import_(importer: str, source: Path, out: Path, defines: tuple[str, ...], **given: Any) -> None:
    """Turn an upstream description into an API folder. An overlay there stays as it is.

    SOURCE is the folder that holds scripts/, the cl.xml file, or a header. The options after
    --version are for headers.
    """
    macros = {name: value or "1" for name, _, value in (text.partition("=") for text in defines)}
    journal.complete([out])
    imported = registry.run(importer, source, Options(defines=macros, **given), out)
    _warn(imported.notes)
    changed = registry.changes(imported, out)
    # What it writes into a new folder must generate as it is.
    summary = "" if (out / MANIFEST).exists() else coverage(load_api(out, changed))
    journal.apply(changed, out)
    click.echo(f"Imported {imported.manifest['title']} {imported.manifest['version']} to {out}.")
    if summary and imported.inferred:
        click.echo("Inferred from names, for you to check in api.yaml and overlay/draft.yaml:")
        click.echo(textwrap.indent("\n".join(imported.inferred), "  "))
    click.echo(summary, nl=bool(summary))


@cli.command()
@click.argument("name", metavar="API")
@_include_option
@_spec_option
def verify(name: str, folders: tuple[Path, ...], spec: Path) -> None:
    """Have a C compiler hold the spec against the vendor's headers, and name what each lacks."""
    api = _named(name, load_apis(spec), spec)
    report = verification.verify(api, folders)
    _list("Not checked, because the headers lack them", report.uncovered)
    for kind, names in report.omitted.names.items():
        _list(f"{kind.capitalize()} that the headers have and the spec lacks", names)
    if failure := report.omitted.failure:
        click.echo(f"warning: libclang can't list what the spec lacks: {failure}", err=True)
    if count := report.omitted.outside_filter:
        click.echo(f"The headers have {count} more names, which origin.symbols leaves out.")
    for claim in report.excused:
        reason = api.manifest.headers.differ.get(claim.symbol, "it moves with each release")
        click.echo(f"Known to differ: {claim.symbol} ({claim.kind}): {reason}")
    for claim in report.broken:
        click.echo(f"MISMATCH: {claim.symbol} ({claim.kind}): the spec says that {claim.statement}")
    held = collections.Counter(claim.kind for claim in report.held)
    counts = ", ".join(f"{count} {kind}" for kind, count in sorted(held.items()))
    click.echo(f"{len(report.held)} claims hold ({counts}); {len(report.broken)} do not.")
    sys.exit(1 if report.broken or not report.held else 0)


@cli.command()
@click.argument("c_name")
@_spec_option
def explain(c_name: str, spec: Path) -> None:
    """Print a C name's merged entry, with the file and line of each key, and its plan."""
    known = {api: explanation.paths(api) for api in _load(spec)}
    found = [explanation.explain(api, c_name) for api, names in known.items() if c_name in names]
    if not found:
        closest = suggestion(c_name, (name for names in known.values() for name in names))
        raise input_error(spec, f"no API here defines '{c_name}'{closest}")
    click.echo("\n\n".join(found))


@cli.command()
@click.argument("old", type=_FOLDER)
@click.argument("new", type=_FOLDER)
@_json_option
@_markdown_option
def diff(old: Path, new: Path, form: str | None) -> None:
    """Say what changes from the spec OLD to NEW. Exit 1 if anything breaks."""
    report = comparison.compare(_load(old), _load(new))
    _show(report, form)
    sys.exit(1 if report.breaking else 0)


@cli.command()
@click.argument("name", metavar="API")
@click.argument("source", type=click.Path(exists=True, path_type=Path))
@_version_option
@_include_option
@_spec_option
@_out_option
@click.option("--dry-run", is_flag=True, help="Only report.")
@click.option("--accept-breaking", is_flag=True, help="Write even if something breaks.")
@_json_option
@_markdown_option
def bump(
    name: str,
    source: Path,
    spec: Path,
    out: Path,
    dry_run: bool,
    accept_breaking: bool,
    form: str | None,
    **given: Any,
) -> None:
    """Import a release of API, report what changes, and regenerate: all of it or nothing.

    SOURCE is the release's folder, its cl.xml, or its header. Exit 1 if something breaks and that
    was not accepted.
    """
    if not dry_run:
        journal.complete([spec, *(path.parent for path in spec.glob(f"*/{JOURNAL}"))], out)
    old = _named(name, _load(spec), spec)
    folder = Path(old.sources.documents[0].file).parent
    imported = registry.run_for(old, source, Options(**given), folder)
    _warn(imported.notes)
    changed = registry.changes(imported, folder)
    apis = _load(spec, changed)
    report = comparison.compare([old], [_named(name, apis, spec)], imported.draft)
    if draft := drafts.for_release(imported, report.waiting, old.kind_of, folder):
        report.draft = str(*draft)
        apis = _load(spec, changed := changed | draft)
    if report.breaking and not accept_breaking:
        _show(report, form)
        click.echo("\nNothing was written. To go on all the same: --accept-breaking", err=True)
        sys.exit(1)
    output.require_own(out)
    changed |= output.changes(_rendered(apis, out), out)
    changed = {path: data for path, data in changed.items() if data != output.present(path)}
    report.changes_files |= bool(changed)
    _show(report, form)
    if changed and not dry_run:
        journal.apply(changed, folder)
    done = "would change" if dry_run else "changed"
    click.echo(f"\n{len(changed)} files {done} in {folder} and {out}.", err=True)


@cli.command()
@click.argument("file", type=click.Choice(["api", "definitions"]))
def schema(file: str) -> None:
    """Print the JSON Schema of api.yaml, or of the files in imported/ and overlay/."""
    click.echo(json.dumps(json_schema.schemas()[file], indent=1))
