"""Writes the generated half of the test driver from spec/ze.

That is its header, its dispatch tables, and an entry point for each function. An entry point
goes to driver.c if that has the function. Otherwise it records what arrived, as a line of JSON,
and fills the outputs with values that count up.
"""

from pathlib import Path

import spec_header
import yaml

from kernelbind_gen import c_header
from kernelbind_gen.spec.syntax import CType, version_key

LOADER_VERSION = 1, 18
# The slots that Intel's loader has past the import, in its order.
LATER_SLOTS = {
    "zeCommandList": [
        "zeCommandListAppendSignalEventWithParameters",
        "zeCommandListAppendWaitOnEventsWithParameters",
    ],
    "zeCommandQueue": ["zeCommandQueueSetPriorityExt"],
    "zeDevice": ["zeDeviceGetCompilerInfo"],
    "zeGraph": ["zeGraphPauseCaptureExt", "zeGraphResumeCaptureExt", "zeGraphGetIdExt"],
    "zeKernel": ["zeKernelGetModuleHandle"],
    "zeModule": ["zeModuleGetDeviceHandle"],
    "zesDevice": ["zesDeviceGetHealthStatusExt", "zesDeviceSetHealthStatusExt"],
}


def header(api):
    lines = [spec_header.types_and_constants(api)]
    for name, function in api.definitions.functions.items():
        lines.append(f"__attribute__((weak)) {c_header.signature(api, function, f'run_{name}')};")
    return "\n".join(lines) + "\n"


def source(api):
    writer = _Writer(api)
    structs, lines = api.definitions.structs, ['#include "ze.h"', '#include "recorder.h"']
    for name in structs:
        lines.append(f"void show_{name}(const {name} *s); void fill_{name}({name} *s);")
    for package in ("ze", "zes", "zet"):
        lines += writer.chain_functions(package)
    for name, struct in structs.items():
        lines += writer.struct_functions(name, struct)
    for name, function in api.definitions.functions.items():
        lines += writer.entry_point(name, function)
    return "\n".join([*lines, *_tables(api), *_exports(api)]) + "\n"


def _exports(api):
    """The loader has no slot for a function that is newer than itself, so the driver exports it."""
    for name, function in api.definitions.functions.items():
        if version_key(function.since) > LOADER_VERSION:
            yield f'EXPORT __typeof__(enter_{name}) {name} __attribute__((alias("enter_{name}")));'


def _tables(api):
    file = Path(api.sources.documents[0].file).parent / "imported/loader/tables.yaml"
    tables = yaml.safe_load(file.read_text())
    for table, imported in tables.items():
        names = dict.fromkeys([*imported, *LATER_SLOTS.get(table, ())])
        lines = []
        for slot, name in enumerate(names):
            major, minor = map(int, api.definitions.functions[name].since.split("."))
            # An older loader's table is shorter.
            lines.append(f"if (version >= {major << 16 | minor}) slots[{slot}] = enter_{name};")
        package = table[:2] if table[2].isupper() else table[:3]
        name = f"{package}Get{table.removeprefix(package)}ProcAddrTable"
        yield f"EXPORT ze_result_t {name}(uint32_t version, void **slots) {{"
        yield from [*lines, "return ZE_RESULT_SUCCESS; }"]


