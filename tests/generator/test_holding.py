"""What a result holds of the handles that it was made from, and which handles mix."""

import gc
import importlib
import shutil
import weakref
from pathlib import Path

import numpy as np
import pytest

from kernelbind import native
from support import machine
from support.generator import TOY, edit, gen

SHELVES = Path(__file__).with_name("shelves")


@pytest.fixture(scope="module")
def package(tmp_path_factory):
    folder = tmp_path_factory.mktemp("shelves")
    spec = shutil.copytree(TOY / "spec", folder / "spec")
    shutil.copy(SHELVES / "shelves.yaml", spec / "overlay")
    edit(spec / "api.yaml", "name: toy", "name: pantry\nnamespace: ''\nhooks: pantry_hooks")
    dispatch = "dispatch: {scope: toy_lamp_t, load: load, locate: locate, context: room_of}"
    edit(spec / "api.yaml", "naming:", f"{dispatch}\nnaming:")
    shutil.copy(SHELVES / "pantry_hooks.py", folder)
    library = machine.compile_library(SHELVES / "shelves.c", folder / "libtoy.so.1", f"-I{TOY}")
    assert "and 1 raw" in gen("generate", "--spec", spec, "--out", folder / "out")
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(folder)
        patch.syspath_prepend(folder / "out")
        patch.setenv("KERNELBIND_PANTRY_LIBRARY", str(library))
        yield importlib.import_module("pantry")


@pytest.fixture
def toy(package):
    gc.collect()
    assert package.live_jars() == 0
    return package


@pytest.fixture(params=["runner", "wrapper"])
def call(request):
    """Makes a call by one of the two paths."""
    if request.param == "runner" and not native.is_in_use:
        pytest.skip("the extension is not built")

    def by_path(function, *given, **keywords):
        if request.param == "wrapper":
            function = getattr(function, "__wrapped__", function)
        return function(*given, **keywords)

    return by_path


WAYS = {
    "directly": lambda toy, jar: (toy.Room.put, [jar], {}),
    "in an array": lambda toy, jar: (toy.Room.put_all, [[jar]], {}),
    "in a struct": lambda toy, jar: (toy.Room.put_tray, [toy.Tray(jar=jar)], {}),
    "in a struct by value": lambda toy, jar: (toy.Room.put_value, [toy.Tray(jar=jar)], {}),
    "in an array of structs": lambda toy, jar: (toy.Room.put_trays, [[toy.Tray(jar=jar)]], {}),
    "in an inner struct": lambda toy, jar: (
        toy.Room.put_crate,
        [toy.Crate(inner=toy.Tray(jar=jar))],
        {},
    ),
    "behind a pointer": lambda toy, jar: (
        toy.Room.put_crate,
        [toy.Crate(beside=toy.Tray(jar=jar))],
        {},
    ),
    "in a struct's array": lambda toy, jar: (toy.Room.put_crate, [toy.Crate(jars=[jar])], {}),
    "in a struct's chain": lambda toy, jar: (
        toy.Room.put_order,
        [toy.Order(next=[toy.Extra(jar=jar)])],
        {},
    ),
    "in a call's chain": lambda toy, jar: (toy.Room.put_chain, [[toy.Extra(jar=jar)]], {}),
    "under a key": lambda toy, jar: (toy.Room.put_keys, [], {"jar": jar}),
    "in a key's list": lambda toy, jar: (toy.Room.put_lists, [], {"jars": [jar]}),
}
LEFT_TO_THE_WRAPPER = {"in an array of structs", "in a key's list"}


@pytest.mark.parametrize("way", WAYS)
def test_a_result_holds_each_handle_that_it_was_made_from(toy, call, way):
    room, jar = toy.Room(), toy.Jar("beans")
    jar.add([2.5, 4])
    function, given, keywords = WAYS[way](toy, jar)
    if native.is_in_use and way not in LEFT_TO_THE_WRAPPER:
        assert function.is_planned()
    shelf = call(function, room, *given, **keywords)
    jar.close()
    assert toy.live_jars() == 1 and shelf.total() == 6.5
    shelf.close()
    assert toy.live_jars() == 0


@pytest.mark.parametrize("way", WAYS)
def test_a_closed_handle_is_refused_wherever_it_is(toy, call, way):
    jar = toy.Jar("beans")
    function, given, keywords = WAYS[way](toy, jar)
    jar.close()
    with pytest.raises(Exception, match="closed"):
        call(function, toy.Room(), *given, **keywords)


def test_a_handle_may_be_left_out(toy, call):
    room = toy.Room()
    shelves = call(toy.Room.put_keys, room), call(toy.Room.put_tray, room, toy.Tray())
    assert [shelf.total() for shelf in shelves] == [0, 0]
    assert call(toy.Room.put_tray, room).total() == 0


def test_keep_call_holds_nothing(toy, call):
    room, jar = toy.Room(), toy.Jar("beans")
    shelf = call(toy.Room.copy, room, jar, toy.Tray(jar=jar), jar=jar)
    jar.close()
    assert toy.live_jars() == 0 and not shelf.closed


@pytest.mark.parametrize(("name", "is_kept"), [("put_tray", False), ("keep_tray", True)])
def test_only_keep_result_holds_a_structs_memory(toy, call, name, is_kept):
    note, jar = np.zeros(4, np.uint8), toy.Jar("beans")
    shelf = call(getattr(toy.Room, name), toy.Room(), toy.Tray(jar=jar, note=note))
    watched = weakref.ref(note)
    del note, jar
    assert (watched() is not None, toy.live_jars()) == (is_kept, 1)
    shelf.close()
    assert (watched(), toy.live_jars()) == (None, 0)


def test_the_reference_says_what_is_held(toy):
    said = [" ".join(each.__doc__.split()) for each in (toy.Room.put_tray, toy.Room.put_keys)]
    assert "keeps this object and the handles in tray alive" in said[0]
    assert "keeps this object and jar alive" in said[1]


def test_what_is_made_in_two_rooms_does_not_mix(toy, call):
    here, there = toy.Room(), toy.Room()
    first, second, far = (call(toy.Room.put_keys, room) for room in (here, here, there))
    assert call(toy.Shelf.touches, first, second) == 1
    with pytest.raises(ValueError, match="other belongs to another room"):
        call(toy.Shelf.touches, first, far)
    assert call(toy.Shelf.sees, first, far) == 0


@pytest.mark.parametrize("name", ["lamp", "key", "mat"])
def test_what_a_room_is_made_from_belongs_to_no_room(toy, call, name):
    """A room takes a lamp directly, a key in a struct, and a mat in a property list."""
    thing = call(getattr(toy.Room, f"make_{name}"), toy.Room())
    assert call(getattr(toy.Room, f"try_{name}"), toy.Room(), thing) == 1


def test_another_librarys_handle_is_asked_for_its_room(toy, call):
    here, there = toy.Room(), toy.Room()
    raw = toy.raw.lib.toy_room_put_keys(toy.raw.ffi.cast("toy_room_t", int(here)), toy.raw.ffi.NULL)
    foreign = toy.Shelf.from_address(int(toy.raw.ffi.cast("uintptr_t", raw)))
    assert call(toy.Shelf.touches, here.put_keys(), foreign) == 1
    with pytest.raises(ValueError, match="belongs to another"):
        call(toy.Shelf.touches, there.put_keys(), foreign)
    foreign.close()
    toy.raw.lib.toy_shelf_destroy(raw)
