"""The built site in a real browser."""

import contextlib
import functools
import http.server
import os
import re
import subprocess
import sys
import threading
import urllib.parse

import pytest

from support import machine
from support.generator import Toy, edit

pytestmark = pytest.mark.release
SITE = machine.ROOT / "docs/_build/html"
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]


@contextlib.contextmanager
def served(folder):
    handler = functools.partial(http.server.SimpleHTTPRequestHandler, directory=folder)
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


@pytest.fixture(scope="module")
def site():
    with served(SITE) as address:
        yield address


@pytest.fixture(params=[1280, 390], ids=["desktop", "phone"])
def page(request):
    from playwright.sync_api import sync_playwright

    chromium = machine.driver_file("chromium/usr/lib/chromium/chromium")
    patterns = "lib/*-linux-gnu", "usr/lib/*-linux-gnu", "usr/lib/*-linux-gnu/pulseaudio"
    folders = [path for each in patterns for path in machine.DRIVERS.glob(f"chromium/{each}")]
    environment = os.environ | {"LD_LIBRARY_PATH": os.pathsep.join(map(str, folders))}
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=QUIET, env=environment)
        yield browser.new_page(viewport={"width": request.param, "height": 900})
        browser.close()


def test_no_page_is_wider_than_the_window(site, page):
    paths = [*SITE.glob("*.html"), *SITE.glob("reference/*/*.html")]
    too_wide = []
    for path in sorted(path.relative_to(SITE) for path in paths if path.stem != "genindex"):
        page.goto(f"{site}/{path}")
        too_wide += [path] * page.evaluate("document.documentElement.scrollWidth > innerWidth")
    assert len(paths) > 80 and too_wide == []


C_NAMES = {
    "zeKernelSetGroupSize": "ze.Kernel.set_group_size",
    "zeKernelCreate": "ze.Kernel",
    "ze_kernel_properties_t": "ze.KernelProperties",
    "maxMemAllocSize": "ze.DeviceProperties.max_mem_alloc_size",
    "zesPowerGetLimits": "zes.Pwr.get_limits",
    "clGetKernelSubGroupInfoKHR": "cl.Kernel.get_sub_group_info_khr",
    "CL_DEVICE_MAX_COMPUTE_UNITS": "cl.Device.max_compute_units",
    "CL_INVALID_WORK_GROUP_SIZE": "cl.InvalidWorkGroupSizeError",
    "dnnl_brgemm_execute_postops": "dnnl.Brgemm.execute_postops",
    "loomc_launch_config_t": "loomc.LaunchConfig",
}
PYTHON_NAMES = {
    **{name: name for name in ("cl.Event", "cl.Context", "ze.Image", "compute.Kernel.dispatch")},
    "kernelbind.compute.matmul": "compute.matmul",
    "Kernel.set_group_size": "ze.Kernel.set_group_size",
    "enqueue_read_buffer": "cl.CommandQueue.enqueue_read_buffer",
    "open_device()": "compute.open_device",
    "PowerSustainedLimit": "zes.PowerSustainedLimit",
    "MemFlags.READ_ONLY": "cl.MemFlags.READ_ONLY",
}
# The first hit, and another that is among the first ten.
WORDS = {
    "image": ("Images", "cl.Context.create_image"),
    "temperature": ("Temperature, fans and lights", "zes.Device.enum_temperature_sensors"),
    "subgroups": ("Subgroups", "compute.Kernel.subgroup_size"),
    "deprecated": ("Level Zero by version and extension", "OpenCL by version and extension"),
    "matmul": ("compute.matmul", "compute.matmul"),
    "profiling": ("cl.ProfilingInfo", "cl.Event.profiling_command_start"),
}
IS_IN_VIEW = """selector => {
    const box = document.querySelector(selector).getBoundingClientRect();
    const header = document.querySelector(".mobile-header").getBoundingClientRect();
    return box.top >= header.bottom && box.top < innerHeight / 2;
}"""


