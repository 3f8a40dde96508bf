"""Finds the generated packages whose types a header takes, and drafts the commands that it adds."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

from clang.cindex import CursorKind

from kernelbind_gen.importers.c_source import Source, place_of
from kernelbind_gen.importers.imported import Entry, Options
from kernelbind_gen.importers.inference import Definitions, words
from kernelbind_gen.problems import input_error
from kernelbind_gen.spec import descriptions, uses
from kernelbind_gen.spec.descriptions import Description, Queue
from kernelbind_gen.spec.syntax import CType, parse_c_type

_TYPES = CursorKind.TYPEDEF_DECL, CursorKind.STRUCT_DECL, CursorKind.ENUM_DECL


@dataclass(frozen=True)
class Used:
    own_files: set[str]
    """The files that are imported whole."""
    their_files: set[str] = field(default_factory=set)
    """The other packages' headers, of which only the types that are needed are imported."""
    descriptions: Sequence[Description] = ()

    @cached_property
    def classes(self) -> set[str]:
        return {name for each in self.descriptions for name in each.classes}

    @cached_property
    def queues(self) -> dict[str, Queue]:
        return {name: queue for each in self.descriptions for name, queue in each.queues.items()}


def find(header: Path, source: Source, options: Options, is_wanted: Callable[[str], bool]) -> Used:
    """A package is used if the header has its types, and the import takes none of its functions."""
    main, declared = str(header.resolve()), _Declared(source)
    every = (name for names in declared.functions.values() for name in names)
    asked = declared.functions[main].union(filter(is_wanted, every) if options.symbols else ())
    chosen: list[Description] = []
    theirs: set[str] = set()
    for description in _candidates(header, options):
        functions = set(description.functions)
        is_rival = any(functions.intersection(other.functions) for other in chosen)
        is_rival |= description.name == options.name or not functions.isdisjoint(asked)
        is_rival |= _is_header_of(description, main)
        if options.uses is None and (is_rival or not declared.has_types_of(description)):
            continue
        files = declared.files_of(description) - {main}
        left = _reached(main, source, theirs | files)
        # A header that only gathers another package's headers is imported as a package of its own.
        if options.uses or options.symbols or any(declared.functions[file] for file in left):
            chosen.append(description)
            theirs |= files
    return Used(_reached(main, source, theirs) if chosen else source.own_files, theirs, chosen)


def files_of(packages: Sequence[Description], source: Source) -> set[str]:
    """The headers of these packages, and all that those include."""
    declared = _Declared(source)
    found = {file for description in packages for file in declared.files_of(description)}
    for cursor in source.cursors:
        if cursor.kind == CursorKind.INCLUSION_DIRECTIVE and place_of(cursor).file in found:
            found.add(cursor.get_included_file().name)
    return found


def _candidates(header: Path, options: Options) -> Iterator[Description]:
    def described(module: str) -> Description | None:
        return descriptions.find(module, header.parent)

    if options.uses is not None:
        found, missing = uses.gather(options.uses, described)
        if missing:
            raise input_error("uses", uses.lack_of(missing[0]))
        yield from found
        return
    for module in descriptions.installed():
        try:
            yield from filter(None, [described(module)])
        except descriptions.OtherFormatError:
            # A package that nobody has asked for must not stop the import.
            continue


class _Declared:
    """What each file of a translation unit declares."""

    def __init__(self, source: Source) -> None:
        self.functions: dict[str, set[str]] = defaultdict(set)
        self.types: dict[str, set[str]] = defaultdict(set)
        self.cursors: dict[str, Any] = {}
        self.files: set[str] = set()
        for cursor in source.cursors:
            if cursor.kind == CursorKind.FUNCTION_DECL:
                self.functions[place_of(cursor).file].add(cursor.spelling)
            elif cursor.kind in _TYPES:
                self.types[place_of(cursor).file].add(cursor.spelling)
                self.cursors[cursor.spelling] = cursor
            elif cursor.kind == CursorKind.INCLUSION_DIRECTIVE:
                self.files.add(place_of(cursor).file)

    def has_types_of(self, description: Description) -> bool:
        """A name alone may be chance, so a handle's tag or one of the functions must agree too."""
        for name, handle in description.types.get("handles", {}).items():
            if name in self.cursors:
                spelled = self.cursors[name].type.get_canonical().spelling
                if spelled.replace(" *", "*") == handle["type"]:
                    return True
        return any(not names.isdisjoint(description.functions) for names in self.functions.values())

    def files_of(self, description: Description) -> set[str]:
        functions = set(description.functions)
        types = {name for entries in description.types.values() for name in entries}
        return {
            file
            for file in {*self.files, *self.functions, *self.types}
            if self.functions[file] & functions
            or (self.types[file] & types and not self.functions[file])
            or _is_header_of(description, file)
        }


