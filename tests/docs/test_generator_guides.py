import re
import shutil
import subprocess
import sys
import zipfile

import pytest
import yaml

from support import guides, machine
from support.generator import gen


def test_the_tutorial_as_written(tmp_path):
    printed = guides.follow("own-api.md", tmp_path)
    assert "2 functions are typed, and 2 raw" in printed
    assert "4 functions are typed, and 0 raw.\nEMPTY\n3.0\n" in printed and "; 0 do not." in printed
    assert printed.endswith("The runner executes it.\n")
    assert "Add numbers to the series." in (tmp_path / "html/tally/series.html").read_text()
    assert not (tmp_path / "generated/kernelbind").exists()
    (wheel,) = tmp_path.glob("dist/tally-*-py3-none-any.whl")
    zipfile.ZipFile(wheel).extractall(tmp_path / "installed")
    found = machine.run_python(
        (tmp_path / "demo.py").read_text(),
        PYTHONPATH=tmp_path / "installed",
        KERNELBIND_TALLY_LIBRARY=tmp_path / "libtally.so",
    )
    assert found.endswith("3.0") and (tmp_path / "installed/tally/py.typed").exists()


def test_sqlite(tmp_path):
    home = machine.driver_file("sqlite")
    library = home / "lib/libsqlite3.so.0"
    printed = guides.follow(
        "sqlite.md", tmp_path, home / "include", KERNELBIND_LITE_LIBRARY=library
    )
    assert "; 0 do not." in printed and "\nwok 6\n" in printed
    assert "UNIQUE constraint failed: pots.name" in printed and printed.endswith("CANTOPEN\n")
    leak = """
        import contextlib, lite, sys
        with contextlib.suppress(lite.CantopenError):
            lite.Database("/no/such/folder/x.db")
        print(lite.memory_used())
        about_kernels = "kernelbind.kernels", "kernelbind.hooks", "kernelbind.compute"
        assert not [name for name in sys.modules if name.startswith(about_kernels)]
    """
    found = machine.run_python(
        leak, PYTHONPATH=tmp_path / "generated", KERNELBIND_LITE_LIBRARY=library
    )
    assert found == "0"


@pytest.mark.release
@pytest.mark.timeout(900)
def test_vulkan(tmp_path):
    home = machine.driver_file("vulkan")
    (driver,) = home.glob("share/vulkan/icd.d/lvp*")
    printed = guides.follow(
        "vulkan.md",
        tmp_path,
        home / "include",
        PATH=home / "bin",
        KERNELBIND_VK_LIBRARY=home / "lib/libvulkan.so.1",
        VK_DRIVER_FILES=driver,
        VK_LAYER_PATH=home / "share/vulkan/explicit_layer.d",
        VK_INSTANCE_LAYERS="VK_LAYER_KHRONOS_validation",
    )
    # The validation layer prints each misuse, and each object that outlives its device.
    assert printed.endswith("0 do not.\n[0, 2, 4, 6, 8, 10, 12, 14]\n")
    typed, raw = map(int, re.search(r"(\d+) functions are typed, and (\d+) raw", printed).groups())
    written = [tmp_path / "spec/api.yaml", *tmp_path.glob("spec/overlay/*")]
    assert typed >= 0.8 * (typed + raw)
    assert sum(path.read_text().count("\n") for path in written) <= 200
    traced = subprocess.run(
        [sys.executable, "demo.py"],
        cwd=tmp_path,
        env=guides.environment(
            PYTHONPATH="generated",
            KERNELBIND_TRACE=1,
            KERNELBIND_VK_LIBRARY=home / "lib/libvulkan.so.1",
            VK_DRIVER_FILES=driver,
        ),
        capture_output=True,
        text=True,
    ).stderr
    made = re.findall(r"vk(?:Create(?:Compute)?|Allocate(?=Memory))(\w+?)s?\(", traced)
    ended = re.findall(r"vk(?:Destroy|Free)(\w+)\(", traced)
    assert sorted(made) == sorted(ended) and ended[-2:] == ["Device", "Instance"]


@pytest.mark.release
def test_clblast(tmp_path):
    home = machine.driver_file("clblast/usr")
    printed = guides.follow(
        "clblast.md",
        tmp_path,
        home / "include",
        KERNELBIND_CLBLAST_LIBRARY=home / "lib/x86_64-linux-gnu/libclblast.so.1",
    )
    assert "235 functions are typed, and 0 raw" in printed and "the spec lacks" not in printed
    assert printed.endswith("; 0 do not.\nTrue\nTrue\nINSUFFICIENT_MEMORY_X\n")


@pytest.mark.release
def test_the_bump_guide_as_written(tmp_path):
    """The bump of one of our own APIs goes back to the oneDNN of Debian 13."""
    shutil.copytree(machine.ROOT / "spec/dnnl", tmp_path / "spec/dnnl")
    source = machine.driver_file("debian-13/usr/include")
    printed = guides.follow("bumping.md", tmp_path, API="dnnl", SOURCE=source, VERSION="3.7")
    page = (machine.ROOT / "docs/bumping.md").read_text()
    shown = re.findall(r"^```(?:yaml|text)\n(.*?)^```", page, re.M | re.S)
    assert len(shown) == 3 and [text for text in shown if text not in printed] == []
    assert "1 new function, nothing breaks." in printed and "generated is up to date." in printed
    assert 'version: "3.7"' in (tmp_path / "spec/dnnl/api.yaml").read_text()


def test_a_bump_of_level_zero_as_written(tmp_path):
    """It starts from the spec of a maintainer who has never seen the newer release."""
    (old, old_source), (new, source) = machine.two_releases("level-zero-spec", "ze")
    spec = shutil.copytree(machine.ROOT / "spec/ze", tmp_path / "spec/ze")
    gen("import", "level-zero", old_source, "--out", spec, "--version", old)
    retired = re.findall(
        r"- (ze[srt]?[A-Z]\w+)$", (spec / "imported/retired.yaml").read_text(), re.M
    )
    for path in spec.glob("overlay/*.yaml"):
        entries = yaml.safe_load(path.read_text().replace("NULL", '"NULL"'))
        if [
            entries["functions"].pop(name)
            for name in retired
            if name in entries.get("functions", ())
        ]:
            path.write_text(yaml.safe_dump(entries, sort_keys=False))
    printed = guides.follow("bumping.md", tmp_path, API="ze", SOURCE=source, VERSION=new)
    assert "generated is up to date." in printed and retired
    draft = yaml.safe_load((spec / f"overlay/draft-{new}.yaml").read_text())
    assert sorted(draft["functions"]) == sorted(retired)
