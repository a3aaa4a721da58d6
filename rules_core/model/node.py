"""The families of node, and walking and rewriting trees of them."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, fields, replace
from operator import attrgetter, is_not
from typing import Any, TypeVar, cast, dataclass_transform

T = TypeVar("T")


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
def node(cls: type[T]) -> type[T]:
    """Declare a node: immutable, compared by value, and holding only nodes, scalars, tuples and frozensets."""
    # Hundreds of these are declared at start-up, so the methods that needn't be generated aren't.
    cls.__doc__ = cls.__doc__ or cls.__name__
    # Only the type checker enforces immutability: freezing would generate two more, and slow every construction.
    made: Any = dataclass(slots=True, eq=False, repr=False)(cls)
    key = attrgetter("__class__", *(each.name for each in fields(made) if each.compare))
    made.__eq__ = lambda self, other: self is other or (type(other) is made and key(self) == key(other))
    made.__hash__ = lambda self: hash(key(self))
    return cast("type[T]", made)


@node
class Node:
    """Any part of a compiled ability."""

    def __repr__(self) -> str:
        return f"{type(self).__name__}({', '.join(f'{f.name}={getattr(self, f.name)!r}' for f in fields(self))})"


@node
class Filter(Node):
    """A test of one object or player: "red", "you control", "with flying"."""


@node
class Selector(Node):
    """Some objects or players: "target creature", "each opponent", "it"."""


@node
class Amount(Node):
    """A number worked out when it is needed."""


@node
class Condition(Node):
    """Something that is true or false of the game."""


@node
class Effect(Node):
    """An instruction, carried out once."""


@node
class Cost(Node):
    """One part of a cost."""


@node
class Continuous(Node):
    """Something that holds for a while, from a static ability or from a resolved spell or ability."""


@node
class Change(Node):
    """A change to characteristics or control, applied in one layer (613)."""


@node
class Modification(Node):
    """What a replacement or prevention effect does to an event (614, 615)."""


@node
class Duration(Node):
    """How long a continuous effect lasts (611.2)."""


Count = int | Amount


def field_names(of: Node) -> Iterable[str]:
    """The positional fields. Those that are keyword-only hold no nodes."""
    return of.__match_args__


def children(parent: Node) -> list[Node]:
    """The nodes directly inside `parent`, in field order, which is the order of the text."""
    found = []
    for name in field_names(parent):
        value = getattr(parent, name)
        if isinstance(value, Node):
            found.append(value)
        elif type(value) is tuple and value:
            found += [item for item in value if isinstance(item, Node)]
    return found


def walk(root: Node, skip: type[Node] | tuple[type[Node], ...] = ()) -> Iterator[Node]:
    """`root` and every node below it, parents first, leaving out subtrees whose root is a `skip`."""
    pending = [root]
    while pending:
        part = pending.pop()
        if part is root or not isinstance(part, skip):
            yield part
            pending += children(part)[::-1]


def map_children(parent: T, change: Callable[[Node], Any]) -> T:
    """`parent` with `change` applied to each child in order; the same object if nothing changed."""
    assert isinstance(parent, Node)
    changed: dict[str, Any] = {}
    for name in field_names(parent):
        value = getattr(parent, name)
        if isinstance(value, Node):
            if (new := change(value)) is not value:
                changed[name] = new
        elif type(value) is tuple and value:
            items = [change(item) if isinstance(item, Node) else item for item in value]
            if any(map(is_not, items, value)):
                changed[name] = tuple(items)
    return replace(parent, **changed) if changed else parent
