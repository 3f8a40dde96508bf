"""What `generate --project` does with a pyproject.toml that its user has changed."""

import subprocess
import sys
import tomllib

import pytest

from kernelbind_gen import project
from kernelbind_gen.output import MARKER
from kernelbind_gen.problems import InputError
from kernelbind_gen.spec.loading import load_api
from support import machine
from support.generator import edit


def refresh(toy):
    """Writes only the project's own files, which is much quicker than a whole run."""
    for name, text in project.render([load_api(toy.spec)], toy.out).items():
        (toy.out / name).parent.mkdir(parents=True, exist_ok=True)
        (toy.out / name).write_bytes(text.encode())
    return tomllib.loads((toy.out / "pyproject.toml").read_text("utf-8-sig"))["project"]


def test_what_the_user_wrote_stays_and_the_rest_follows_the_spec(toy):
    file, kernelbind = toy.out / "pyproject.toml", refresh(toy)["dependencies"][0]
    edit(file, 'name = "kernelbind-toy"', 'name = "jars"  # Mine.\nauthors = [{name = "Zoë"}]')
    edit(file, f'"{kernelbind}"', '"numpy>=2", "kernelbind~=0.0.1"')
    edit(toy.out / ".pyproject.generated.toml", kernelbind, "kernelbind~=0.0.1")
    edit(file, 'requires-python = ">=3.11"\n', "")
    file.write_bytes(file.read_bytes() + b"\n[tool.ruff]\nline-length = 80\n")
    written = file.read_text("utf-8")
    edit(toy.manifest, "1.10", "1.11")
    toy.generate()
    expected = written.replace('"1.10"', '"1.11"').replace("kernelbind~=0.0.1", kernelbind)
    assert file.read_text("utf-8") == expected != written


def test_a_version_or_a_readme_of_ones_own_stays(toy):
    file = toy.out / "pyproject.toml"
    assert refresh(toy)["readme"]["text"]
    (toy.out / "README.md").write_text("# Jars\n")
    edit(file, '"1.10"', '"1.10.post1"')
    edit(toy.manifest, "1.10", "1.11")
    assert refresh(toy).items() >= {"version": "1.10.post1", "readme": "README.md"}.items()


def test_a_file_from_windows_is_left_as_it_is(toy):
    refresh(toy)
    file = toy.out / "pyproject.toml"
    saved = b"\xef\xbb\xbf" + file.read_bytes().replace(b"\n", b"\r\n")
    file.write_bytes(saved)
    refresh(toy)
    assert file.read_bytes() == saved
    edit(toy.manifest, "1.10", "1.11")
    assert refresh(toy)["version"] == "1.11"


def test_a_file_that_was_there_first_gains_what_it_lacks(toy):
    toy.out.mkdir()
    (toy.out / "pyproject.toml").write_text('[project]\nname = "jars"\ndynamic = ["version"]\n')
    found = refresh(toy)
    assert found["name"] == "jars" and "version" not in found and found["dependencies"]


def test_a_project_of_release_0_1_stays_one(toy):
    toy.out.mkdir()
    old = '[project]\nname = "jars"\nversion = "0.9"\ndependencies = ["kernelbind~=0.1.0", "x"]\n'
    (toy.out / "pyproject.toml").write_text(f"# {MARKER}\n\n{old}")
    assert project.is_one(toy.out)
    found = refresh(toy)
    assert (found["name"], found["version"], found["dependencies"][0]) == ("jars", "1.10", "x")
    assert len(found["dependencies"]) == 2 and project.is_one(toy.out)
    assert "Do not edit" not in (toy.out / "pyproject.toml").read_text()


def test_a_file_that_is_no_toml_is_named(toy):
    toy.out.mkdir()
    (toy.out / "pyproject.toml").write_text("[project\n")
    with pytest.raises(InputError, match=r"pyproject\.toml: this is not valid TOML"):
        refresh(toy)


@pytest.mark.release
@pytest.mark.parametrize("readme", [None, "# Jars\n\nThey hold sweets.\n"])
def test_its_wheel_and_its_sdist_pass_twine(toy, readme):
    twine = machine.driver_file("wheel-tools/bin/twine")
    toy.generate("--project")
    if readme:
        (toy.out / "README.md").write_text(readme)
        toy.generate()
    assert "up to date" in toy.generate("--check")
    subprocess.run([sys.executable, "-m", "hatchling", "build"], cwd=toy.out, check=True)
    command = [twine, "check", "--strict", *toy.out.glob("dist/*")]
    assert subprocess.check_output(command, text=True).count("PASSED") == 2
