"""From source text to launch config, on the library that KERNELBIND_LOOMC_LIBRARY names."""

import os
from pathlib import Path

import pytest

from kernelbind import loomc
from kernelbind.errors import InUseError
from support import machine
from support.memory import churn

pytestmark = pytest.mark.skipif(
    not os.environ.get("KERNELBIND_LOOMC_LIBRARY"),
    reason="KERNELBIND_LOOMC_LIBRARY names no library",
)
KERNELS = Path(__file__).with_name("kernels")


class Toolchain:
    def __init__(self):
        self.environment = loomc.TargetEnvironment()
        targets = loomc.ContextTargetOptions(target_environment=self.environment)
        self.context, self.workspace = (
            loomc.Context(loomc.ContextOptions(next=[targets])),
            loomc.Workspace(),
        )
        self.passes, _ = self.context.pass_program_create_from_target_pipeline()

    def parse(self, text):
        source = loomc.Source(loomc.SourceOptions(identifier="k.loom", contents=text))
        return self.context.module_deserialize_from_source(self.workspace, source)[0]

    def compile(self, module, name, target="gfx1100"):
        profile = self.environment.select_profile(f"amdgpu:{target}")
        wanted = loomc.TargetSpecialization(function_symbol=name, target_profile=profile)
        options = loomc.CompileOptions(
            artifact_flags=loomc.CompileArtifactFlags.LAUNCH_CONFIG,
            next=[loomc.TargetSpecializationOptions(specializations=[wanted])],
        )
        return loomc.Compiler(self.context).compile_module(
            self.workspace, self.passes, module, options
        )

    def artifact(self, name, target="gfx1100", text=None):
        result = self.compile(
            self.parse(text or (KERNELS / f"{name}.loom").read_text()), name, target
        )
        return next(a for a in result.artifacts if a.kind is loomc.ArtifactKind.LAUNCH_CONFIG)


@pytest.fixture
def tools():
    return Toolchain()


@pytest.mark.parametrize(
    ("name", "target", "arguments", "expected"),
    [
        ("tiles", "gfx1100", [1920, 1080, 3], [40, 270, 3, 48, 4, 1, 1, 1, 1, 32, 0]),
        ("tiles", "gfx942", [1000, 30, 1], [21, 8, 1, 48, 4, 1, 1, 1, 1, 64, 0]),
        ("tiles", "gfx1100", [49, 5, 2], [2, 2, 2, 48, 4, 1, 1, 1, 1, 32, 0]),
        ("tiles", "gfx1100", [0, 0, 0], [0, 0, 0, 48, 4, 1, 1, 1, 1, 32, 0]),
        ("staged", "gfx1100", [], [5, 3, 2, 64, 1, 1, 1, 1, 1, 32, 256]),
        ("staged", "gfx942", [], [5, 3, 2, 64, 1, 1, 1, 1, 1, 64, 256]),
        ("paired", "gfx1250", [], [8, 6, 1, 96, 1, 1, 2, 3, 1, 32, 0]),
    ],
)
def test_launch_configs(name, target, arguments, expected):
    artifact = Toolchain().artifact(name, target)
    churn()
    program = loomc.LaunchConfigProgram.load(artifact)
    del artifact
    config = program.invoke(program.lookup_function(name), arguments)
    found = [*config.workgroup_count, *config.workgroup_size, *config.workgroup_cluster_size]
    assert [*found, config.subgroup_size, config.workgroup_storage_bytes] == expected


def test_the_program_that_sets_the_names(tools, capsys):
    artifact = tools.artifact("tiles")

    program = loomc.LaunchConfigProgram.load(artifact)
    config = program.invoke(program.lookup_function("tiles"), [1920, 1080, 3])
    print(config.workgroup_count.x, config.subgroup_size, config.workgroup_storage_bytes)

    assert capsys.readouterr().out == "40 32 0\n"
    assert (artifact.format, artifact.identifier) == ("loombc", "launch-config.loombc")


def test_a_parse_error_has_its_line_and_column(tools):
    with pytest.raises(loomc.CompileError, match=r"k\.loom:1:16: error PARSE/003") as failure:
        tools.parse("kernel.def @x( {")
    first = failure.value.diagnostics[0]
    assert (first.severity, first.range.start_column) == (loomc.DiagnosticSeverity.ERROR, 16)
    assert failure.value.result.state() is loomc.ResultState.FAILED


