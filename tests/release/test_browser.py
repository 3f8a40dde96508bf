"""The built site in a real browser."""

import functools
import http.server
import os
import shutil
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


@pytest.fixture(params=[1280, 375], ids=["desktop", "phone"])
def page(request):
    from playwright.sync_api import sync_playwright

    chromium = shutil.which("chromium")
    assert chromium, "install chromium, and put it on the path"
    environment = {key: value for key, value in os.environ.items() if key != "LD_LIBRARY_PATH"}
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


@pytest.mark.parametrize(
    ("c_name", "python"),
    [
        ("zeKernelSetGroupSize", "ze.Kernel.set_group_size"),
        ("CL_DEVICE_MAX_COMPUTE_UNITS", "cl.Device.max_compute_units"),
        ("dnnl_brgemm_execute_postops", "dnnl.Brgemm.execute_postops"),
        ("loomc_launch_config_t", "loomc.LaunchConfig"),
    ],
)
def test_searching_a_c_name_leads_to_its_python_form(site, page, c_name, python):
    page.goto(f"{site}/search.html?q={c_name}")
    page.locator("ul.search li a").first.click()
    page.wait_for_url(f"**#c.{c_name}")
    around = "document.querySelector(':target').closest('dl.py').firstElementChild.id"
    assert page.evaluate(around) == f"kernelbind.{python}"


def test_a_long_list_unfolds_and_the_diagram_links(site, page):
    page.goto(f"{site}/reference/ze/index.html")
    page.locator("svg.ownership text").get_by_text("Kernel", exact=True).click()
    page.wait_for_url("**/kernel.html#kernelbind.ze.Kernel")
    folded = page.locator("details.related").first
    assert not folded.locator("a").first.is_visible()
    folded.locator("summary").click()
    assert folded.locator("a").first.is_visible()
