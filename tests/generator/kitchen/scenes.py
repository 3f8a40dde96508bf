"""What a program does with the package from kitchen.h. The log and the figures come from C."""

import array
import gc
import random
import sys
import weakref

import kit
import pytest

from kernelbind.errors import ClosedError, InUseError, NotAvailableError


class Food(bytearray):
    """Unlike a bytearray, it can be referred to weakly."""


def a_second_function_ends_the_handle_once():
    with kit.Pot() as pot:
        pot.serve(0)
        assert pot.closed
        with pytest.raises(ClosedError):
            pot.serve(0)
    kit.Pot().discard()
    kit.Pot().close()
    assert kit.log() == "SDD"


def a_failed_end_leaves_the_handle_as_the_spec_says():
    pot, other = kit.Pot(), kit.Pot()
    with pytest.raises(TypeError):
        pot.serve("no")
    assert not pot.closed
    with pytest.raises(kit.BurntError):
        pot.serve(1)
    with pytest.raises(kit.BurntError):
        other.store(1)
    assert pot.closed and other.size() == 0 and kit.log() == "S"
    other.close()
    kit.Pot().store(0)
    assert kit.log() == "DT"


def a_handle_in_use_is_not_ended():
    pot, other = kit.Pot(), kit.Pot()
    dish = other.sample()
    with pytest.raises(InUseError):
        other.serve(0)
    with pytest.raises(InUseError):
        pot.mix(other)
    with pytest.raises(ClosedError):
        pot.mix(pot)
    assert not (pot.closed or other.closed) and kit.log() == ""
    dish.close()
    pot.mix(other)
    assert pot.closed and other.closed and kit.log() == "dMM"


def a_borrowed_handle_is_not_ended():
    address = kit.raw.ffi.new("kit_pot_t *")
    kit.raw.lib.kit_pot_create(address)
    with pytest.raises(ValueError, match="borrowed"):
        kit.Pot.from_address(int(kit.raw.ffi.cast("size_t", address[0]))).serve(0)
    assert kit.log() == ""


def a_traceback_does_not_put_an_end_off():
    pot, other = kit.Pot(), kit.Pot()
    kept = []
    for call in pot.heat, other.heat, pot.fill, other.fill:
        with pytest.raises((kit.BurntError, TypeError)) as failure:
            call(1)
        kept.append(failure)
    pot.discard()
    other.close()
    assert kit.log() == "DD"


def the_result_of_an_end_holds_what_the_handle_held():
    pot, food = kit.Pot(), Food([1, 2, 3])
    pot.fill(food)
    food = weakref.ref(food)
    with pot.plate() as dish:
        assert food() and dish.sum() == 6
    assert food() is None and kit.log() == "Pd"


def a_part_ends_with_its_owner():
    for end, expected in (lambda pot: pot.serve(0), "ssS"), (kit.Pot.close, "ssD"):
        pot = kit.Pot()
        spoons = [pot.spoon(), pot.spoon()]
        end(pot)
        with pytest.raises(ClosedError):
            spoons[0].taste()
        assert kit.log() == expected
    spoon = kit.Pot().spoon()
    gc.collect()
    assert spoon.taste() == 0 and kit.log() == ""
    del spoon
    assert kit.log() == "sD"


def not_found_is_none():
    pot = kit.Pot()
    assert pot.first() is None
    pot.fill(b"\0")
    assert pot.first() == 0


def a_pointer_to_a_view_takes_bytes():
    assert [kit.measure(each) for each in (b"a\0b", "é", b"", None)] == [3, 2, 0, 99]
    given = b"soups"
    assert kit.trim(given) == b"Soup" and given[0] == ord("s")


def a_handle_follows_its_pointer():
    pot = kit.Pot()
    pot.fill(b"abc")
    before = int(pot)
    pot.grow(0)
    assert int(pot) != before
    with pytest.raises(kit.BurntError):
        pot.grow(1)
    assert pot.size() == 3 and pot.first() == ord("a") and kit.Pot.from_address(int(pot)) == pot
    pot.close()
    kit.Pot().smash()
    assert kit.log() == "GGDX"


