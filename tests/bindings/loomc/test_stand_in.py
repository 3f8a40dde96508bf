"""Marshalling, statuses and reference counts, on a stand-in that compiles nothing."""

import textwrap

import pytest

from kernelbind import loomc
from support import machine

PRELUDE = """
import ctypes, gc, os, threading
import ml_dtypes, numpy as np, pytest
from kernelbind import errors, loomc

script = ctypes.CDLL(os.environ["KERNELBIND_LOOMC_LIBRARY"])
def variable(name, kind=ctypes.c_int):
    return kind.in_dll(script, name)
def program(printed=""):
    variable("printed_module", ctypes.c_char * 512).value = printed.encode()
    artifact = loomc.Artifact(kind=4, format="loombc", contents=loomc.ByteSequence(b"LOOM"))
    return loomc.LaunchConfigProgram.load(artifact)
def sent(count):
    return list(variable("argument_bits", ctypes.c_uint64 * 16))[1 : count + 1]
def test():
"""
EPILOGUE = """
test()
gc.collect()
print(*(variable(f"live_{name}").value for name in ("objects", "statuses", "blocks")))
"""


def run(body):
    library = machine.driver_file("own/libloomc_stand_in.so")
    source = PRELUDE + textwrap.indent(textwrap.dedent(body), "    ") + EPILOGUE
    assert machine.run_python(source, KERNELBIND_LOOMC_LIBRARY=library) == "0 0 0"


def test_a_status_is_freed_once_and_its_message_is_in_the_exception():
    run("""
    variable("next_failure").value = 5
    with pytest.raises(loomc.NotFoundError) as failure:
        loomc.Context()
    assert str(failure.value) == "loomc_context_create failed with NOT_FOUND (5)\\nscripted"
    variable("next_failure").value = 12
    with pytest.raises(errors.NotAvailableError) as failure:
        loomc.Context()
    assert (failure.value.status, failure.value.log) == (loomc.StatusCode.UNIMPLEMENTED, "")
    """)


def test_views_and_allocators_go_by_value():
    run("""
    source = loomc.Source(loomc.SourceOptions(identifier="é.loom", contents=b"a\\0b"))
    assert (source.identifier(), source.contents()) == ("é.loom", b"a\\0b")
    assert [loomc.ByteSequence(data).clone() for data in (b"xyz", b"")] == [b"xyz", b""]
    with pytest.raises(ValueError, match="allocator has no function"):
        loomc.Workspace(allocator=loomc.Allocator())
    """)


def test_a_diagnostic_outlasts_its_result_and_keeps_its_source():
    run("""
    variable("parse_fails").value = 1
    source = loomc.Source(loomc.SourceOptions(identifier="k.loom", contents="text"))
    with pytest.raises(loomc.CompileError, match="k.loom:2:3: error X/1: broken$") as failure:
        loomc.Context().module_deserialize_from_source(loomc.Workspace(), source)
    (diagnostic,) = failure.value.diagnostics
    assert failure.value.result.diagnostic_at(1) is None
    del failure, source
    gc.collect()
    assert variable("live_objects").value == 1 and diagnostic.range.source.contents() == b"text"
    assert [(r.label, r.range.start_line) for r in diagnostic.related_locations] == [("here", 9)]
    """)


def test_from_address_takes_a_reference_of_its_own():
    run("""
    lib, out = loomc.raw.lib, loomc.raw.ffi.new("loomc_context_t **")
    lib.loomc_context_create(loomc.raw.ffi.NULL, lib.loomc_allocator_system(), out)
    context = loomc.Context.from_address(int(loomc.raw.ffi.cast("uintptr_t", out[0])))
    lib.loomc_context_release(out[0])
    assert variable("live_objects").value == 1
    context.close(), context.close()
    """)


def test_each_value_of_a_config_lands_in_its_field():
    run("""
    variable("config_values", ctypes.c_uint32 * 11)[:] = [*range(1, 11), 2**20]
    loaded = program()
    config = loaded.invoke(loaded.lookup_function("k"), [])
    assert [*config.workgroup_count, *config.workgroup_size] == [1, 2, 3, 4, 5, 6]
    assert (tuple(config.workgroup_cluster_size), config.subgroup_size) == ((7, 8, 9), 10)
    assert config.workgroup_storage_bytes == 2**36
    assert (config.type, config.structure_size) == (loomc.StructureType.LAUNCH_CONFIG, 72)
    """)


