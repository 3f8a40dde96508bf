import json
import shutil

import pytest

from support import machine

DOCTOR = "import runpy; runpy.run_module('kernelbind', run_name='__main__')"


def doctor(*options, **environment):
    machine.driver_file("vendors")
    return machine.run_python(DOCTOR, "doctor", *options, **environment)


def test_it_lists_libraries_and_devices():
    apis = json.loads(doctor("--json"))["apis"]
    assert [len(apis[name]["devices"]) for name in ("cl", "ze", "dnnl")] == [2, 1, 1]
    assert apis["ze"]["library"].startswith(str(machine.DRIVERS / "level-zero"))
    assert {apis[name]["status"] for name in ("cl", "ze", "dnnl")} == {"ok"}


def test_it_says_what_to_install_and_which_path_is_in_use(tmp_path):
    said = doctor(
        KERNELBIND_DNNL_LIBRARY="/nowhere.so", OCL_ICD_VENDORS=tmp_path, KERNELBIND_NATIVE=0
    )
    assert "(dnnl): missing" in said and "libdnnl3.6" in said and "pocl-opencl-icd" in said
    assert "KERNELBIND_NATIVE is 0" in said
    is_built = any(machine.ROOT.glob("runtime/kernelbind/native/*.so"))
    assert ("use the native fast path" if is_built else "not built") in doctor(KERNELBIND_NATIVE=1)


@pytest.mark.parametrize(
    ("statement", "status"), [("raise(SIGSEGV)", "crashed"), ("pause()", "hung")]
)
def test_it_survives_a_driver_and_names_it(tmp_path, statement, status):
    source = f"""#include <signal.h>
        #include <unistd.h>
        __attribute__((constructor)) static void start(void) {{ {statement}; }}"""
    (tmp_path / "bad.c").write_text(source)
    library = machine.compile_library(tmp_path / "bad.c", tmp_path / "libbad.so")
    (tmp_path / "bad.icd").write_text(f"{library}\n")
    shutil.copy(machine.driver_file("vendors/pocl.icd"), tmp_path)
    apis = json.loads(doctor("--json", "--timeout=5", OCL_ICD_VENDORS=tmp_path))["apis"]
    assert (apis["cl"]["status"], apis["dnnl"]["status"]) == (status, "ok")
    assert "bad.icd" in apis["cl"]["problem"] and "pocl.icd" not in apis["cl"]["problem"]
    assert len(apis["cl"]["devices"]) == 1


def problem(api, **environment):
    return json.loads(doctor("--json", **environment))["apis"][api]["problem"]


def test_a_driver_that_is_registered_is_named_rather_than_recommended(tmp_path):
    (tmp_path / "gone.icd").write_text("libgone.so\n")
    said = problem("cl", OCL_ICD_VENDORS=tmp_path)
    assert "loader is installed" in said and "gone.icd" in said and "Install" not in said


def test_a_driver_without_a_device_is_named():
    said = problem("cl", OCL_ICD_VENDORS=machine.driver_file("vendors/pocl.icd"), POCL_DEVICES="x")
    assert ("pocl.icd" in said or "Portable" in said) and "Install" not in said
