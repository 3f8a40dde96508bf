"""Everything that ships says what it means, in words of our own."""

import functools
import re

import pytest
import yaml

from kernelbind_gen.emitters.packages import emit_packages
from kernelbind_gen.spec.loading import load_apis
from support import machine

UNITS = (
    r"bytes|bits|pixels|(nano|micro|milli)seconds|MHz|(milli)?watts|kilobytes|volts|degrees Celsius"
)


@functools.cache
def topics():
    packages = (each for api in load_apis(machine.ROOT / "spec") for each in emit_packages(api))
    return [topic for package in packages for topic in package.topics]


def test_each_field_parameter_and_result_has_a_meaning():
    calls = [call for topic in topics() for call in topic.calls]
    parts = [(s.name, part) for t in topics() for s in t.structs for part in s.attributes]
    parts += [(call.about.c_name, part) for call in calls for part in call.inputs]
    bare = [(owner, part.name) for owner, part in parts if not part.summary]
    returning = (call for call in calls if call.outputs and call.kind != "property")
    bare += [call.about.c_name for call in returning if not call.returns_summary]
    assert len(parts) > 2000 and bare == []


def test_a_quantity_has_its_unit_once():
    quantity = re.compile(r"(?i)(pitch|alignment|timeout|clock_?rate|mem_?(alloc_?)?size|power)$")
    structs = (struct.attributes for topic in topics() for struct in topic.structs)
    calls = (call.inputs for topic in topics() for call in topic.calls)
    numbers = [p for parts in (*structs, *calls) for p in parts if p.annotation in ("int", "float")]
    units = {part: len(re.findall(rf", in ({UNITS})", part.summary)) for part in numbers}
    named = [part for part in numbers if quantity.search(part.c_name)]
    assert len(named) > 50 and [part for part in named if not units[part]] == []
    assert [part for part in numbers if units[part] > 1] == []
    members = [member for topic in topics() for enum in topic.enums for member in enum.members]
    assert [m.c_name for m in members if re.search(rf"\b({UNITS}), in \1", m.summary)] == []


def test_a_list_that_must_have_an_item_says_so():
    calls = (call for topic in topics() for call in topic.calls)
    (wait,) = (call for call in calls if call.name == "wait_for_events")
    assert "event_list is empty." in dict(wait.about.raises)["ValueError",]


def test_no_member_is_only_said_to_be_part_of_an_extension():
    members = [member for topic in topics() for enum in topic.enums for member in enum.members]
    assert [member.c_name for member in members if member.summary.startswith("Part of")] == []
    (warp,) = (member for member in members if member.c_name == "CL_DEVICE_WARP_SIZE_NV")
    assert warp.summary.endswith("in work-items. Part of cl_nv_device_attribute_query.")


def test_an_entry_has_its_own_causes_and_no_status_that_its_checks_rule_out():
    calls = {call.about.c_name: dict(call.about.raises) for t in topics() for call in t.calls}
    assert ("kernelbind.cl.InvalidValueError",) not in calls["clWaitForEvents"]
    assert ("kernelbind.ze.InvalidSizeError",) not in calls["zeCommandListAppendBarrier"]
    refused = calls["clEnqueueReadBuffer"]["kernelbind.cl.InvalidOperationError",]
    assert refused == "The buffer's flags forbid the host to read it."


def texts(node):
    if isinstance(node, dict | list):
        for each in node.values() if isinstance(node, dict) else node:
            yield from texts(each)
    elif isinstance(node, str):
        yield node


def runs(text):
    words = re.findall(r"[a-z0-9_]+", text.lower())
    return {" ".join(words[start : start + 7]) for start in range(len(words) - 6)}


@pytest.mark.parametrize("upstream", ["shared", "headers"])
def test_no_seven_words_in_a_row_are_upstreams(upstream):
    if upstream == "shared":
        folders = [machine.upstream("."), machine.upstream(".").parent / "reference"]
    else:
        folders = [machine.driver_file("debian-13") / "usr/include"]
    files = [path for folder in folders for path in folder.rglob("*") if path.is_file()]
    written = [
        *machine.ROOT.glob("spec/*/api.yaml"),
        *machine.ROOT.glob("spec/*/overlay/**/*.yaml"),
    ]
    said = (
        text for path in written for text in texts(yaml.load(path.read_text(), yaml.CBaseLoader))
    )
    ours = {run for text in said if " " in text and not text.endswith(")") for run in runs(text)}
    shared = {run for path in files for run in ours & runs(path.read_text(errors="replace"))}
    assert files and len(ours) > 5000 and shared == set()
