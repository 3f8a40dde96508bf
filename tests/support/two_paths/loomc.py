"""loomc's real library, or the stand-in with a stub for each function that it lacks."""

import ctypes

from kernelbind import loomc
from kernelbind import runtime as rt
from kernelbind.errors import MissingSymbolError
from support import machine
from support.two_paths.world import World

ffi = loomc.raw.ffi
calloc = ctypes.CDLL(None).calloc
calloc.restype = ctypes.c_void_p
TEXT = (machine.ROOT / "tests/bindings/loomc/kernels/tiles.loom").read_text()


class Loomc(World):
    packages, status_type = (loomc,), "loomc_status_t"
    # A status with no message is its code.
    failures = ffi.cast(status_type, 4), ffi.cast(status_type, 12)
    trusted = ("address", "state", "ctl")

    def __init__(self):
        super().__init__()
        self.destructors.add("loomc_allocator_free")
        self.shared += [environment := loomc.TargetEnvironment(), loomc.Workspace()]
        self.options = loomc.ContextOptions(
            next=[loomc.ContextTargetOptions(target_environment=environment)]
        )
        self.shared += [context := loomc.Context(self.options), loomc.Context()]
        self.shared += [context.pass_program_create_from_target_pipeline()[0]]
        self.environment, self.workspace, self.context, self.other, self.passes = self.shared
        self.artifact = self.compile()

    def compile(self):
        compiler, options = loomc.Compiler(self.context), self.compile_options()
        result = compiler.compile_module(self.workspace, self.passes, self.parse()[0], options)
        return next(a for a in result.artifacts if a.kind is loomc.ArtifactKind.LAUNCH_CONFIG)

    def compile_options(self):
        profile = self.environment.select_profile("amdgpu:gfx1100")
        wanted = loomc.TargetSpecialization(function_symbol="tiles", target_profile=profile)
        return loomc.CompileOptions(
            artifact_flags=loomc.CompileArtifactFlags.LAUNCH_CONFIG,
            next=[loomc.TargetSpecializationOptions(specializations=[wanted])],
        )

    def parse(self, context=None):
        source = self.instance(loomc.Source, None)
        return (context or self.context).module_deserialize_from_source(self.workspace, source)

    def instance(self, cls, function):
        source = loomc.SourceOptions(identifier="k.loom", contents=TEXT)
        makers = {
            loomc.Context: lambda: self.context,
            loomc.ContextOptions: lambda: self.options,
            loomc.PassProgram: lambda: self.passes,
            loomc.Artifact: lambda: self.artifact,
            loomc.SourceOptions: lambda: source,
            loomc.Source: lambda: loomc.Source(source),
            loomc.Module: lambda: self.parse()[0],
            loomc.Result: lambda: self.parse()[1],
            loomc.Compiler: lambda: loomc.Compiler(self.context),
            loomc.CompileOptions: self.compile_options,
            loomc.TargetProfile: lambda: self.environment.select_profile("amdgpu:gfx1100"),
            loomc.ByteSequence: lambda: loomc.ByteSequence(b"abc"),
            loomc.LaunchConfigProgram: lambda: loomc.LaunchConfigProgram.load(self.artifact),
            loomc.Status: lambda: loomc.Status(loomc.StatusCode.NOT_FOUND, "f.c", 12, "gone"),
            loomc.Allocator: loomc.allocator_system,
            rt.Allocation: lambda: loomc.allocator_malloc(16),
        }
        return makers.get(cls, cls)()

    def special(self, function, owner):
        found = {
            "contents": lambda: b"abc",
            "export_name": lambda: "tiles",
            "function": lambda: owner.lookup_function("tiles"),
            "arguments": lambda: [1920, 1080, 3],
            "code": lambda: loomc.StatusCode.ABORTED,
            "target": lambda: "amdgpu:gfx942",
            "byte_length": lambda: 24,
        }
        if function.key == "compile_module":
            found["options!"] = self.compile_options
        return found | dict.fromkeys(["file", "message", "value"], lambda: "text")

    def foreign(self, handle):
        return self.parse(self.other)[0] if isinstance(handle, loomc.Module) else self.other


class StandIn(Loomc):
    def __init__(self):
        lib = loomc.raw.lib
        load = lib._load

        def load_or_stub(symbol):
            try:
                return load(symbol)
            except MissingSymbolError:
                return self.spy.wrap(self._stub(symbol), symbol.name, symbol.c_type)

        lib._load = load_or_stub
        super().__init__()

    def _stub(self, symbol):
        """It succeeds, gives zeroed memory for each object, and returns zero."""
        function, c_type = self.api.definitions.functions[symbol.name], ffi.typeof(symbol.c_type)

        def new(c_type):
            return ffi.cast(c_type, calloc(1, 1 << 17))

        def stub(*arguments):
            for param, value in zip(function.c_params.values(), arguments, strict=True):
                if param.dir == "out" and value and ffi.typeof(value).item.kind == "pointer":
                    value[0] = new(ffi.typeof(value).item)
            if symbol.name in ("loomc_status_allocate", "loomc_status_join"):
                return ffi.cast(c_type.result, 4)
            is_void = c_type.result.kind == "void"
            return None if is_void else ffi.new(ffi.getctype(c_type.result, "*"))[0]

        return stub

    def compile(self):
        return loomc.Artifact(kind=4, format="loombc", contents=loomc.ByteSequence(b"LOOM"))
