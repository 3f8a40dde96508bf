"""What a header suggests and doesn't state. It goes into a draft that the user owns."""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Mapping

from kernelbind_gen.importers.imported import Entry
from kernelbind_gen.spec.syntax import CType, parse_c_type

Definitions = Mapping[str, tuple[str, Entry]]
_WORD = re.compile(r"[A-Z]?[a-z]+[0-9]*|[A-Z]+[0-9]*(?![a-z])")
_CREATES = {"create", "new", "open", "alloc", "allocate", "clone", "dup"}
_DESTROYS = {"destroy", "free", "delete", "dispose"}
_MAY_END = _DESTROYS | set(
    "release close unref decref finalize finish deinit fini term terminate shutdown cleanup "
    "dealloc deallocate realloc unload unmap drop put end exit kill discard".split()
)
_SUCCESS = re.compile(r"(success|(^|_|(?<=[a-z])(?=O))ok|no_?error)$", re.I)


def words(name: str) -> list[str]:
    return [word.lower() for word in _WORD.findall(name)]


def status(definitions: Definitions) -> Entry | None:
    """The enum that most functions return, of those whose zero is called a success."""
    returned = (entry["returns"] for kind, entry in definitions.values() if kind == "functions")
    for name, _ in Counter(returned).most_common():
        members = definitions.get(name, ("", {}))[1].get("members", {})
        for key, member in members.items():
            if member["value"] == 0 and _SUCCESS.search(key):
                return {"type": name, "enum": name, "success": key}
    return None


def draft(
    definitions: Definitions, status: Entry | None, others: Collection[str] = ()
) -> tuple[Entry, list[str]]:
    """Returns an overlay, and a line for each guess. ``others`` are other packages' types."""
    guess = _Guess(definitions, status["type"] if status else None)
    said = (
        [f"{status['type']} is the status, and {status['success']} its success"] if status else []
    )
    said += guess.lifetimes(others)
    guess.hold_back()
    return {"handles": guess.handles, "functions": guess.functions}, said


class _Guess:
    def __init__(self, definitions: Definitions, status: str | None) -> None:
        self.definitions, self.status = definitions, status
        self.signatures = {
            name: e for name, (kind, e) in definitions.items() if kind == "functions"
        }
        self.handles: Entry = {}
        self.functions: Entry = {}
        self.by_pointee = {
            entry["type"].rstrip("*"): name
            for name, (kind, entry) in definitions.items()
            if kind == "handles"
        }
        self.uses = {
            name: {key: self.resolved(param["type"]) for key, param in entry["params"].items()}
            for name, entry in self.signatures.items()
        }
        self.results = {
            name: self.resolved(entry["returns"] or "void")
            for name, entry in self.signatures.items()
        }

    def resolved(self, text: str) -> CType:
        """A handle, however it is spelled, comes out as its name with no star."""
        c_type = parse_c_type(text)
        kind, entry = self.definitions.get(c_type.base, ("", {}))
        if kind in ("typedefs", "handles"):
            return self.resolved(entry["type"].partition("[")[0] + "*" * c_type.depth)
        if c_type.base in self.by_pointee and c_type.stars:
            return CType(self.by_pointee[c_type.base], stars=("*",) * (c_type.depth - 1))
        return CType(c_type.base, stars=("*",) * c_type.depth)

    def lifetimes(self, others: Collection[str]) -> Iterator[str]:
        for handle in (name for name in self.by_pointee.values() if name not in others):
            own, address = CType(handle), CType(handle, stars=("*",))
            takers = [n for n, use in self.uses.items() if [*use.values()] in ([own], [address])]
            destroy = self.only_one(handle, takers, _DESTROYS) or self.only_ending(handle, takers)
            makers = [
                name
                for name, use in self.uses.items()
                if name != destroy and not _CREATES.isdisjoint(words(name))
                if self.results[name] == own or self.gives_out(name, address in use.values())
            ]
            create = self.only_one(handle, makers, {"create", "new", "open"})
            if not (create or destroy):
                continue
            entry = {"create": create, "destroy": destroy}
            self.handles[handle] = entry | {"retain": self.only_one(handle, takers, {"retain"})}
            for name in makers if destroy else [str(create)]:
                outputs = {
                    key: {"dir": "out"} for key, use in self.uses[name].items() if use == address
                }
                if self.is_counted(name) and outputs:
                    continue
                self.functions.setdefault(name, {}).setdefault("params", {}).update(outputs)
            listed = (f"{key} is {name}" for key, name in self.handles[handle].items() if name)
            yield f"{handle}: {', '.join(listed)}"

    def is_counted(self, name: str) -> bool:
        """Whether a pointer to a handle may well be an array of them."""
        names = (word for key in self.uses[name] for word in words(key))
        return not {"count", "num", "nb"}.isdisjoint(names)

    def gives_out(self, name: str, has_output: bool) -> bool:
        return has_output and self.signatures[name]["returns"] in (None, self.status)

    def only_one(self, handle: str, names: list[str], verbs: set[str]) -> str | None:
        """The function that is named by one of the verbs and the handle, and by nothing more."""
        own = "".join(words(handle))

        def is_exact(name: str) -> bool:
            parts = words(re.sub(r"_v\d+$", "", name))
            rest = [word for word in parts[1:] if word not in verbs]
            return len(rest) == len(parts) - 2 and all(word in own for word in rest)

        exact = list(filter(is_exact, names))
        return exact[0] if len(exact) == 1 else None

    def only_ending(self, handle: str, takers: list[str]) -> str | None:
        """A verb such as close may mean something else, so it counts only if it has no rival."""
        found = self.only_one(handle, takers, {"release", "close", "unref"})
        rivals = [
            name
            for name, use in self.uses.items()
            if CType(handle) in use.values() and not _DESTROYS.isdisjoint(words(name))
        ]
        return None if rivals else found

    def hold_back(self) -> None:
        lifetime = {entry[key] for entry in self.handles.values() for key in ("destroy", "retain")}
        for name in self.signatures:
            if name not in lifetime and (doubt := self.doubt(name)):
                self.functions[name] = {"unconfirmed": doubt}
        self.functions = {name: e for name, e in self.functions.items() if any(e.values())}
        for entry in self.handles.values():
            if "unconfirmed" in self.functions.get(entry["create"], ()):
                entry["create"] = None

    def doubt(self, name: str) -> str | None:
        handles, result = self.by_pointee.values(), self.results[name]
        takes_pointer = any(use.stars or use.base in handles for use in self.uses[name].values())
        is_ending = any(verb in word for word in words(name) for verb in _DESTROYS)
        if takes_pointer and (is_ending or not _MAY_END.isdisjoint(words(name))):
            return "It may free what it is given."
        if result.is_plain and result.base in handles and name not in self.functions:
            return "Nothing says who owns the handle that it returns."
        for key, param in self.signatures[name]["params"].items():
            use, declared = self.uses[name][key], parse_c_type(param["type"])
            is_const = "const" in declared.stars[-2] if declared.depth > 1 else declared.const
            if param.get("len") and (use.depth > 1 or use.base in handles) and not is_const:
                return "It may write pointers into the array that it is given."
        returns = self.signatures[name]["returns"]
        if result == CType("char", stars=("*",)) and not parse_c_type(returns).const:
            return "Nothing says who frees the text that it returns."
        return None
