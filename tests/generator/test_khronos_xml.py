import pytest

from kernelbind_gen.spec.loading import load_api
from support import machine
from support.generator import contents, gen

REGISTRY = """<registry>
<types>
 <type category="define">typedef <type>int32_t</type> <name>cl_int</name>;</type>
 <type category="define">typedef <type>uint64_t</type> <name>cl_bitfield</name>;</type>
 <type category="define">typedef <type>cl_bitfield</type> <name>cl_pot_flags</name>;</type>
 <type category="define">typedef struct _cl_platform_id* <name>cl_platform_id</name>;</type>
</types>
<enums name="ErrorCodes.0"><enum value="0" name="CL_SUCCESS"/></enums>
<enums name="cl_pot_flags"><enum bitpos="3" name="CL_POT_HOT"/>
 <enum value="(CL_POT_HOT | 1)" name="CL_POT_BOTH"/></enums>
<commands>
 <command><proto>void* <name>clGetExtensionFunctionAddressForPlatform</name></proto>
  <param>cl_platform_id <name>platform</name></param><param>const char* <name>name</name></param>
 </command>
 <command><proto>cl_int <name>clStirKHR</name></proto>
  <param>void (CL_CALLBACK* <name>done</name>)(void* user_data)</param></command>
</commands>
<feature api="opencl" name="CL_VERSION_1_2" number="1.2"/>
<extensions><extension name="cl_khr_pot"><require><command name="clStirKHR"/></require></extension>
</extensions></registry>"""


def imported(tmp_path, text, *options, exits=0):
    (tmp_path / "cl.xml").write_text(text)
    arguments = ["khronos-xml", tmp_path / "cl.xml", "--out", tmp_path / "cl", *options]
    return gen("import", *arguments, exits=exits)


def test_a_small_registry(tmp_path):
    imported(tmp_path, REGISTRY, "--version", "1.2.7")
    api = load_api(tmp_path / "cl")
    assert api.manifest.version == "1.2.7"
    assert (api.values["CL_POT_HOT"], api.values["CL_POT_BOTH"]) == (8, 9)
    assert api.definitions.enums["cl_pot_flags"].flags
    assert api.definitions.functions["clStirKHR"].extension == "cl_khr_pot"
    assert list(api.definitions.callbacks["clStirKHR_done"].params) == ["user_data"]


@pytest.mark.parametrize(
    ("text", "options", "cause"),
    [
        (REGISTRY[:300], [], "not valid XML"),
        ("<registry/>", [], "not an OpenCL registry"),
        (REGISTRY, ["--version", "3.0"], "describes OpenCL 1.2"),
        (REGISTRY, ["--version", "one"], "two parts or three"),
    ],
    ids=["cut", "other", "version", "word"],
)
def test_bad_input_is_refused_and_nothing_is_written(tmp_path, text, options, cause):
    assert cause in imported(tmp_path, text, *options, exits=2)
    assert not (tmp_path / "cl").exists()


def test_a_constant_is_deprecated_after_the_version_before_the_one_that_a_comment_names(tmp_path):
    older = """<feature api="opencl" name="CL_VERSION_1_1" number="1.1">
     <require comment="OpenCL 1.1 enums that were deprecated in OpenCL 1.2">
      <enum name="CL_POT_HOT"/></require><require><enum name="CL_POT_BOTH"/></require></feature>"""
    imported(tmp_path, REGISTRY.replace("<feature", f"{older}<feature"))
    members = load_api(tmp_path / "cl").definitions.enums["cl_pot_flags"].members.values()
    assert [(each.since, each.deprecated) for each in members] == [("1.1", "1.1"), ("1.1", None)]


def test_the_committed_facts_are_what_the_registry_gives(tmp_path):
    gen(
        "import",
        "khronos-xml",
        machine.upstream(f"opencl-{machine.version_of('cl')}/cl.xml"),
        "--out",
        tmp_path,
    )
    assert contents(tmp_path / "imported") == contents(machine.ROOT / "spec/cl/imported")


@pytest.mark.parametrize("release", [0, 1], ids=["the one before", "the spec's"])
def test_an_import_generates_without_an_overlay(tmp_path, release):
    source = machine.two_releases("opencl", "cl")[release][1] / "cl.xml"
    commands = source.read_text().count("<proto>")
    gen("import", "khronos-xml", source, "--out", tmp_path / "spec")
    gen("generate", "--spec", tmp_path / "spec", "--out", tmp_path / "out")
    program = """
        from kernelbind import cl, runtime
        [getattr(cl, name) for name in cl.__all__]
        print(sum(isinstance(x, runtime.Symbol) for x in vars(cl.raw.Lib).values()), cl.__file__)
    """
    found = machine.run_python(program, PYTHONPATH=tmp_path / "out")
    assert found.startswith(f"{commands} {tmp_path}")
