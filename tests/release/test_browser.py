"""The built site in a real browser."""

import functools
import http.server
import os
import threading

import pytest

from support import machine

pytestmark = pytest.mark.release
SITE = machine.ROOT / "docs/_build/html"
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]


@pytest.fixture(scope="module")
def site():
    handler = functools.partial(http.server.SimpleHTTPRequestHandler, directory=SITE)
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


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
    "image": ("Images and samplers", "cl.Context.create_image"),
    "temperature": ("Temperature, fans and lights", "zes.Device.enum_temperature_sensors"),
    "subgroups": ("Subgroups", "compute.Kernel.subgroup_size"),
    "matmul": ("compute.matmul", "compute.matmul"),
    "profiling": ("cl.ProfilingInfo", "cl.Event.profiling_command_start"),
}
IS_IN_VIEW = """selector => {
    const box = document.querySelector(selector).getBoundingClientRect();
    const header = document.querySelector(".mobile-header").getBoundingClientRect();
    return box.top >= header.bottom && box.top < innerHeight / 2;
}"""


def search(site, page, query):
    page.goto(f"{site}/search.html?q={query}")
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
