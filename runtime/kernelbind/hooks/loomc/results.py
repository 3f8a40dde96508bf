"""A fault in the source is no failed status, but a result that has failed."""

from __future__ import annotations

from kernelbind import loomc
from kernelbind import runtime as rt


class CompileError(loomc.Error):
    """The Loom source has a fault. The message lists the diagnostics with their places."""

    result: loomc.Result
    """The result that failed."""
    diagnostics: list[loomc.Diagnostic]
    """All that the compiler had to say."""


def diagnostics(result: loomc.Result) -> list[loomc.Diagnostic]:
    """Their size differs between builds, so each is asked for on its own."""
    return list(filter(None, map(result.diagnostic_at, range(result.diagnostic_count()))))


def artifacts(result: loomc.Result) -> list[loomc.Artifact]:
    return list(filter(None, map(result.artifact_at, range(result.artifact_count()))))


def _line(diagnostic: loomc.Diagnostic) -> str:
    at = diagnostic.range
    file = at.source and at.source.identifier()
    place = f"{file or 'source'}:{at.start_line}:{at.start_column}: " * bool(at.start_line)
    return f"{place}{diagnostic.severity.name.lower()} {diagnostic.code}: {diagnostic.message}"


def _require_success(result: loomc.Result, function: str) -> None:
    if not result.succeeded():
        is_cancelled = result.state() == loomc.ResultState.CANCELLED
        code = loomc.StatusCode.CANCELLED if is_cancelled else loomc.StatusCode.INVALID_ARGUMENT
        found = diagnostics(result)
        failure = CompileError(code, function, "\n".join(map(_line, found)))
        failure.result, failure.diagnostics = result, found
        raise failure


def parsed(
    module: loomc.Module | None, result: loomc.Result, workspace: loomc.Workspace
) -> tuple[loomc.Module, loomc.Result]:
    """A module lives in its workspace, which takes one thread at a time. So they share a lock."""
    _require_success(result, "loomc_module_deserialize_from_source")
    assert module is not None
    rt.resource(module).share_lock(rt.resource(workspace))
    return module, result


def pipeline(
    program: loomc.PassProgram | None, result: loomc.Result
) -> tuple[loomc.PassProgram, loomc.Result]:
    _require_success(result, "loomc_pass_program_create_from_target_pipeline")
    assert program is not None
    return program, result


def require_compiled(result: loomc.Result) -> None:
    _require_success(result, "loomc_compile_module")
