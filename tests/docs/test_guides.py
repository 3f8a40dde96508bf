"""Each example runs when it is copied alone, in a folder that has only the files of its page."""

import multiprocessing
import os
from concurrent.futures import ProcessPoolExecutor

import pytest

from support import examples, machine

DOCS = machine.ROOT / "docs"
PAGES = [machine.ROOT / "README.md", *sorted(DOCS.glob("*.md"))]
# test_examples.py runs the first on made-up sensors, and test_pytorch.py the second.
RUN_ELSEWHERE = {"level-zero-sysman", "matmul-transformer"}
EXAMPLES = [
    pytest.param(example, id=example.name)
    for page in PAGES
    for example in examples.on_page(page)
    if example.name not in RUN_ELSEWHERE
]


@pytest.fixture(scope="module")
def execute():
    """The examples share one child process, since to start the drivers takes most of their time."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as child:
        yield lambda source, folder: child.submit(examples.execute, source, folder).result()


def check(example, folder, execute):
    if example.name.startswith("loomc") and not os.environ.get("KERNELBIND_LOOMC_LIBRARY"):
        pytest.skip("KERNELBIND_LOOMC_LIBRARY names no library")
    examples.give_files(example, folder)
    examples.check_output(example.source, execute(example.source, folder))


@pytest.mark.parametrize("example", EXAMPLES)
def test_it_runs_and_prints_what_it_says(example, tmp_path, execute):
    check(example, tmp_path, execute)


@pytest.mark.release
@pytest.mark.parametrize("example", EXAMPLES)
def test_it_runs_in_a_python_of_its_own(example, tmp_path):
    """This also finds an example that counts on a module which another one has imported."""
    check(example, tmp_path, lambda source, folder: machine.run_python(source, cwd=folder))


def block(code, opening="python"):
    return f"```{opening}\n{code}\n```\n"


@pytest.mark.parametrize(
    ("wrong", "mended", "failure"),
    [
        (
            block("x = 1") + block("print(x)"),
            block("x = 1") + block(f"{examples.CONTINUES}print(x)"),
            NameError,
        ),
        (
            block("open('k.cl').close()"),
            block(":caption: k.cl", "{code-block} c") + block("open('k.cl').close()"),
            FileNotFoundError,
        ),
        (block("print(2)  # prints 3"), block("print(2)  # prints 2"), AssertionError),
    ],
    ids=["an-earlier-name", "a-file", "an-output"],
)
def test_a_mistake_in_a_page_is_found(wrong, mended, failure, tmp_path_factory, execute):
    def check_page(text):
        page = tmp_path_factory.mktemp("page") / "page.md"
        page.write_text(text)
        for example in examples.on_page(page):
            check(example, tmp_path_factory.mktemp("example"), execute)

    check_page(mended)
    with pytest.raises(failure):
        check_page(wrong)
