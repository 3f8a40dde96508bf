import json
import re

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


def test_each_role_gives_the_python_that_the_manual_shows(tmp_path):
    text = (DOCS / "spec-format.md").read_text().split("## Roles")[1].split("## Older formats")[0]
    examples = re.findall(r"^### .*\n\n```yaml\n([^`]*)```\n\n```py\n([^`]*)```", text, re.M)
    assert len(examples) == text.count("\n### ")
    files = {f"overlay/role{index}.yaml": spec for index, (spec, _) in enumerate(examples)} | {
        "overlay/status.yaml": "enums: {pot_status_t: {members: {POT_OK: 0, POT_BURNT: 1}}}",
        "api.yaml": "{format: 3, name: pot, title: Pot, version: '1.0', library: {}, hooks: own,"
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
