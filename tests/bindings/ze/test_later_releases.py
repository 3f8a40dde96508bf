"""What the overlay adds from releases past the import, with Intel's loader as the judge."""

import re
import subprocess

import pytest

from kernelbind import ze
from kernelbind.errors import NotAvailableError
from kernelbind_gen.spec.loading import load_api
from kernelbind_gen.spec.merging import pattern
from kernelbind_gen.spec.syntax import version_key
from support import level_zero, machine

pytestmark = pytest.mark.stand_in
LOADER_VERSION = 1, 18
# How C++ spells C's fixed-width types on this platform.
PLAIN = {"size_t": "unsigned long", "uint64_t": "unsigned long", "uint32_t": "unsigned int"}


@pytest.fixture(scope="module")
def api():
    return load_api(machine.ROOT / "spec/ze")


def symbols(library, *options):
    path = machine.driver_file(f"level-zero/lib/libze_{library}.so.1")
    command = ["nm", "--defined-only", *options, path]
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout


def test_the_spec_has_exactly_the_loaders_exports_up_to_its_version(api):
    names = re.findall(r" T (ze[rst]?[A-Z]\w+)$", symbols("loader", "-D"), re.M)
    # The loader's own functions are no part of the specification.
    exported = {name for name in names if not re.search("ProcAddrTable$|^zeLoader", name)}
    functions = api.definitions.functions.items()
    assert exported == {name for name, f in functions if version_key(f.since) <= LOADER_VERSION}


def in_cpp(api, c_type):
    base, stars = c_type.base, "*" * c_type.depth
    if base in api.definitions.handles:
        return f"_{api.aliased(base) or base}*{stars}"
    base = f"_{base}" if base in api.definitions.enums else PLAIN.get(base, base)
    return base + " const" * c_type.const + stars


def test_an_added_function_has_the_parameters_that_the_validation_layer_has(api):
    """The layer is C++, so the names of its symbols hold the types."""
    prologue = r"ParameterValidation::(\w+)Prologue\((.*)\)$"
    theirs = dict(re.findall(prologue, symbols("validation_layer", "--demangle"), re.M))
    ours = {
        name: ", ".join(in_cpp(api, param.type) for param in function.params.values())
        for name, function in api.definitions.functions.items()
        if function.added and version_key(function.since) <= LOADER_VERSION
    }
    assert len(ours) > 10 and ours == {name: theirs[name] for name in ours}


def test_the_validation_layer_ends_each_added_enum_where_the_spec_does():
    level_zero.run_recording("""
    import pytest
    from kernelbind import ze, zes
    device, sysman = ze.drivers()[0].devices()[0], zes.drivers()[0].devices()[0]
    for call, enum in [
        (device.get_compiler_info, ze.DeviceCompilerInfo),
        (sysman.set_health_status_ext, zes.DeviceHealthStatusExt),
    ]:
        call(max(enum))
        with pytest.raises(ze.InvalidEnumerationError):
            call(enum.unchecked(max(enum) + 1))
    """)


def test_a_function_that_is_newer_than_the_loader_names_its_version(rig):
    with pytest.raises(NotAvailableError, match=r"GetQosExt, which needs Level Zero 1\.19"):
        ze.CommandQueue(rig.context, rig.device).get_qos_ext()


def test_the_standard_mutable_commands_have_the_guards_of_the_experimental_ones():
    level_zero.run_recording("""
    import pytest
    from kernelbind import ze
    from support.level_zero import Rig
    rig, wanted = Rig(), ze.MutableCommandIdExtDesc()
    with pytest.raises(ValueError, match="not mutable"):
        ze.CommandList(rig.context, rig.device).get_next_command_id_ext(wanted)
    desc = ze.CommandListDesc(next=[ze.MutableCommandListExtDesc()])
    commands = ze.CommandList(rig.context, rig.device, desc)
    known = commands.get_next_command_id_ext(wanted)
    commands.close_recording()

    def change(command_id):
        counts = ze.MutableGroupCountExtDesc(command_id=command_id, group_count=ze.GroupCount())
        commands.update_mutable_commands_ext(ze.MutableCommandsExtDesc(next=[counts]))

    with pytest.raises(ValueError, match=f"this list's are .{known}."):
        change(known + 1)
    change(known)
    """)


def test_a_paused_graph_keeps_what_it_has_while_its_list_captures_another():
    level_zero.run_recording("""
    import gc, weakref
    import numpy as np
    from kernelbind import ze
    from support.level_zero import Rig
    rig = Rig()
    commands, graph, memory = rig.immediate(), ze.Graph(rig.context), rig.context.mem_alloc_host(8)
    # The stand-in would make a list up.
    ze.Graph.get_primary_command_list_ext = lambda self: commands

    def copy():
        commands.append_memory_copy(memory, array := np.zeros(8, "u1"))
        return weakref.ref(array)

    commands.begin_capture_into_graph_ext(graph)
    captured = copy()
    graph.pause_capture_ext()
    run_meanwhile = copy()
    commands.begin_graph_capture_ext()
    commands.end_graph_capture_ext().close()
    commands.host_synchronize(), gc.collect()
    assert captured() is not None and run_meanwhile() is None
    graph.resume_capture_ext()
    later = copy()
    commands.host_synchronize(), gc.collect()
    assert captured() is not None and later() is not None
    """)


def test_a_logs_records_go_to_a_decoder_only_if_they_lie_inside_their_bytes():
    level_zero.run_recording("""
    import pytest
    from kernelbind import zes
    from support.level_zero import Recorder
    log, recorder = zes.drivers()[0].enum_info_logs_ext()[0], Recorder()
    instance, decoder = log.create_instance_ext(), zes.InfoLogDecoderContext(log)
    assert recorder.calls()[-2]["in"]["pDesc"]["pBufferSizeInKb"] is None
    recorder.next_count(0, 0)
    assert instance.read_with_metadata_ext()[1][:2] == (b"", [])
    decoder.decode_start_ext(b"abcd", [zes.InfoLogMetadataExt(offset=1, length_of_data=3)])
    with pytest.raises(ValueError, match="descriptors.0. ends past the 4 bytes"):
        decoder.decode_start_ext(b"abcd", [zes.InfoLogMetadataExt(offset=2, length_of_data=3)])
    recorder.calls(), decoder.close()
    (call,) = recorder.calls()
    assert call["in"]["hInfoLog"] == int(log)
    """)


def test_only_what_is_added_links_to_the_later_release(api):
    (page,) = (page for page in api.manifest.origin.pages if "1.21.26/search" in page.url)
    entries = {name: entry for _, name, entry in api.types()} | api.definitions.functions
    added = {name for name, entry in entries.items() if entry.added}
    assert added - {"zeKernelGetModuleHandle"} == set(filter(pattern(page.name).match, entries))