def qsort_takes_a_comparison():
    numbers = array.array("i", random.Random(1).choices(range(-999, 999), k=50))
    expected = sorted(numbers, reverse=True)

    def compare(first, second):
        # Each of two sorts at once has its own function.
        inner = array.array("i", [2, 1])
        kit.sort(inner, lambda first, second: first - second)
        assert list(inner) == [1, 2]
        return second - first

    kit.sort(numbers, compare)
    assert list(numbers) == expected
    compare = weakref.ref(compare)
    assert compare() is None


def entry_points_are_used_again():
    from kernelbind.runtime import Callback

    before = len(gc.get_objects())
    for _ in range(1000):
        kit.sort(array.array("i", [2, 1]), lambda first, second: 0)
    assert len(gc.get_objects()) < before + 500 and not Callback._by_number


def a_callback_gets_copies_and_c_gets_its_result():
    pot, seen = kit.Pot(), []
    pot.fill(b"a\0cd")
    pot.each(lambda chunk: seen.append(chunk) or 0)
    pot.ladle(lambda words: seen.append(words) or 0)
    assert seen == [b"a\0", b"cd", ["leek", None, ""]]
    with pytest.raises(kit.StoppedError):
        pot.each(lambda chunk: 7)
    assert pot.describe().endswith(" 14")


def a_call_raises_what_its_callback_raised():
    pot, seen = kit.Pot(), []
    pot.fill(b"abcd")
    with pytest.raises(ZeroDivisionError):
        pot.each(lambda chunk: seen.append(chunk) or 1 / 0)
    assert seen == [b"ab"] and pot.describe().endswith(" 200")
    with pytest.raises(TypeError, match="The result of visit"):
        pot.each(lambda chunk: None)
    with pytest.raises(OverflowError):
        pot.each(lambda chunk: 2**31)
    with pytest.raises(SystemExit):
        pot.ladle(sys.exit)
    assert kit.log() == "d"


def a_lasting_callback_reports_its_exception():
    pot, reported = kit.Pot(), []
    pot.fill(b"abc")
    pot.set_scale(lambda amount: amount / 2)
    gc.collect()
    assert pot.weigh() == 1.5
    pot.set_scale(lambda amount: amount / 0)
    sys.unraisablehook = lambda report: reported.append(report.exc_type)
    assert pot.weigh() == -1 and reported == [ZeroDivisionError]
    sys.unraisablehook = sys.__unraisablehook__


def each_form_of_setopt_passes_its_type():
    pot = kit.Pot()
    pot.set_watts(2**30), pot.set_salt(0.25), pot.set_label("".join("soup")), pot.set_times([3, -9])
    pot.set_order(first := lambda first, second: 0)
    pot.set_order(lambda first, second: 10 * first + second)
    first = weakref.ref(first)
    assert pot.describe() == f"{2**30} 0.25 soup 12 -6" and pot.get_watts() == 2**30
    assert first() is None and not hasattr(pot, "setopt")
    pot.set_label(None), pot.set_times([])
    assert pot.describe() == f"{2**30} 0.25 - 12 0"
    with pytest.raises(TypeError):
        pot.set_watts(0.5)
    with pytest.raises(kit.BurntError):
        pot.set_watts(-1)


def c_calls_a_table_of_python_functions():
    pot, rung = kit.Pot(), []
    with pytest.raises(TypeError, match="season must be callable"):
        pot.hire(kit.Cook())
    pot.hire(kit.Cook(season=lambda grams: grams + 1))
    assert pot.cook(4) == 5
    pot.hire(kit.Cook(season=(season := lambda grams: -grams), ring=lambda: rung.append(1)))
    season = weakref.ref(season)
    gc.collect()
    assert pot.cook(4) == -4
    pot.serve(0)
    assert rung == [1] and season() is None


def functions_come_from_the_librarys_table():
    with kit.Oven(200) as oven:
        assert oven.bake(minutes=3) == 600 and kit.double_it(21) == 42
        with pytest.raises(kit.BurntError):
            oven.bake(61)
        with pytest.raises(NotAvailableError, match="has no oven_steam"):
            oven.steam()
    # Nothing says that oven_scrap frees its oven.
    assert kit.log() == "O" and not hasattr(oven, "scrap") and kit.raw.lib.oven_scrap


def run(name):
    gc.collect()
    kit.log()
    globals()[name]()
