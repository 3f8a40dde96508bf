import pytest

from support import machine

PACKAGES = sorted(path.parent.name for path in machine.ROOT.glob("generated/kernelbind/*/raw.py"))


@pytest.mark.parametrize("package", PACKAGES)
def test_import_loads_no_driver_no_parser_and_no_numpy(package):
    program = """
        import importlib, sys
        package = importlib.import_module(f"kernelbind.{sys.argv[1]}")
        [getattr(package, name) for name in package.__all__]
        print(package.raw.library.path, {"numpy", "pycparser", "cffi"} & set(sys.modules))
    """
    assert machine.run_python(program, package) == "None set()"