class _Writer:
    def __init__(self, api):
        self.api, self.definitions = api, api.definitions

    def type_of(self, slot):
        return self.api.resolve(slot.type)

    def is_bytes(self, c_type):
        return c_type.is_plain and c_type.base in ("void", "char", "uint8_t")

    def length(self, slot, siblings, prefix):
        if slot.len not in siblings:
            return slot.len
        count = prefix + slot.len
        return f"({count} ? *{count} : 0)" if siblings[slot.len].type.stars else count

    def show(self, c_type, value):
        if c_type.lengths:
            return self.show_items(c_type.item, value, c_type.lengths[0], is_text=True)
        if c_type == CType("char", True, ("*",)):
            return f"show_text({value}, 1 << 20);"
        if c_type.stars or self.api.kind_of.get(c_type.base) in ("handles", "callbacks"):
            return f"show_unsigned((uintptr_t){value});"
        if c_type.base in self.definitions.structs:
            return f"show_{c_type.base}(&{value});"
        stored = self.api.primitive(c_type)
        kind = "real" if stored in ("float", "double") else "signed" if stored[:3] == "int" else ""
        return f"show_{kind or 'unsigned'}({value});"

    def show_items(self, item, items, count, is_text=False):
        if self.is_bytes(item):
            return (
                f"show_{'text' if is_text and item.base == 'char' else 'bytes'}({items}, {count});"
            )
        each = self.show(item, f"{items}[i]")
        return f'open_part("["); for (size_t i = 0; i < {count}; i++) {each} close_part("]");'

    def show_slot(self, owner, key, slot, siblings, prefix=""):
        c_type, value = self.type_of(slot), prefix + key
        length = self.length(slot, siblings, prefix)
        if slot.role == "chain":
            shown = f"show_chain_{owner[:3].rstrip('_') if owner[2].islower() else 'ze'}({value});"
        elif c_type.lengths:
            room = length or c_type.lengths[0]
            shown = self.show_items(c_type.item, value, room, is_text=not slot.as_type)
        elif not c_type.stars or slot.unsafe or (slot.memory != "host" and c_type.depth == 1):
            shown = self.show(c_type, value)
        elif hasattr(slot, "array") and slot.array.indirect:
            shown = self.show_items(c_type.item.item, f"(*{value})", length)
        elif length:
            shown = self.show_items(c_type.item, value, length)
        elif self.is_bytes(c_type.item):
            shown = self.show(c_type, value)
        else:
            shown = self.show(c_type.item, f"(*{value})")
        is_pointer = c_type.stars and not (slot.role == "chain" or slot.unsafe)
        return (
            f'show_key("{key}"); '
            + f"if (!{value}) show_null(); else " * bool(is_pointer)
            + f"{{ {shown} }}"
        )

    def fill(self, c_type, target, name):
        if c_type.lengths:
            return self.fill_items(c_type.item, target, c_type.lengths[0], name)
        if c_type.stars:
            return (
                f'{target} = "{name}";' if c_type.base == "char" else f"{target} = fresh_memory();"
            )
        if c_type.base in self.definitions.callbacks:
            return ""
        if c_type.base in self.definitions.handles:
            return f"{target} = fresh_handle();"
        if c_type.base in self.definitions.structs:
            return f"fill_{c_type.base}(&{target});"
        if enum := self.definitions.enums.get(c_type.base):
            return f"{target} = {[*enum.members][:2][-1]};"
        if c_type.base == "ze_bool_t":
            return f"{target} = 1;"
        return f"{target} = fresh_number(){' + 0.5' * (c_type.base in ('float', 'double'))};"

    def fill_items(self, item, items, count, name):
        if item.is_plain and item.base == "char":
            return f'fill_text({items}, {count}, "{name}");'
        if self.is_bytes(item):
            return f"fill_bytes({items}, {count});"
        return f"for (size_t i = 0; i < {count}; i++) {self.fill(item, f'{items}[i]', name)}"

    def fill_slot(self, key, slot, siblings, prefix=""):
        c_type, target = self.type_of(slot), prefix + key
        listed = [
            name for name, other in siblings.items() if other.len == key and other.dir != "in"
        ]
        if listed and c_type.stars:
            is_bytes = self.is_bytes(CType(siblings[listed[0]].type.base))
            return f"if ({target}) *{target} = listed(*{target}, {int(is_bytes)});"
        if any(other.len == key for other in siblings.values()):
            return f"{target} = 2;" if prefix and not c_type.stars else ""
        if slot.unsafe and prefix:
            return f"{target} = fresh_memory();"
        if not c_type.stars:
            return (
                self.fill(self.api.resolve(slot.as_type or c_type), target, key) if prefix else ""
            )
        if slot.dir == "in" or slot.memory != "host" or (c_type.const and c_type.depth == 1):
            return ""
        item, length = c_type.item, self.length(slot, siblings, prefix)
        if hasattr(slot, "array") and slot.array.indirect:
            return f"if ({target}) {self.fill_items(item.item, f'(*{target})', length, key)}"
        if length:
            is_input = slot.role == "manual" and slot.python
            return "" if is_input else f"if ({target}) {self.fill_items(item, target, length, key)}"
        return (
            "" if item == CType("void") else f"if ({target}) {self.fill(item, f'(*{target})', key)}"
        )

    def chain_functions(self, package):
        tagged = {
            struct.fields["stype"].fixed: name
            for name, struct in self.definitions.structs.items()
            if name.startswith(f"{package}_") and struct.extends
        }
        walk = "for (ze_base_properties_t *p = (void *)head; p; p = p->pNext)"
        yield f'void show_chain_{package}(const void *head) {{ open_part("["); {walk} {{'
        yield "switch ((uint32_t)p->stype) {"
        yield from (f"case {tag}: show_{name}((void *)p); break;" for tag, name in tagged.items())
        yield 'default: show_unsigned(p->stype); } break; } close_part("]"); }'
        yield f"void fill_chain_{package}(const void *head) {{ {walk} {{"
        yield "switch ((uint32_t)p->stype) {"
        yield from (f"case {tag}: fill_{name}((void *)p); break;" for tag, name in tagged.items())
        yield "} break; } }"

    def struct_functions(self, name, struct):
        fields = {} if struct.raw_only else struct.fields
        yield f'void show_{name}(const {name} *s) {{ open_part("{{");'
        yield from (
            self.show_slot(name, key, field, fields, "s->") for key, field in fields.items()
        )
        yield f'close_part("}}"); }}\nvoid fill_{name}({name} *s) {{'
        for key, field in [*fields.items()][: 1 if struct.union else None]:
            if field.role == "chain":
                yield f"fill_chain_{name.partition('_')[0]}(s->{key});"
            elif field.selector:
                case, member = next(iter(field.cases.items()))
                member_type = self.definitions.structs[field.type.base].fields[member].type
                yield f"s->{field.selector} = {case};"
                yield self.fill(member_type, f"s->{key}.{member}", key)
            elif not field.fixed:
                yield self.fill_slot(key, field, fields, "s->")
        yield "}"

    def entry_point(self, name, function):
        params = function.params
        shown = [self.show_slot(name, key, param, params) for key, param in params.items()]
        yield f"static {c_header.signature(self.api, function, f'enter_{name}')} {{"
        yield f"if (mode == EXECUTE && run_{name}) return run_{name}({', '.join(params)});"
        is_quick = all(param.dir == "in" for param in params.values())
        is_status = function.returns == CType("ze_result_t")
        if is_quick and is_status:
            yield "if (mode == IDLE) return ZE_RESULT_SUCCESS;"
        yield from [f'begin_call("{name}");', *shown, "begin_outputs();"]
        # Counts come first, so that no more items are written than there is room for.
        for key, param in params.items():
            if param.dir != "in" and param.len in params and params[param.len].type.stars:
                yield f"if ({param.len} && !*{param.len}) {key} = NULL;"
        counts_first = sorted(params, key=lambda key: params[key].len is not None)
        yield from (self.fill_slot(key, params[key], params) for key in counts_first)
        yield from shown
        if is_status:
            status = [*function.statuses.truth, "ZE_RESULT_SUCCESS"][0]
            yield f'return end_call("{name}", {status}); }}'
        else:
            result = CType(function.returns.base)
            yield f"{result} result; {self.fill(result, 'result', name)}"
            yield f'show_key("result"); {self.show(result, "result")}'
            yield f'end_call("{name}", 0); return result; }}'
