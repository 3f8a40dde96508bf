"""Checks what GitHub would run. No test here starts a workflow, a container or MSVC."""

import re
import subprocess

import pytest
import yaml

from support import machine

pytestmark = pytest.mark.release
WORKFLOWS = sorted(machine.ROOT.glob(".github/workflows/*.yml"))


def actionlint(*files):
    tools = machine.driver_file("actionlint/bin")
    command = [tools / "actionlint", f"-shellcheck={tools / 'shellcheck'}", *files]
    return subprocess.run(command, capture_output=True, text=True)


def test_the_workflows_pass_actionlint():
    assert [path.stem for path in WORKFLOWS] == ["test", "wheels"]
    done = actionlint(*WORKFLOWS)
    assert done.returncode == 0, done.stdout + done.stderr


@pytest.mark.parametrize(
    ("right", "wrong", "finding"),
    [("fetch-depth", "fetch-deep", "fetch-deep"), ('"$GITHUB_WORKSPACE"', "$HOME", "SC2086")],
)
def test_actionlint_finds_a_planted_mistake(tmp_path, right, wrong, finding):
    (tmp_path / "test.yml").write_text(WORKFLOWS[0].read_text().replace(right, wrong))
    done = actionlint(tmp_path / "test.yml")
    assert done.returncode == 1 and finding in done.stdout, done.stdout + done.stderr


def test_a_workflow_runs_the_test_command_of_the_readme():
    (command,) = re.findall(
        r"^(.*?) +# .*all tests", (machine.ROOT / "README.md").read_text(), re.M
    )
    steps = yaml.safe_load(WORKFLOWS[0].read_text())["jobs"]["test"]["steps"]
    assert steps[-1]["run"] == command


@pytest.mark.parametrize(
    ("system", "tag"), [("linux", "manylinux_x86_64"), ("windows", "win_amd64")]
)
def test_cibuildwheel_would_build_for_each_python(system, tag):
    command = [machine.driver_file("wheel-tools/bin/cibuildwheel"), "--print-build-identifiers"]
    said = subprocess.check_output([*command, "--platform", system], cwd=machine.ROOT, text=True)
    pythons = [311, 312, 313, 314, *(["314t"] if system == "linux" else [])]
    assert said.split() == [f"cp{python}-{tag}" for python in pythons]
