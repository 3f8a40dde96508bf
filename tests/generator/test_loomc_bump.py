"""No package ships loomc's headers, so stand-ins are written from the imported facts."""

import shutil

import pytest

from kernelbind_gen import c_header
from kernelbind_gen.spec.loading import load_api
from support import machine
from support.generator import edit, gen

SPEC = machine.ROOT / "spec/loomc"
NEW = """
typedef struct {
  loomc_structure_type_t type; loomc_host_size_t structure_size; const void* next; uint32_t level;
} loomc_emit_options_t;
loomc_status_t loomc_module_emit(loomc_module_t* module, const loomc_emit_options_t* options);
static inline loomc_status_t loomc_ok_status(void) { return 0; }
"""


@pytest.fixture
def include(tmp_path):
    """As in upstream's tree, loomc.h does not include the header of a target."""
    facts = shutil.copytree(SPEC, tmp_path / "facts", ignore=shutil.ignore_patterns("overlay"))
    (facts / "api.yaml").write_text("{format: 3, name: x, title: x, version: 1.0, library: {}}")
    api = load_api(facts)
    lines = ["#pragma once", *(f"#include <std{name}.h>" for name in ("bool", "def", "int"))]
    for name, constant in api.definitions.constants.items():
        lines.append(
            f"#define {name} " + (f'"{constant.text}"' if constant.text else f"{constant.value}")
        )
    lines += c_header.declarations(api).splitlines()
    (own,) = (line for line in lines if "create_amdgpu" in line)
    lines.remove(own)
    folder = tmp_path / "checkout/loom/binding/c/include"
    (folder / "loomc/target").mkdir(parents=True)
    (folder / "loomc/loomc.h").write_text("\n".join(lines) + "\n")
    (folder / "loomc/target/amdgpu.h").write_text(f'#include "loomc/loomc.h"\n{own}\n{NEW}')
    return folder


def test_verify_names_what_is_new_and_catches_what_has_changed(include):
    edit(include / "loomc/loomc.h", "uint32_t subgroup_size", "int32_t subgroup_size")
    printed = gen("verify", "loomc", "-I", include, "--spec", SPEC, exits=1)
    assert "the spec lacks (1):\n  loomc_module_emit\n" in printed
    assert "MISMATCH: loomc_launch_config_t (type)" in printed and "; 1 do not." in printed


def test_a_bump_from_a_checkout(include, tmp_path):
    spec = shutil.copytree(SPEC, tmp_path / "spec")
    places = ["--spec", spec, "--out", tmp_path / "out"]
    printed = gen("bump", "loomc", tmp_path / "checkout", "--version", "3.1", *places)
    assert "1 new function" in printed and "nothing breaks" in printed
    assert "stale" not in printed and "warning" not in printed
    definitions = load_api(spec).definitions
    assert definitions.functions["loomc_module_emit"].since == "3.1"
    tag = definitions.structs["loomc_emit_options_t"].fields["type"]
    assert tag.fixed == "LOOMC_STRUCTURE_TYPE_EMIT_OPTIONS"


def test_names_from_upstreams_headers():
    api = load_api(SPEC)
    assert api.definitions.handles["loomc_status_t"].type.base == "struct iree_status_handle_t"
    tags = [f"LOOMC_STRUCTURE_TYPE_{n}IREE_HAL_TARGET_OPTIONS" for n in ("", "SPIRV_", "AMDGPU_")]
    assert [api.values[tag] for tag in tags] == [24, 25, 35]