def test_failed_statuses(tools):
    text = (KERNELS / "tiles.loom").read_text()
    with pytest.raises(loomc.NotFoundError, match="absent"):
        tools.compile(tools.parse(text), "absent")
    with pytest.raises(loomc.InvalidArgumentError, match="gfx0"):
        tools.environment.select_profile("amdgpu:gfx0")
    program = loomc.LaunchConfigProgram.load(tools.artifact("tiles"))
    with pytest.raises(loomc.NotFoundError):
        program.lookup_function("@tiles")
    with pytest.raises(loomc.OutOfRangeError):
        program.invoke(program.lookup_function("tiles"), [1, 1, 2**32])
    junk = loomc.Artifact(kind=4, format="loombc", contents=loomc.ByteSequence(b"junk"))
    with pytest.raises(loomc.InvalidArgumentError):
        loomc.LaunchConfigProgram.load(junk)


def test_a_module_serves_one_compile_and_one_context(tools):
    module = tools.parse((KERNELS / "tiles.loom").read_text())
    with pytest.raises(ValueError, match="module belongs to another context"):
        Toolchain().compile(module, "tiles")
    tools.compile(module, "tiles")
    with pytest.raises(ValueError, match="parse it again"):
        tools.compile(module, "tiles", "gfx942")


def test_argument_types_are_read_from_the_artifact(tools):
    text = """
    kernel.def @narrow(%n: i32) {
      %one = index.constant 1 : index
      %count = index.cast %n : i32 to index
      kernel.launch.config workgroups(%count, %one, %one) workgroup_size(%one, %one, %one) : index
    } launch() {
      kernel.return
    }"""
    program = loomc.LaunchConfigProgram.load(tools.artifact("narrow", text=text))
    function = program.lookup_function("narrow")
    assert function.parameters == (("n", "i32"),)
    assert program.invoke(function, [7]).workgroup_count.x == 7
    with pytest.raises(OverflowError, match=r"argument n \(i32\)"):
        program.invoke(function, [2**32 + 7])


def test_a_module_survives_bytecode(tools):
    options = loomc.ModuleSerializeOptions(format=loomc.SourceFormat.BYTECODE, identifier="k.bc")
    bytecode = tools.parse((KERNELS / "tiles.loom").read_text()).serialize_to_source(options)
    assert (bytecode.format(), bytecode.identifier()) == (loomc.SourceFormat.BYTECODE, "k.bc")
    tools.workspace.trim()
    module, result = loomc.Context().module_deserialize_from_source(tools.workspace, bytecode)
    assert result.diagnostics == [] and b"@tiles" in module.serialize_to_source().contents()


def test_statuses():
    Code = loomc.StatusCode
    status = loomc.Status(Code.NOT_FOUND, "f" + ".c", 12, "it is " + "gone" * 2)
    churn()
    assert (status.code, status.message()) == (Code.NOT_FOUND, "it is gonegone")
    assert status.source_location() == loomc.StatusSourceLocation(file="f.c", line=12)
    assert status.format() == f"f.c:12: {loomc.status_code_string(Code.NOT_FOUND)}; it is gonegone"
    both = status.join(loomc.Status(Code.ABORTED, "", 0, "later"))
    churn()
    assert status.closed and both.message() == "it is gonegone"
    assert both.consume_code() is Code.NOT_FOUND and both.closed


def test_allocators_and_bytes():
    memory = loomc.allocator_malloc(16)
    view = memoryview(memory)
    assert view == bytes(16)
    with pytest.raises(InUseError):
        loomc.allocator_free(memory)
    del view
    loomc.allocator_free(memory, allocator=loomc.allocator_system())
    assert memory.closed and loomc.allocator_malloc_uninitialized(5).nbytes == 5
    assert [loomc.string_view_clone(text) for text in ("é", "")] == ["é", ""]
    sequence = loomc.ByteSequence(b"abc")
    assert (sequence.length(), sequence.try_get_contiguous_span()) == (3, (True, b"abc"))


@pytest.mark.parametrize(
    "seed", [0, *(pytest.param(s, marks=pytest.mark.release) for s in range(1, 8))]
)
def test_no_call_ends_in_a_signal(seed):
    program = """
    import sys
    from bindings.loomc.test_compiler import KERNELS, Toolchain, loomc
    from support.fuzz import Fuzzer
    tools = Toolchain()
    program = loomc.LaunchConfigProgram.load(tools.artifact("tiles"))
    objects = [*vars(tools).values(), tools.parse((KERNELS / "tiles.loom").read_text()), program]
    objects.append(program.lookup_function("tiles"))
    # It would use all the memory that it asks for.
    print(Fuzzer([loomc], int(sys.argv[1]), objects, ["allocator_malloc"]).run(5000))
    """
    assert int(machine.run_python(program, seed).splitlines()[-1]) > 1000
