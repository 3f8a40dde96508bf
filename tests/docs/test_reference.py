"""Holds the built site against the packages. `make test` builds it first."""

import enum
import functools
import importlib
import inspect
import re

import pytest
from bs4 import BeautifulSoup
from sphinx.util.inventory import InventoryFile

from kernelbind import runtime as rt
from kernelbind_gen.emitters.packages import emit_packages
from kernelbind_gen.spec.loading import load_apis
from support import machine

SITE = machine.ROOT / "docs/_build/html"
PACKAGES = ["cl", "ze", "zes", "zet", "zer", "dnnl", "loomc"]
KERNEL_USERS = """
zeKernelDestroy zeKernelSetGroupSize zeKernelSuggestGroupSize
zeKernelSuggestMaxCooperativeGroupCount zeKernelSetArgumentValue zeKernelSetIndirectAccess
zeKernelGetIndirectAccess zeKernelGetSourceAttributes zeKernelSetCacheConfig zeKernelGetProperties
zeKernelGetName zeKernelGetModuleHandle zeCommandListAppendLaunchKernel
zeCommandListAppendLaunchKernelWithParameters zeCommandListAppendLaunchKernelWithArguments
zeCommandListAppendLaunchCooperativeKernel zeCommandListAppendLaunchKernelIndirect
zeCommandListAppendLaunchMultipleKernelsIndirect zeKernelSetGlobalOffsetExp
zeKernelSchedulingHintExp zeCommandListGetNextCommandIdWithKernelsExp
zeCommandListUpdateMutableCommandKernelsExp zeKernelGetBinaryExp zeKernelGetAllocationPropertiesExp
zeCommandListGetNextCommandIdWithKernelsExt zeCommandListUpdateMutableCommandKernelsExt
""".split()


@functools.cache
def inventory(domain):
    if not (SITE / "objects.inv").exists():
        (pytest.fail if machine.drivers_required else pytest.skip)("run `make docs` first")
    kinds = InventoryFile.loads((SITE / "objects.inv").read_bytes(), uri="").data
    return {
        n: item.uri
        for kind in kinds
        if kind.startswith(f"{domain}:")
        for n, item in kinds[kind].items()
    }


def built_page(name):
    inventory("py")
    return BeautifulSoup((SITE / f"{name}.html").read_text(), "html.parser")


def targets(links):
    return {link["href"].partition("#kernelbind.")[2] for link in links}


@functools.cache
def signatures(path):
    page = BeautifulSoup((SITE / path).read_text(), "html.parser")
    return {tag["id"]: tag for tag in page.find_all("dt", id=True)}


def entry(name):
    path, _, anchor = inventory("py")[f"kernelbind.{name}"].partition("#")
    return signatures(path)[anchor].parent


def public_names(package):
    module = importlib.import_module(f"kernelbind.{package}")
    for name in module.__all__:
        value = getattr(module, name)
        yield name, value
        is_shared = getattr(rt, name, None) is value
        if inspect.isclass(value) and not is_shared and not issubclass(value, tuple):
            keys = value.__members__ if issubclass(value, enum.Enum) else vars(value)
            yield from ((f"{name}.{key}", keys[key]) for key in keys if not key.startswith("_"))


@pytest.mark.parametrize("package", [*PACKAGES, "compute", "errors"])
def test_every_public_name_has_an_entry(package):
    known = inventory("py")
    # Exceptions stand under the core package, and inherited methods under Handle.
    names = [
        name
        for name, value in public_names(package)
        if not (package in ("zes", "zet", "zer") and name.endswith("Error"))
        and name.partition(".")[2] not in ("close", "from_address")
    ]
    assert names and [name for name in names if f"kernelbind.{package}.{name}" not in known] == []


def test_the_inventory_has_the_c_names_too():
    for api in load_apis(machine.ROOT / "spec"):
        topics = [topic for package in emit_packages(api) for topic in package.topics]
        types = {
            t.about.c_name
            for topic in topics
            for t in (*topic.handles, *topic.structs, *topic.enums)
        }
        assert {*api.definitions.functions, *api.values, *types} - inventory("c").keys() == set()
    assert entry("ze.Kernel.set_group_size").find(id="c.zeKernelSetGroupSize")
    assert entry("cl.Device.name").find(id="c.CL_DEVICE_NAME")


