"""Follows "Add a role" in CONTRIBUTING.md, on a copy of the generator."""

import os
import re
import shutil
import subprocess
import sys

from support import machine
from support.generator import edit

PAGE = (machine.ROOT / "CONTRIBUTING.md").read_text()


def test_a_new_role_is_missed_by_no_emitter_and_reaches_the_wrapper(toy, tmp_path):
    root = tmp_path / "copy"
    code = shutil.copytree(machine.ROOT / "generator/kernelbind_gen", root / "kernelbind_gen")
    shutil.copytree(machine.ROOT / "templates", code / "templates")

    def run(*arguments):
        environment = os.environ | {"PYTHONPATH": str(root)}
        command = [sys.executable, "-m", *map(str, arguments)]
        return subprocess.run(command, cwd=root, env=environment, capture_output=True, text=True)

    def lacking():
        report = run(
            "mypy", "--strict", "--follow-imports=silent", "kernelbind_gen/emitters"
        ).stdout
        return set(re.findall(r"^kernelbind_gen/(\S+):\d+: error", report, re.M))

    edit(code / "spec/schema.py", '"manual", ', '"manual", "dozens", ')
    new = "@dataclass(frozen=True, kw_only=True)\nclass Dozens(Base):\n    pass\n\n\n"
    edit(code / "plans/roles.py", "Role = (\n    Fixed", f"{new}Role = (\n    Dozens\n    | Fixed")
    picked = 'param.role == "dozens":\n        return lambda s, n: roles.Dozens(**s.taken(n))'
    edit(code / "plans/choice.py", "    if param.fixed:", f"    if {picked}\n    if param.fixed:")
    step = PAGE.split("4. Run mypy.")[1].split("\n\n")[0]
    assert lacking() == set(re.findall(r"`(\S+\.py)`", step)) != set()

    case = """case roles.Dozens():
            draft.take(role, "int")
            draft.arguments[role.c_name] = f"12 * rt.uint8({role.name}, {role.name!r})"
        case roles.Fixed():"""
    edit(code / "emitters/python_roles.py", "case roles.Fixed():", case)
    edit(code / "emitters/prose.py", "| roles.Address()", "| roles.Address() | roles.Dozens()")
    case = """case roles.Dozens():
            raise LeftToPython("it counts in dozens")
        case roles.Fixed():"""
    edit(code / "emitters/runner_roles.py", "case roles.Fixed():", case)
    assert lacking() == set()

    (toy.spec / "overlay/eggs.yaml").write_text(
        "functions: {toy_order: {params: {eggs: {type: int, role: dozens}}}}"
    )
    assert run("kernelbind_gen", "generate", "--spec", toy.spec, "--out", toy.out).returncode == 0
    wrapper = (toy.out / "kernelbind/toy/_eggs.py").read_text()
    assert (
        'toy_order(12 * rt.uint8(eggs, "eggs"))' in wrapper and "type of eggs is wrong" in wrapper
    )
