import pytest

from kernelbind_gen.spec.loading import load_api
from support import machine
from support.generator import contents, gen

RELEASE = """
--- {type: header, desc: Pots, ordinal: "1"}
--- {type: macro, name: $X_API_VERSION_CURRENT_M, value: "$X_MAKE_VERSION( 1, 10 )"}
--- {type: macro, name: $X_APICALL, condition: defined(_WIN32), value: __cdecl}
--- {type: macro, name: $X_POT_SIZE, value: "8"}
--- {type: enum, name: $x_api_version_t, etors: [{name: "1_0", value: "$X_MAKE_VERSION( 1, 0 )"}]}
--- {type: enum, name: $x_result_t, etors: [{name: SUCCESS, value: "0"}, {name: NOT_READY}]}
---
type: enum
name: $x_structure_type_t
etors: [{name: ODDLY_NAMED, value: "0x7", desc: {"1.0": $x_pot_desc_t}}]
---
type: enum
name: $x_pot_flags_t
etors: [{name: 2D}, {name: HOT, value: $X_BIT(4)}, {name: WET, version: "1.9"},
        {name: LATER, version: "1.11"}]
--- {type: handle, class: $xPot, name: $x_pot_handle_t}
--- {type: handle, name: $x_next_handle_t, version: "2.0"}
---
type: struct
name: $x_base_desc_t
members: [{type: $x_structure_type_t, name: stype}, {type: const void*, name: pNext}]
---
type: struct
name: $x_pot_desc_t
base: $x_base_desc_t
members: [{type: char, name: "global[$X_POT_SIZE]", desc: ["[in] a", list]}]
---
type: function
class: $xPot
name: GetBeans
version: "1.10"
"returns:": [$X_RESULT_NOT_READY]
params:
  - {type: $x_pot_handle_t, name: hPot, desc: "[in] it"}
  - {type: uint32_t*, name: pCount, desc: "[in,out][range(0.0, 1.0)]"}
  - {type: float*, name: pBeans, desc: "[in,out] [optional][range(0, `*pCount`)]"}
  - {type: $x_undefined_t*, name: pOther, desc: "[in][range(0, elsewhere)]"}
--- {type: function, class: $xPot, name: Stir, version: "1.9", params: []}
--- {type: function, class: $xPot, name: DestroyExp, params: [{type: $x_pot_handle_t, name: hPot}]}
"""


def imported(tmp_path, text, *options, exits=0):
    (tmp_path / "scripts/core").mkdir(parents=True, exist_ok=True)
    (tmp_path / "scripts/core/pot.yml").write_text(text)
    return gen("import", "level-zero", tmp_path, "--out", tmp_path / "ze", *options, exits=exits)


def test_each_kind_of_trap(tmp_path):
    imported(tmp_path, RELEASE)
    api = load_api(tmp_path / "ze")
    definitions, beans = api.definitions, api.definitions.functions["zePotGetBeans"]
    assert api.manifest.version == "1.10" and list(definitions.handles) == ["ze_pot_handle_t"]
    flags = {name: api.values[name] for name in definitions.enums["ze_pot_flags_t"].members}
    assert flags == {"ZE_POT_FLAG_2D": 1, "ZE_POT_FLAG_HOT": 16, "ZE_POT_FLAG_WET": 32}
    fields = definitions.structs["ze_pot_desc_t"].fields
    assert fields["stype"].fixed == "ZE_STRUCTURE_TYPE_ODDLY_NAMED"
    assert str(fields["global"].type) == "char[ZE_POT_SIZE]"
    assert [param.len for param in beans.params.values()] == [None, None, "pCount", None]
    assert beans.statuses.success == ("ZE_RESULT_NOT_READY",)
    assert "[zePotStir, zePotGetBeans]" in (tmp_path / "ze/imported/loader/tables.yaml").read_text()
    assert definitions.handles["ze_pot_handle_t"].destroy == "zePotDestroyExp"
    assert definitions.typedefs["ze_undefined_t"].foreign and "ZE_APICALL" not in api.values

    gen("generate", "--spec", tmp_path / "ze", "--out", tmp_path / "out")
    program = "from kernelbind import ze; print(ze.PotDesc(global_='x'), ze.PotFlags(1).name)"
    printed = machine.run_python(program, PYTHONPATH=tmp_path / "out")
    assert printed == "PotDesc(global_='x', next=[]) FLAG_2D"


def test_what_states_no_version_has_that_of_its_extension(tmp_path):
    (tmp_path / "scripts/core").mkdir(parents=True)
    (tmp_path / "scripts/core/lid.yml").write_text("""
--- {type: header, desc: Lids, version: "1.9"}
--- {type: function, class: $xPot, name: Cover, params: [{type: $x_lid_handle_t, name: hLid}]}
--- {type: function, class: $xPot, name: Shake, version: "1.2", params: []}
""")
    imported(tmp_path, RELEASE + "--- {type: handle, class: $xLid, name: $x_lid_handle_t}")
    definitions = load_api(tmp_path / "ze").definitions
    assert [definitions.functions[f"zePot{name}"].since for name in ("Cover", "Shake")] == [
        "1.9",
        "1.2",
    ]
    assert [handle.since for handle in definitions.handles.values()] == ["1.0", "1.9"]
    # Upstream's tables go by the stated version alone.
    tables = (tmp_path / "ze/imported/loader/tables.yaml").read_text()
    assert "[zePotCover, zePotShake, zePotStir, zePotGetBeans]" in tables


