import random
import re
import shutil

import pytest
import yaml

from kernelbind_gen.spec import yaml_reader
from kernelbind_gen.spec.loading import load_api
from support import machine
from support.generator import contents, edit, gen

MISTAKES = {
    "unknown key": (
        "dir: out}\n  toy_jar_destroy",
        "dri: out}\n  toy_jar_destroy",
        25,
        "did you mean 'dir'?",
    ),
    "unknown type": ("count: size_t", "count: sise_t", 34, "names no type; did you mean 'size_t'?"),
    "no type": ("count: size_t", "count:", 34, "toy_jar_add.params.count: it has no value"),
    "no field type": ("spare: int32_t", "spare:", 15, "it has no value"),
    "unknown section": ("constants:", "constans:", 1, "did you mean 'constants'?"),
    "duplicate key": ("spare: int32_t", "count: int32_t", 15, "'count' is already on line 14"),
    "duplicate name": ("TOY_LIMIT: 4", "toy_live_jars: 4", 42, "also among constants"),
    "cycle": ("total: double", "total: toy_tally_t", 12, "contain each other"),
    "length": ("len: count}", "len: cuont}", 35, "names no parameter; did you mean 'count'?"),
    "collision": ("toy_live_jars: {", "toy_live_jars: {name: Label, ", 17, "also the Python name"),
    "leading zero": ("TOY_LIMIT: 4", "TOY_LIMIT: 010", 2, "without leading zeros"),
    "underscore": ("TOY_LIMIT: 4", "TOY_LIMIT: 1_0", 2, "'1_0' is not a 64-bit integer"),
    "enumerator": ("TOY_FULL: 1,", "TOY_FULL: 1, 1_0: 2,", 6, "'1_0' must match"),
    "special name": ("TOY_LIMIT: 4", "__init__: 4", 2, "Python can't have an attribute"),
    "code as a type": ("spare: int32_t", "spare: 'int; void f()'", 15, "is not a C type"),
    "path as a name": ("toy_live_jars: {", "../../x: {", 42, "must match"),
    "tab": ("  TOY_LIMIT", "\tTOY_LIMIT", 2, "not valid YAML"),
    "tag": ("TOY_LIMIT: 4", "TOY_LIMIT: !!python/name:os.system", 2, "no use for YAML tags"),
}


@pytest.mark.parametrize("kind", MISTAKES)
def test_a_mistake_is_reported_with_its_place_and_its_cause(toy, kind):
    old, new, line, cause = MISTAKES[kind]
    edit(toy.overlay, old, new)
    report = toy.generate(exits=2)
    assert re.search(rf"jar\.yaml:{line}: .*{re.escape(cause)}", report), report
    assert not toy.out.exists()


def test_one_run_reports_them_all_and_nothing_that_only_follows(toy):
    kinds = ["unknown key", "unknown type", "duplicate key", "collision", "leading zero", "length"]
    for kind in kinds:
        edit(toy.overlay, *MISTAKES[kind][:2])
    edit(toy.manifest, "title:", "titel: x\ntitle:")
    lines = toy.generate(exits=2).splitlines()
    assert [any(MISTAKES[kind][3] in line for line in lines) for kind in kinds] == [True] * 6
    assert len(lines) == 7 and "api.yaml:3: titel: unknown key" in lines[0]


@pytest.mark.parametrize("name", ["../up", "class", "runtime", "Toy"])
def test_a_package_cannot_have_just_any_name(toy, name):
    edit(toy.manifest, "name: toy", f"name: {name}")
    assert "api.yaml:2: name:" in toy.generate(exits=2)


def test_a_later_format_asks_for_an_upgrade(toy):
    edit(toy.manifest, "format: 3", "format: 4")
    assert "upgrade kernelbind" in toy.generate(exits=2)


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: b"\xef\xbb\xbf" + text.encode(),
        lambda text: text.replace("\n", "\r\n").encode(),
        lambda text: text.encode("utf-16"),
        lambda text: f"---\n{text.rstrip()}  \n...".encode(),
    ],
    ids=["bom", "crlf", "utf-16", "marks"],
)
def test_a_file_as_people_save_it_reads_like_a_clean_one(toy, saved):
    toy.generate()
    for path in (toy.manifest, toy.overlay):
        path.write_bytes(saved(path.read_text()))
    assert "up to date" in toy.generate("--check")


def test_scalars_mean_what_was_typed(toy):
    edit(toy.overlay, "TOY_BAD: -1", "TOY_BAD: -1, NO: 0x10, ON: 17, null: 18")
    edit(toy.overlay, "{returns: int}", "{<<: {returns: int, summary: a}, summary: no}")
    api = load_api(toy.spec)
    assert api.manifest.version == "1.10"
    assert [api.values[name] for name in ("NO", "ON", "null")] == [16, 17, 18]
    function = api.definitions.functions["toy_live_jars"]
    assert (function.summary, str(function.returns)) == ("no", "int")