@pytest.mark.parametrize("package", PACKAGES)
def test_an_entry_has_pythons_parameters_and_the_text_of_help(package):
    checked = 0
    for name, value in public_names(package):
        if not (inspect.isroutine(value) and "In C: " in (value.__doc__ or "")):
            continue
        found = entry(f"{package}.{name}")
        shown = [
            p.select_one(".n").get_text()
            for p in found.dt.select(".sig-param")
            if p.select_one(".n")
        ]
        value = getattr(value, "__func__", value)
        assert shown == [key for key in inspect.signature(value).parameters if key != "self"], name
        words = set(re.findall(r"\w+", found.get_text(" ")))
        of_help = re.sub(r"Args:|Raises:|In C: \w+|kernelbind\.\w+\.", "", value.__doc__)
        assert set(re.findall(r"\w+", of_help)) - words == set(), name
        checked += 1
    assert checked


def related(name):
    found = {}
    for block in entry(name).find("dd", recursive=False)(class_="related", recursive=False):
        found.setdefault(block.strong.get_text(), [sub.get_text() for sub in block("sub")])
    return found


def test_the_cross_references_of_the_kernel_page():
    kernel = related("ze.Kernel")
    assert kernel["Obtained from:"] == ["zeKernelCreate"]
    assert sorted(kernel["Used by:"]) == sorted(KERNEL_USERS) and entry("ze.Kernel").details
    assert kernel["See also:"] == ["zet_kernel_handle_t"]
    assert related("ze.KernelFlags")["Member of:"] == ["ze_kernel_desc_t"]
    assert related("ze.KernelDesc")["Used by:"] == ["zeKernelCreate"]
    assert set(related("ze.KernelProperties")["pNext may point to:"]) == {
        "ze_kernel_preferred_group_size_properties_t",
        "ze_kernel_max_group_size_properties_ext_t",
    }
    goes = related("ze.KernelPreferredGroupSizeProperties")["Goes in pNext of:"]
    assert goes == ["ze_kernel_properties_t"]
    assert related("ze.Kernel.get_indirect_access")["See also:"] == ["zeKernelSetIndirectAccess"]
    assert "Added in version 1.18" in entry("ze.Kernel.get_module_handle").get_text()
    assert "CL_KERNEL_PROGRAM" in related("cl.Program")["Obtained from:"]


@pytest.mark.parametrize(
    ("name", "page"),
    [
        ("ze.Kernel.set_group_size", "/core/api.html#zekernelsetgroupsize"),
        ("ze.IpcMemHandle", "/core/api.html#ze-ipc-mem-handle-t"),
        ("zes.DeviceProperties", "/sysman/api.html#zes-device-properties-t"),
        ("zet.MetricProperties", "/tools/api.html#zet-metric-properties-t"),
        ("cl.Kernel.set_arg", "/clSetKernelArg.html"),
        ("dnnl.PostOps.append_binary", "/group_dnnl_api_attributes.html"),
    ],
)
def test_an_entry_links_to_its_own_place_upstream(name, page):
    assert entry(name).find("a", string=re.compile("Upstream.s page"))["href"].endswith(page)


def test_a_parameter_called_flags_is_described_by_its_type():
    for name, words in [
        ("Context.svm_alloc", "where it lies"),
        ("CommandQueue.enqueue_svm_map", "the host will read it"),
        ("CommandQueue.enqueue_migrate_mem_objects", "moves to the host"),
    ]:
        assert words in " ".join(entry(f"cl.{name}").get_text().split()), name


def test_a_status_leads_to_its_exception_and_a_struct_to_what_returns_it():
    assert entry("cl.InvalidValueError").find(id="c.CL_INVALID_VALUE")
    assert entry("cl.Status.INVALID_VALUE").find(href="errors.html#c.CL_INVALID_VALUE")
    assert related("zes.MemState")["Obtained from:"] == ["zesMemoryGetState"]
    assert "version 3.0" in entry("loomc.LaunchConfig").get_text()
    assert "TypeAlias" not in entry("compute.Brgemm").get_text()


def test_an_entry_links_its_errors_and_states_its_preconditions():
    found = entry("cl.Event.profiling_command_start")
    assert found.find(href="errors.html#kernelbind.cl.ProfilingInfoNotAvailableError")
    assert {"PROFILING_ENABLE", "completed", "nanoseconds"} <= set(re.findall(r"\w+", found.text))
    assert "InvalidGroupSizeDimensionError" in entry("ze.Kernel.set_group_size").text


def test_an_alias_links_to_its_twin_and_says_the_same():
    twin, alias = (entry(f"cl.Kernel.max_sub_group_size_for_ndrange{end}") for end in ("", "_khr"))
    assert alias.find(href=f"#{twin.dt['id']}")
    assert alias.find(class_="field-list").text == twin.find(class_="field-list").text