def test_an_extension_lists_what_follows_its_name(tmp_path):
    (tmp_path / "scripts/core").mkdir(parents=True)
    (tmp_path / "scripts/core/lid.yml").write_text("""
--- {type: header, desc: Lids, version: "1.9"}
--- {type: macro, name: $X_LID_EXT_NAME, value: '"$X_extension_lid"'}
--- {type: function, class: $xPot, name: Cover, params: []}
--- {type: macro, name: $X_LID_EXP_NAME, version: "1.2", value: '"$X_experimental_lid"'}
--- {type: function, class: $xPot, name: CoverExp, params: []}
""")
    in_the_core = """
--- {type: macro, name: $X_SALT_EXT_NAME, value: '"$X_extension_salt"'}
--- {type: function, class: $xPot, name: SaltExt, params: []}
--- {type: function, class: $xPot, name: Boil, params: []}
--- {type: function, class: $xPot, name: BoilExt, params: []}
"""
    imported(tmp_path, RELEASE + in_the_core)
    extensions = load_api(tmp_path / "ze").definitions.extensions
    assert {name: (each.since, *each.adds) for name, each in extensions.items()} == {
        "ZE_extension_lid": ("1.9", "ZE_LID_EXT_NAME", "zePotCover"),
        "ZE_experimental_lid": ("1.2", "ZE_LID_EXP_NAME", "zePotCoverExp"),
        "ZE_extension_salt": ("1.0", "ZE_SALT_EXT_NAME", "zePotSaltExt"),
    }


def test_a_deprecation_gives_the_last_version_before_it(tmp_path):
    more = """
--- {type: function, class: $xPot, name: Tip, params: [], details: ["@deprecated since 1.10."]}
--- {type: function, class: $xPot, name: Hit, params: [], details: [a, "1.8": "[DEPRECATED] No."]}
--- {type: function, class: $xPot, name: Rub, params: [], details: ["1.11": "[DEPRECATED] Soon."]}
--- {type: function, class: $xPot, name: Tap, params: [], details: ["1.8": A flag is deprecated.]}
--- {type: enum, name: $x_lid_t, etors: [{name: TIN, desc: {"1.0": a, "1.2": "[DEPRECATED]"}}]}
"""
    imported(tmp_path, RELEASE + more)
    definitions = load_api(tmp_path / "ze").definitions
    functions = [definitions.functions[f"zePot{name}"] for name in ("Tip", "Hit", "Rub", "Tap")]
    assert [each.deprecated for each in functions] == ["1.9", "1.7", None, None]
    lid = definitions.enums["ze_lid_t"]
    assert (lid.deprecated, lid.members["ZE_LID_TIN"].deprecated) == (None, "1.1")


def test_an_earlier_version_leaves_later_things_out(tmp_path):
    imported(tmp_path, RELEASE, "--version", "1.9.3")
    assert list(load_api(tmp_path / "ze").definitions.functions) == ["zePotStir", "zePotDestroyExp"]


@pytest.mark.parametrize(
    ("text", "options", "cause"),
    [
        ("--- {type: header}", [], "not a Level Zero release"),
        (RELEASE + "--- {a: [", [], "pot.yml: not valid YAML"),
        (RELEASE + "--- {type: typedef, name: $x_t}", [], "typedef ze_t: it has no 'value'"),
        (RELEASE, ["--version", "1.12"], "describes Level Zero 1.10"),
    ],
    ids=["other", "cut", "incomplete", "version"],
)
def test_bad_input_is_refused(tmp_path, text, options, cause):
    assert cause in imported(tmp_path, text, *options, exits=2)


def test_the_committed_facts_are_what_the_release_gives(tmp_path):
    gen(
        "import",
        "level-zero",
        machine.upstream(f"level-zero-spec-{machine.version_of('ze')}"),
        "--out",
        tmp_path,
    )
    assert contents(tmp_path / "imported") == contents(machine.ROOT / "spec/ze/imported")


def test_an_import_generates_without_an_overlay(tmp_path):
    source = machine.upstream("level-zero-spec-1.16.24")
    gen("import", "level-zero", source, "--out", tmp_path / "spec")
    gen("generate", "--spec", tmp_path / "spec", "--out", tmp_path / "out")
    program = """
        from kernelbind import ze, zer, zes, zet, runtime
        [getattr(package, name) for package in (ze, zer, zes, zet) for name in package.__all__]
        print(sum(isinstance(x, runtime.Symbol) for x in vars(ze.raw.Lib).values()), ze.__file__)
    """
    assert machine.run_python(program, PYTHONPATH=tmp_path / "out").startswith(f"452 {tmp_path}")