def search(site, page, query):
    page.goto(f"{site}/search.html?q={urllib.parse.quote(query)}")
    page.locator("p.search-summary").get_by_text("Search finished").wait_for()
    return page.locator("ul.search > li > a")


def test_a_name_is_the_first_hit_and_lands_on_its_python_signature(site, page):
    for query, python in (C_NAMES | PYTHON_NAMES).items():
        first = search(site, page, query).first
        assert first.inner_text() == python, query
        first.click()
        page.wait_for_url(f"**#kernelbind.{python}")
        page.wait_for_function(IS_IN_VIEW, arg=":target")


def test_a_plain_word_finds_what_does_that(site, page):
    for word, (first, early) in WORDS.items():
        hits = search(site, page, word)
        titles = hits.all_inner_texts()
        assert titles[0] == first and early in titles[:10], titles[:12]
        hits.first.click()
        page.wait_for_url(lambda url: "search.html" not in url)
        page.wait_for_function(IS_IN_VIEW, arg=":target" if "#" in page.url else "h1")


def test_a_link_to_a_c_name_shows_the_python_signature(site, page):
    page.goto(f"{site}/reference/ze/kernel.html#c.ze_kernel_properties_t")
    page.wait_for_url("**#kernelbind.ze.KernelProperties")
    page.wait_for_function(IS_IN_VIEW, arg=":target")


def test_a_long_list_unfolds_and_the_diagram_links(site, page):
    page.goto(f"{site}/reference/ze/index.html")
    page.locator("svg.ownership text").get_by_text("Kernel", exact=True).click()
    page.wait_for_url("**/kernel.html#kernelbind.ze.Kernel")
    folded = page.locator("details.related").first
    assert not folded.locator("a").first.is_visible()
    folded.locator("summary").click()
    assert folded.locator("a").first.is_visible()


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_the_chart_can_be_read(site, page, scheme):
    page.emulate_media(color_scheme=scheme)
    page.goto(f"{site}/performance.html")
    heights, is_inside, ink, paper = page.evaluate("""() => {
        const chart = document.querySelector("svg.chart");
        const texts = [...chart.querySelectorAll("text")];
        const boxes = texts.map((text) => text.getBoundingClientRect());
        const red = (colour) => parseInt(colour.match(/\\d+/)[0]);
        return [
            boxes.map((box) => box.height),
            boxes.every((box) => box.right <= chart.getBoundingClientRect().right),
            red(getComputedStyle(texts[0]).fill),
            red(getComputedStyle(document.body).backgroundColor),
        ];
    }""")
    assert min(heights) >= 12 and is_inside and abs(ink - paper) > 150


# Each query's first hit, and a name that upstream's specification lists under it.
VERSIONS = {
    "1.15": ("Level Zero 1.15", "zeDeviceGetAggregatedCopyOffloadIncrementValue"),
    "Level Zero 1.1": ("Level Zero 1.1", "zeKernelSetGlobalOffsetExp"),
    "OpenCL 2.0": ("OpenCL 2.0", "clSVMAlloc"),
    "OpenCL 3": ("OpenCL 3.1", "clGetKernelSuggestedLocalWorkSize"),
    "cl 1.2": ("OpenCL 1.2", "clCreateImage2D"),
    "ZE_extension_image_view": ("ZE_extension_image_view", "zeImageViewCreateExt"),
    "cl_khr_il_program": ("cl_khr_il_program", "clCreateProgramWithILKHR"),
}


def test_a_version_or_an_extension_finds_what_it_changed(site, page):
    for query, (title, c_name) in VERSIONS.items():
        first = search(site, page, query).first
        assert first.inner_text() == title, query
        first.click()
        page.wait_for_url("**/version-history.html#*")
        page.wait_for_function(IS_IN_VIEW, arg=":target > :is(h2, h3)")
        listed = page.locator(":target .line", has=page.get_by_text(c_name, exact=True))
        listed.locator("a").click()
        page.wait_for_url("**#kernelbind.*")
        assert page.locator(f"dl.py:has(> :target) [id='c.{c_name}']").count() == 1