def _is_header_of(description: Description, file: str) -> bool:
    return Path(file).as_posix().endswith(tuple(f"/{header}" for header in description.headers))


def _reached(main: str, source: Source, theirs: set[str]) -> set[str]:
    """The library's own files, without those that only another package's headers include."""
    found = {main}
    for cursor in source.cursors:
        if cursor.kind == CursorKind.INCLUSION_DIRECTIVE and place_of(cursor).file in found:
            found |= ({cursor.get_included_file().name} & source.own_files) - theirs
    return found


def draft_commands(definitions: Definitions, used: Used, functions: Entry) -> Iterator[str]:
    """Adds to the draft's ``functions`` that one which takes a queue adds a command to it."""
    counts = Counter[str]()
    # Each of the library's own handles, with the stars that it has where it is passed.
    own = {
        name: int(not entry["type"].endswith("*"))
        for name, (kind, entry) in definitions.items()
        if kind == "handles" and name not in used.classes
    }
    for name, (kind, entry) in definitions.items():
        if kind != "functions" or name in functions:
            continue
        types = {key: parse_c_type(param["type"]) for key, param in entry["params"].items()}
        # What a function makes must keep its arguments for longer than a command would.
        creates = parse_c_type(entry["returns"] or "void").base in own or any(
            c_type.depth > own.get(c_type.base, c_type.depth) for c_type in types.values()
        )
        if not creates and (command := _command(types, used)):
            queue, params = command
            functions[name] = {"holds": "completion", "params": params}
            counts[queue] += 1
    for queue, count in counts.items():
        yield f"{count} functions add a command to their {queue}, which holds their arguments"


def _command(types: dict[str, CType], used: Used) -> tuple[str, Entry] | None:
    """Returns the queue's type and the draft's parameters, if the function seems a command."""
    lists = _wait_lists(types, used.classes)
    params: Entry = {key: {"len": count, "optional": True} for key, count in lists.items()}
    queues = [key for key in types if types[key].base in used.queues]
    if len(queues) != 1 or not _is_one(queues[0], types):
        return None
    queue = types[queues[0]]
    event = used.queues[queue.base].event
    if event is None:
        # Without an event, nothing tells a pointer to a queue from an output.
        return (queue.base, params) if queue.is_plain and len(types) > 1 else None
    events = [key for key in types if types[key] == CType(event, stars=("*",)) and key not in lists]
    if len(events) != 1 or not _is_one(events[0], types):
        return None
    params |= {queues[0]: {"role": "self"}} if queue.stars else {}
    return queue.base, params | {events[0]: {"dir": "out", "role": "event"}}


def _wait_lists(types: dict[str, CType], classes: set[str]) -> dict[str, str]:
    """Each array of events to wait for, with the count that stands before it."""
    return {
        key: count
        for count, key in zip(types, list(types)[1:], strict=False)
        if types[key].base in classes and types[key].depth == 1 and "wait" in words(key)
        if types[count].is_plain and not {"num", "count"}.isdisjoint(words(count))
    }


def _is_one(name: str, types: dict[str, CType]) -> bool:
    """A pointer with a plural name, or one that another parameter counts, may well be an array."""
    noun = "".join(words(name)[-1:])
    counts = [words(key) for key in types if "wait" not in words(key) and key != name]
    is_counted = any(f"{noun}s" in each or {noun, "count"} <= {*each} for each in counts)
    return types[name].is_plain or (
        types[name].depth == 1 and not (is_counted or noun.endswith("s") or noun == "list")
    )
