"""The conditions on a number without which C's call is invalid."""

from collections.abc import Callable, Iterator, Mapping

from kernelbind_gen.spec.schema import Slot


def checks(
    slots: Mapping[str, Slot], value: Callable[[str], str], label: Callable[[str, str], str]
) -> Iterator[str]:
    """``label`` names a slot, after some words. A count goes by the name of what it measures."""

    def subject(key: str) -> str:
        measured = [name for name, other in slots.items() if other.len == key]
        is_derived = measured and not slots[key].optional
        return label("the length of ", measured[0]) if is_derived else label("", key)

    for key, slot in slots.items():
        if slot.nonzero:
            yield f"rt.require_nonzero({value(key)}, {subject(key)})"
        if slot.maximum is not None:
            yield f"rt.require_at_most({value(key)}, {subject(key)}, {slot.maximum:#x})"
        if slot.power_of_two:
            yield f"rt.require_power_of_two({value(key)}, {subject(key)})"
    for key, slot in slots.items():
        if unit := slot.multiple_of:
            both = ", ".join(f"{value(name)}, {subject(name)}" for name in (key, unit))
            yield f"rt.require_multiple({both})"