def test_a_landing_shows_the_entrys_own_version_which_leads_to_its_page(site, page):
    search(site, page, "clSetDefaultDeviceCommandQueue").first.click()
    page.wait_for_url("**#kernelbind.*")
    page.wait_for_function(IS_IN_VIEW, arg=":target + dd > .origin")
    page.locator(":target + dd > .origin").get_by_role("link", name="2.1").click()
    page.wait_for_url("**/version-history.html#*")
    assert page.locator("section:has(> :target) > h2").inner_text().startswith("OpenCL 2.1")


STATUSES = {
    "-54": "cl.InvalidWorkGroupSizeError",
    "clEnqueueNDRangeKernel failed with -54": "cl.InvalidWorkGroupSizeError",
    "0x70000001": "ze.DeviceLostError",
    "1879048193": "ze.DeviceLostError",
    "dnnl 2": "dnnl.InvalidArgumentsError",
}


def test_a_status_finds_its_exception(site, page):
    for query, exception in STATUSES.items():
        assert search(site, page, query).first.inner_text() == exception, query


def test_the_button_copies_a_program_as_its_file_has_it(site, page):
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.goto(f"{site}/reference/cl/image.html")
    page.locator("div.highlight").first.hover()
    page.locator("button.copybtn").first.click()
    program = (machine.ROOT / "docs/examples/topics/cl/image.py").read_text()
    assert page.evaluate("navigator.clipboard.readText()") == program.rstrip()


@pytest.mark.parametrize(
    ("name", "code"),
    [
        ("ze.Kernel.set_group_size", "zeKernelSetGroupSize("),
        ("cl.Device.name", "def name("),
        ("compute.Kernel.dispatch", "def dispatch("),
    ],
)
def test_an_entry_leads_to_its_source_and_back(site, page, name, code):
    search(site, page, name).first.click()
    page.locator(":target .viewcode-link").click()
    page.wait_for_url("**/_modules/**")
    page.wait_for_function(IS_IN_VIEW, arg=":target")
    assert code in page.locator(":target").inner_text()
    page.locator(":target > .viewcode-back").click()
    page.wait_for_url(f"**#kernelbind.{name}")


def luminance(colour):
    red, green, blue = ((int(part) / 255) ** 2.2 for part in re.findall(r"\d+", colour))
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


@pytest.mark.parametrize("scheme", ["light", "dark"])
@pytest.mark.parametrize(
    ("path", "word"), [("reference/ze/index", "kernel"), ("performance", "pocl")]
)
def test_a_highlighted_word_in_a_drawing_can_be_read(site, page, scheme, path, word):
    page.emulate_media(color_scheme=scheme)
    page.goto(f"{site}/{path}.html?highlight={word}")
    colours = page.locator("article svg rect.highlighted").first.evaluate(
        "(mark) => [mark.nextElementSibling, mark].map((each) => getComputedStyle(each).fill)"
    )
    darker, lighter = sorted(map(luminance, colours))
    assert (lighter + 0.05) / (darker + 0.05) > 4


def test_a_users_own_package_has_the_same_site(page, tmp_path):
    toy = Toy(tmp_path)
    edit(toy.overlay, "toy_live_jars: {", "toy_live_jars: {since: '1.7', ")
    toy.generate("--project")
    build = [sys.executable, "-m", "sphinx", "-qW", toy.out / "reference", tmp_path / "html"]
    subprocess.run(build, check=True)
    with served(tmp_path / "html") as site:
        for query, hit in {"-1": "toy.BadError", "1.7": "Toy 1.7"}.items():
            assert search(site, page, query).first.inner_text() == hit
        search(site, page, "toy_jar_add").first.click()
        page.locator(":target .viewcode-link").click()
        assert "def add(" in page.locator(":target").inner_text()
        page.locator("button.copybtn").wait_for(state="attached")
