"""Sorts an API's names by the version or the extension that added or deprecated them."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

from kernelbind_gen.emitters import prose
from kernelbind_gen.emitters.entries import CallEntry, ErrorEntry, Note
from kernelbind_gen.emitters.references import Link, References
from kernelbind_gen.plans.about import About, listing_extensions
from kernelbind_gen.spec.model import Api
from kernelbind_gen.spec.schema import Definition
from kernelbind_gen.spec.syntax import version_key

# The heading of each kind of name, in the order of the page.
_HEADINGS = {
    "handles": "Handles",
    "functions": "Functions",
    "selectors": "Info queries",
    "structs": "Structs",
    "enums": "Enums and flags",
    "members": "Members of enums and flags",
    "errors": "Errors",
    "constants": "Constants",
    "raw": "Only in the raw layer",
}


@dataclass
class Section:
    """A version or an extension, with its names under their headings."""

    added: dict[str, list[Link]] = field(
        default_factory=lambda: {heading: [] for heading in _HEADINGS.values()}
    )
    deprecated: dict[str, list[Link]] = field(default_factory=lambda: defaultdict(list))
    extensions: list[str] = field(default_factory=list)
    """Those that came with a version."""

    @property
    def groups(self) -> list[tuple[str, list[Link]]]:
        return [group for group in (self.added | self.deprecated).items() if group[1]]


class History:
    """``labels`` has the label of each version's and each extension's section."""

    def __init__(self, api: Api, references: References) -> None:
        self.api, self.references = api, references
        self.abouts: dict[str, About] = {}
        self.undated = Section()
        versions: dict[str, Section] = defaultdict(Section)
        extensions = defaultdict(Section, {name: Section() for name in api.definitions.extensions})
        for kind, about in self._names():
            self.abouts[about.c_name] = about
            sections = [versions[about.since]] if about.since else []
            sections += [extensions[about.extension]] if about.extension else []
            for section in sections or [self.undated]:
                section.added[_HEADINGS[kind]].append(self._link(about.c_name))
        for name, extension in sorted(api.definitions.extensions.items()):
            if extension.since:
                versions[extension.since].extensions.append(name)
        known = sorted([*versions, api.manifest.version], key=version_key)
        for name, about in self.abouts.items():
            # The spec has the last version before the deprecation, so the next one brought that.
            if last := about.deprecated:
                later = (each for each in known if version_key(each) > version_key(last))
                section = versions[next(later, known[-1])]
                section.deprecated[f"Deprecated after {last}"].append(self._link(name))
        self.versions = {name: versions[name] for name in sorted(versions, key=version_key)[::-1]}
        self.extensions = {name: extensions[name] for name in sorted(extensions, key=str.lower)}
        self.labels = {name: f"{api.manifest.name}-{name}" for name in (*versions, *extensions)}

    def origin(self, c_name: str) -> tuple[Note, ...]:
        return prose.describe(self.abouts[c_name]).origin if c_name in self.abouts else ()

    def _link(self, c_name: str) -> Link:
        return self.references.links.get(c_name) or Link(c_name)

    def _names(self) -> Iterator[tuple[str, About]]:
        """Yields each name with its kind. A member that came with its enum is left to that."""
        definitions, homes = self.api.definitions, self.references.homes
        for kind in "handles", "functions", "structs", "enums", "constants":
            for name, each in getattr(definitions, kind).items():
                extension = each.extension or listing_extensions(self.api).get(name)
                about = About(name, "", "", each.since, extension, each.deprecated)
                yield kind if name in homes or kind == "constants" else "raw", about
        for enum in definitions.enums.values():
            for name, member in enum.members.items():
                origin = member if any(_came_with(member)) else enum
                about = About(name, "", "", *_came_with(origin), member.deprecated)
                if isinstance(homes.get(name), CallEntry):
                    yield "selectors", about
                elif isinstance(homes.get(name), ErrorEntry):
                    yield "errors", about
                elif name not in homes:
                    yield "raw", about
                elif member.deprecated or _came_with(origin) != _came_with(enum):
                    yield "members", about


def _came_with(definition: Definition) -> tuple[str | None, str | None]:
    return definition.since, definition.extension
