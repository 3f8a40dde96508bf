"""Plans the conditions on a number without which C's call is invalid."""

from collections.abc import Callable, Iterator, Mapping

from kernelbind_gen.plans.types import Condition, Subject
from kernelbind_gen.spec.schema import Slot


def plan_conditions(
    slots: Mapping[str, Slot], name_of: Callable[[str], str]
) -> Iterator[Condition]:
    def subject(key: str) -> Subject:
        measured = [name for name, other in slots.items() if other.len == key]
        is_length = bool(measured) and not slots[key].optional
        return Subject(key, name_of(measured[0] if is_length else key), is_length)

    for key, slot in slots.items():
        if slot.valid.nonzero:
            yield Condition("nonzero", subject(key))
        if slot.valid.maximum is not None:
            yield Condition("maximum", subject(key), slot.valid.maximum)
        if slot.valid.power_of_two:
            yield Condition("power_of_two", subject(key))
    for key, slot in slots.items():
        if slot.valid.multiple_of:
            yield Condition("multiple_of", subject(key), subject(slot.valid.multiple_of))
