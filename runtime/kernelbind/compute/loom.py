"""From Loom source to launch configs."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from kernelbind import runtime as rt

if TYPE_CHECKING:
    from kernelbind import loomc


class LoomKernel:
    """Compiles one kernel of a Loom module for a target, such as ``"amdgpu:gfx1100"``.

    A mistake in the source raises ``loomc.CompileError``, with its line and column.
    """

    def __init__(self, source: str, name: str, target: str) -> None:
        from kernelbind import loomc

        for label, text in {"source": source, "name": name, "target": target}.items():
            rt.text(text, label)
        environment, workspace = loomc.TargetEnvironment(), loomc.Workspace()
        targets = loomc.ContextTargetOptions(target_environment=environment)
        context = loomc.Context(loomc.ContextOptions(next=[targets]))
        passes, _ = context.pass_program_create_from_target_pipeline()
        text_source = loomc.Source(loomc.SourceOptions(identifier=f"{name}.loom", contents=source))
        module, _ = context.module_deserialize_from_source(workspace, text_source)
        profile = environment.select_profile(target)
        wanted = loomc.TargetSpecialization(function_symbol=name, target_profile=profile)
        options = loomc.CompileOptions(
            artifact_flags=loomc.CompileArtifactFlags.LAUNCH_CONFIG,
            next=[loomc.TargetSpecializationOptions(specializations=[wanted])],
        )
        result = loomc.Compiler(context).compile_module(workspace, passes, module, options)
        (artifact,) = (a for a in result.artifacts if a.kind == loomc.ArtifactKind.LAUNCH_CONFIG)
        self._program = loomc.LaunchConfigProgram.load(artifact)
        self._function, self._target = self._program.lookup_function(name), target

    def launch_config(self, *workload: Any) -> loomc.LaunchConfig:
        """Returns how to launch it for these workload arguments, for :meth:`Kernel.configure`."""
        return self._program.invoke(self._function, workload)

    def __repr__(self) -> str:
        listed = ", ".join(name for name, _ in self._function.parameters or ())
        return f"<LoomKernel {self._function.name}({listed}) for {self._target}>"