def test_arguments_are_encoded_by_their_declared_types():
    run("""
    types = "index offset i8 i1 f32 f64 f16 bf16 f8E5M2".split()
    loaded = program(f"func.def public pure @k({', '.join(f'%{t}_: {t}' for t in types)}) -> ()")
    function = loaded.lookup_function("k")
    good = [-1, 2**63 - 1, 255, True, 1.5, 1, -2, 1.00390625, ml_dtypes.float8_e5m2(1)]
    loaded.invoke(function, good)
    assert sent(9) == [
        2**64 - 1, 2**63 - 1, 255, 1, 0x3FC00000, 0x3FF << 52, 0xC000, 0x3F80, 0x3C
    ]
    for position, value, error in [
        (0, 2**63, OverflowError), (0, 1.0, TypeError), (1, -1, OverflowError),
        (2, 256, OverflowError), (2, -129, OverflowError), (4, 1e39, OverflowError),
        (6, 1e5, OverflowError), (7, 3.4e38, OverflowError), (8, 1.0, TypeError),
        (4, "1", TypeError),
    ]:
        with pytest.raises(error, match=f"argument {types[position]}_ "):
            loaded.invoke(function, [*good[:position], value, *good[position + 1 :]])
    with pytest.raises(ValueError, match="takes 9 arguments, not 1"):
        loaded.invoke(function, [1])
    """)


def test_without_declarations_a_float_must_say_its_width():
    run("""
    loaded = program()
    loaded.invoke(loaded.lookup_function("k"), [np.float32(1.5), -2])
    assert sent(2) == [0x3FC00000, 2**64 - 2]
    with pytest.raises(TypeError, match="must be an integer, not float"):
        loaded.invoke(loaded.lookup_function("k"), [1.5])
    with pytest.raises(ValueError, match="belongs to another program"):
        loaded.invoke(program().lookup_function("k"), [])
    """)


def test_invokes_on_one_program_never_overlap():
    run("""
    def overlaps(programs):
        def work(loaded):
            function = loaded.lookup_function("k")
            [loaded.invoke(function, [1]) for _ in range(200)]
        threads = [threading.Thread(target=work, args=[loaded]) for loaded in programs]
        [thread.start() for thread in threads], [thread.join() for thread in threads]
        return variable("overlaps").value
    assert overlaps([program()] * 4) == 0
    assert overlaps([program() for _ in range(4)]) > 0
    """)


def test_the_older_generation_is_refused_at_load():
    program = """
    from kernelbind import errors, loomc
    try:
        loomc.Context()
    except errors.NotAvailableError as failure:
        print(failure)
    """
    older = machine.driver_file("own/libloomc_older_stand_in.so")
    assert "older generation" in machine.run_python(program, KERNELBIND_LOOMC_LIBRARY=older)


def test_the_inline_helpers_need_no_library():
    lib, ffi = loomc.raw.lib, loomc.raw.ffi
    status, text = lib.loomc_status_from_code(5), ffi.new("char[]", b"abc")
    assert (lib.loomc_status_code(status), lib.loomc_status_is_ok(status)) == (5, False)
    assert lib.loomc_status_is_ok(lib.loomc_ok_status())
    whole, part = lib.loomc_make_cstring_view(text), lib.loomc_make_string_view(text, 2)
    assert lib.loomc_string_view_equal(whole, whole) and not lib.loomc_string_view_equal(
        whole, part
    )
    assert lib.loomc_string_view_is_empty(lib.loomc_string_view_empty())
    assert lib.loomc_byte_span_is_empty(lib.loomc_byte_span_empty())
    assert not lib.loomc_byte_span_is_empty(lib.loomc_make_byte_span(text, 1))
    assert not lib.loomc_allocator_is_valid(ffi.new("loomc_allocator_t *")[0])
    assert not lib.loomc_launch_config_function_is_valid(lib.loomc_launch_config_function_invalid())


SIZES = """string_view 16, byte_span 16, dimension3 12, allocator 16, status_source_location 24,
target_specialization 24, target_binding 24, artifact 48, source_range 40, diagnostic 136,
diagnostic_related_location 56, launch_config 72, source_options 88, workspace_options 32,
context_options 32, module_serialize_options 56, module_deserialize_options 48, compiler_options 24,
compile_options 56, context_target_options 32, target_pipeline_options 56,
target_specialization_options 56, amdgpu_profile_options 64"""


@pytest.mark.parametrize(("name", "size"), [entry.split() for entry in SIZES.split(",")])
def test_a_struct_has_the_size_that_upstream_gives_it(name, size):
    """There are no headers to verify against."""
    assert loomc.raw.ffi.sizeof(f"loomc_{name}_t") == int(size)
