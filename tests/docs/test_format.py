import json
import os
import re
import subprocess
import sys
from pathlib import Path

import jsonschema
import pytest
import yaml

from support import machine
from support.generator import gen

DOCS = machine.ROOT / "docs"


def schema(name):
    return json.loads((DOCS / f"schema/{name}.schema.json").read_text())


@pytest.mark.parametrize("name", ["api", "definitions"])
def test_the_published_schema_is_current_and_every_key_is_in_the_manual(name):
    assert schema(name) == json.loads(gen("schema", name))
    documented = set(
        re.findall(
            r"\w+",
            " ".join(re.findall(r"^\| (`.*?) \|", (DOCS / "spec-format.md").read_text(), re.M)),
        )
    )
    models = [schema(name), *schema(name)["$defs"].values()]
    assert {key for model in models for key in model["properties"]} - documented == set()


def test_an_editor_accepts_our_specs_and_flags_a_typo():
    checkers = {
        name: jsonschema.Draft202012Validator(schema(name)) for name in ("api", "definitions")
    }
    for path in [
        *machine.ROOT.glob("spec/*/api.yaml"),
        *machine.ROOT.glob("spec/*/overlay/*.yaml"),
    ]:
        checker = checkers["api" if path.name == "api.yaml" else "definitions"]
        checker.validate(yaml.load(path.read_text(), yaml.CSafeLoader))
    assert not checkers["definitions"].is_valid(
        {"functions": {"f": {"params": {"p": {"lne": "n"}}}}}
    )


def test_the_tutorial_as_written(tmp_path):
    """Its blocks run in order. A block with a caption is a file to write."""
    (tmp_path / "xxhash.h").symlink_to(machine.driver_file("debian-13/usr/include/xxhash.h"))
    text = (DOCS / "own-api.md").read_text().replace("/usr/include", str(tmp_path))
    blocks = re.findall(
        r"^```(?:sh|\{code-block\} \w+\n:caption: (\S+)\n)\n(.*?)^```", text, re.M | re.S
    )
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    printed = ""
    for file, body in blocks:
        if file:
            (tmp_path / file).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / file).write_text(body)
            continue
        run = {"cwd": tmp_path, "env": os.environ | {"PATH": path}, "text": True}
        printed += subprocess.run(
            ["sh", "-ec", body], stdout=subprocess.PIPE, check=True, **run
        ).stdout
    # The first is the hash of no bytes, which xxHash publishes.
    assert "0xef46db3751d8e999\nTrue\n" in printed and "; 0 do not." in printed
    assert "xxh64" in (tmp_path / "html/hashing.html").read_text()
    assert not (tmp_path / "generated/kernelbind").exists()


def test_each_role_gives_the_python_that_the_manual_shows(tmp_path):
    text = (DOCS / "spec-format.md").read_text().split("## Roles")[1].split("## Format 1")[0]
    examples = re.findall(r"^### .*\n\n```yaml\n([^`]*)```\n\n```py\n([^`]*)```", text, re.M)
    assert len(examples) == text.count("\n### ")
    files = {f"overlay/role{index}.yaml": spec for index, (spec, _) in enumerate(examples)} | {
        "overlay/status.yaml": "enums: {pot_status_t: {members: {POT_OK: 0, POT_BURNT: 1}}}",
        "api.yaml": "{format: 2, name: pot, title: Pot, version: '1.0', library: {}, hooks: own,"
        " naming: {prefix: pot},"
        " status: {type: pot_status_t, enum: pot_status_t, success: POT_OK}}",
        "own/__init__.py": "",
        "own/stirring.py": "def usual_turns(pot): ...\ndef require_even(turns): ...",
    }
    for name, content in files.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(content)
    assert "warning" not in gen("generate", "--spec", tmp_path, "--out", tmp_path / "out")
    code = "".join(path.read_text() for path in tmp_path.glob("out/kernelbind/pot/*.py"))
    shown = [line.strip() for _, python in examples for line in python.splitlines()]
    assert [line for line in shown if line not in code] == []