@pytest.mark.parametrize(
    ("guide", "names"),
    [
        ("opencl", "cl.CommandQueue.submit_nd_range_kernel cl.NotAvailableError"),
        ("level-zero", "ze.CommandList.close_recording zes.drivers"),
        ("onednn", "dnnl.Brgemm.bind_postops dnnl.Transform"),
        ("compute", "compute.matmul compute.Device.program"),
    ],
)
def test_a_guide_links_the_names_that_it_uses(guide, names):
    page = built_page(guide)
    assert set(names.split()) <= targets(page.select("article a.reference"))


@pytest.mark.parametrize(
    ("name", "links"),
    [
        ("compute", "compute.Device.program compute.Buffer.copy_from compute.Kernel.dispatch"),
        ("opencl", "cl.platforms cl.Platform.devices cl.CommandQueue.enqueue_read_buffer"),
        ("reference/ze/event", "ze.EventPool ze.Event.host_synchronize"),
    ],
)
def test_a_program_links_its_names_and_keeps_its_text(name, links):
    page = built_page(name)
    found = page.select(".highlight a")
    assert set(links.split()) <= targets(found)
    assert all(link["href"].endswith(f".{link.text}") for link in found)
    assert "__link" not in page.text


def test_a_plain_word_in_a_guide_is_not_taken_for_a_field():
    page = built_page("spec-format")
    links = page.select("article a[href*='#kernelbind.']")
    plain = [link for link in links if link.text.isalpha()]
    assert plain and all("#kernelbind.errors." in link["href"] for link in plain)


def test_a_topic_starts_with_its_program():
    inventory("py")
    for path in "cl/event", "cl/svm", "zes/power":
        page = BeautifulSoup((SITE / f"reference/{path}.html").read_text(), "html.parser")
        assert "from kernelbind import" in page.select_one("article pre, article dl").text


def test_opencls_history_agrees_with_the_vendors_header():
    header = machine.driver_file("pocl/include/CL/cl.h").read_text()
    marks = re.findall(r"\b(cl[A-Z]\w+)\([^;]*?SUFFIX__VERSION_(\d)_(\d)(_DEPRECATED)?;", header)
    listed = {}
    for section in built_page("reference/cl/version-history").select("section:has(> h2)"):
        for names in section("div", class_="names", recursive=False):
            place = section.h2.contents[0], names.find_previous_sibling("p").text
            for line in names(class_="line"):
                listed.setdefault(line.text.split()[-1].removesuffix("()"), []).append(place)
    following = {"1.0": "1.1", "1.1": "1.2", "1.2": "2.0", "2.2": "3.0"}
    for name, major, minor, is_deprecated in marks:
        version = f"{major}.{minor}"
        if is_deprecated:
            assert (f"OpenCL {following[version]}", f"Deprecated after {version}") in listed[name]
        else:
            assert (f"OpenCL {version}", "Functions") in listed[name], name
    assert len(marks) > 100


@pytest.mark.parametrize(
    ("name", "origin"),
    [
        ("ze.Kernel.get_module_handle", "Added in version 1.18."),
        ("cl.Context.create_image2d", "Added in version 1.0. Deprecated after 1.1."),
        (
            "ze.Context.image_view_create_ext",
            "Added in version 1.5. Part of ZE_extension_image_view.",
        ),
        ("cl.DeviceType.CUSTOM", "Added in version 1.2."),
        ("cl.InvalidPipeSizeError", "Added in version 2.0."),
        ("cl.CommandBufferKHR", "Part of cl_khr_command_buffer."),
    ],
)
def test_an_entrys_version_stands_under_its_signature(name, origin):
    in_c, below = entry(name).find("dd", recursive=False)(True, recursive=False)[:2]
    assert "c" in in_c["class"] and " ".join(below.text.split()).startswith(origin)
    assert below.a["href"].startswith("version-history.html#")


def test_each_callable_links_to_its_source_and_that_links_back():
    addresses = set(inventory("py").values())
    back = {}
    for path in SITE.glob("_modules/kernelbind/**/*.html"):
        links = re.findall(r'class="viewcode-back" href="[./]*([^"]*)"', path.read_text())
        back |= dict.fromkeys(links, path.name)
    assert {link: page for link, page in back.items() if link not in addresses} == {}
    for package in *PACKAGES, "compute":
        for name, value in public_names(package):
            if "In C: " in (value.__doc__ or "") and inspect.isroutine(value):
                assert inventory("py")[f"kernelbind.{package}.{name}"] in back
