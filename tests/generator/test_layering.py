"""Which parts of the hand-written package may import which."""

import ast
import graphlib
import importlib.util

import pytest

from support import machine
from support.generator import edit

ROOT = machine.ROOT / "runtime"


def module_name(path):
    return ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__")


SOURCES = {module_name(path): path for path in ROOT.rglob("*.py")}


def imports(module):
    """Those inside functions count too, but not those that only a type checker makes."""
    path = SOURCES[module]
    package = module if path.stem == "__init__" else module.rpartition(".")[0]
    waiting = [ast.parse(path.read_bytes())]
    while waiting:
        match node := waiting.pop():
            case ast.If(test=ast.Name(id="TYPE_CHECKING")):
                waiting += node.orelse
            case ast.Import():
                yield from (alias.name for alias in node.names)
            case ast.ImportFrom():
                home = importlib.util.resolve_name("." * node.level + (node.module or ""), package)
                named = (f"{home}.{alias.name}" for alias in node.names)
                yield from (name if name in SOURCES else home for name in named)
            case _:
                waiting += ast.iter_child_nodes(node)


def test_no_modules_import_each_other_in_a_cycle():
    graph = {module: SOURCES.keys() & imports(module) for module in SOURCES}
    assert "kernelbind.runtime.spans" in graph["kernelbind.runtime.resources"]
    graphlib.TopologicalSorter(graph).prepare()


def test_compute_imports_from_hooks_only_an_interface_or_quirks():
    users = [module for module in SOURCES if module.startswith("kernelbind.compute")]
    used = {name for user in users for name in imports(user) if name.startswith("kernelbind.hooks")}
    assert "kernelbind.hooks.cl.interface" in used
    assert {name for name in used if not name.endswith((".interface", ".quirks"))} == set()


def test_a_users_package_loads_nothing_about_kernels(toy):
    program = """
        import sys
        from kernelbind import toy
        with toy.Jar("sweets") as jar:
            jar.add([1, 2]), jar.tally(), [getattr(toy, name) for name in dir(toy)]
        print(*{name.split(".")[1] for name in sys.modules if name.startswith("kernelbind.")})
    """
    assert set(toy.run(program).split()) == {"errors", "native", "runtime", "toy"}


@pytest.mark.parametrize("name", sorted(path.parent.name for path in ROOT.glob("*/*/__init__.py")))
def test_a_spec_cannot_take_the_name_of_a_hand_written_package(toy, name):
    edit(toy.manifest, "name: toy", f"name: {name}")
    assert f"'{name}' can't be a package's name" in toy.generate(exits=2)
