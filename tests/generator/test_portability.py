import re

from kernelbind_gen import c_header
from kernelbind_gen.spec.loading import load_apis
from support import machine


def test_no_type_has_another_width_on_windows_and_each_library_has_its_names():
    for api in load_apis(machine.ROOT / "spec"):
        declared = c_header.declarations(api).replace("long long", "")
        assert re.findall(r".*\b(?:long|wchar_t)\b.*", declared) == []
        names = api.manifest.library
        assert all(name.endswith(".dll") for name in names.windows) and names.windows
        assert bool(names.macos) == (api.manifest.name != "ze")