BOMB = "a0: &a0 [x, x]\n" + "".join(f"a{n}: &a{n} [*a{n - 1}, *a{n - 1}]\n" for n in range(1, 60))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("#" * (yaml_reader.MAX_FILE_BYTES + 1), "larger than 8,000,000 bytes"),
        ("a: " + "[" * 30 + "]" * 30, "deeper than 20 levels"),
        (BOMB, "over 500,000 values"),
        ("a: &a [*a]", "no anchor that ends before it"),
        ("structs: {s: {fields: {a: 'char[99999999999]'}}}", "length is from 1 to"),
    ],
    ids=["size", "nesting", "aliases", "loop", "array"],
)
def test_input_beyond_a_limit_is_refused(toy, text, cause):
    (toy.spec / "overlay/big.yaml").write_text(text)
    assert cause in toy.generate(exits=2)


def test_somebody_elses_folder_and_files_are_left_alone(toy):
    toy.out.mkdir()
    (toy.out / "notes.txt").write_text("mine")
    assert "somebody else's files" in toy.generate(exits=2)
    assert contents(toy.out) == {"notes.txt": b"mine"}
    (toy.out / "notes.txt").unlink()
    toy.generate()
    (toy.out / "kernelbind/toy/mine.py").write_text("mine")
    toy.generate()
    assert (toy.out / "kernelbind/toy/mine.py").exists()
    (toy.out / "kernelbind/toy/_jar.py").write_text("mine")
    assert "did not write this file" in toy.generate(exits=2)


def _nodes(node):
    for key in list(node) if isinstance(node, dict) else range(len(node)):
        yield node, key
        if isinstance(node[key], (dict, list)):
            yield from _nodes(node[key])


@pytest.mark.parametrize("api", ["dnnl", "loomc"])
@pytest.mark.parametrize(
    "seed", [0, *(pytest.param(s, marks=pytest.mark.release) for s in range(1, 12))]
)
def test_a_damaged_spec_generates_or_is_refused_but_never_crashes(tmp_path, api, seed):
    """Each trial moves a key or a value of the spec to somewhere else in it."""
    chance, outcomes = random.Random(seed), set()
    spec = shutil.copytree(machine.ROOT / "spec" / api, tmp_path / api)
    texts = {path: path.read_text() for path in sorted(spec.rglob("*.yaml"))}
    donors = [
        (key, parent[key])
        for path in [*texts, *sorted(machine.ROOT.glob("spec/*/overlay/*kernel*.yaml"))]
        for parent, key in _nodes(yaml.load(path.read_text(), yaml.CBaseLoader))
    ]
    for _ in range(25):
        path = chance.choice(list(texts))
        data = yaml.load(texts[path], yaml.CBaseLoader)
        (parent, key), (other_key, value) = chance.choice(list(_nodes(data))), chance.choice(donors)
        move = chance.random()
        if move < 0.25:
            del parent[key]
        else:
            parent[other_key if isinstance(parent, dict) and move < 0.8 else key] = value
        path.write_text(yaml.dump(data, sort_keys=False))
        report = gen("generate", "--spec", spec, "--out", tmp_path / "out", exits=(0, 2))
        assert "not valid Python" not in report
        outcomes.add("Generated" in report)
        path.write_text(texts[path])
    assert outcomes == {True, False}


@pytest.mark.parametrize(
    ("file", "text", "said"),
    [
        (
            "overlay/new.yaml",
            "functions: {toy_f: {params: {p: {type: void*, len:4}}}}",
            "a space after",
        ),
        ("overlay/new.yaml", "functions: {toy_f: {summary: Stir, then pour.}}", "quotes around"),
        ("overlay/new.yaml", "functions:\n\ttoy_f: Stir.", "new.yaml:2: not valid YAML: a tab"),
        ("overlay/new.yaml", "functions:\n\xa0 toy_f: Stir.", "a no-break space"),
        ("overlay/new.yaml", "functions:\n  toy_f:\xa0Stir.", "a no-break space"),
        ("overlay/new.yaml", "functions: {toy_f: Say what it does.}", "a placeholder"),
        ("overlay/good.YAML", "", "must end in '.yaml'"),
        ("overlays/good.yaml", "", "must be called 'overlay'"),
        ("imported/facts.yaml", "functions: {toy_live_jar: {}}", "nothing imported has this name"),
    ],
)
def test_a_slip_is_an_error_that_names_it(toy, file, text, said):
    (toy.spec / file).parent.mkdir(exist_ok=True)
    (toy.spec / file).write_text(text)
    assert said in toy.generate(exits=2)
