"""The bots of a tournament, kept in a form from which every game makes fresh copies."""

import contextlib
import functools
import inspect
import io
import os
import pickle
import re
import sys
import sysconfig
import types
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any, NamedTuple

import cloudpickle

from ludo.bots.named import BOTS, bot
from ludo.core.errors import LudoError, quoted
from ludo.core.files import as_path, decode, read_bytes
from ludo.core.table import Bot

FILE_LIMIT = 1_000_000  # Bytes.
BOTS_LIMIT = 1_000


class Entrant(NamedTuple):
    name: str
    content: bytes
    """A pickle, or the text of `file`."""
    file: str = ""
    fault: str = ""
    """Why the file could not be read. Its author forfeits, and the others play on."""

    def fresh(self) -> Bot:
        """A copy that remembers nothing of any earlier game."""
        if self.fault:
            raise LudoError(self.fault)
        if self.file:
            return _bot_in(self.content, self.file)
        copy: Bot = pickle.loads(self.content)
        return copy

    @property
    def may_search(self) -> bool:
        return re.search(rb"search|advise|casual", self.content) is not None


def enter(bots: object, classes: "Classes") -> tuple[Entrant, ...]:
    """Read a list of bots, names, files and folders, or a mapping from names to those."""
    if isinstance(bots, Mapping):
        pairs = [(str(name), each) for name, each in bots.items()]
    elif isinstance(bots, list | tuple | str | os.PathLike):
        listed = bots if isinstance(bots, list | tuple) else [bots]
        pairs = [(_name(each), each) for item in listed for each in _unfolded(item)]
    else:
        raise LudoError(f'{quoted(bots)} is not a list of bots; try ["greedy", my_bot]')
    if not 2 <= len(pairs) <= BOTS_LIMIT:
        raise LudoError(f"An arena takes 2 to {BOTS_LIMIT:,} bots, and this one has {len(pairs)}")
    entrants: dict[str, Entrant] = {}
    for wanted, each in pairs:
        name, copies = wanted, 1
        while name in entrants:
            copies += 1
            name = f"{wanted} ({copies})"
        entrants[name] = _entrant(name, each, classes)
    return tuple(entrants.values())


def _is_path(item: object) -> bool:
    if isinstance(item, str):
        return item not in BOTS and (item.lower().endswith(".py") or _is_folder(item))
    return isinstance(item, os.PathLike)


def _is_folder(item: Any) -> bool:
    return bool(item) and os.path.isdir(as_path(item))  # noqa: PTH112 (it never raises)


def _unfolded(item: Any) -> list[Any]:
    if not (_is_path(item) and _is_folder(item)):
        return [item]
    files = sorted(as_path(item).glob("*.[pP][yY]"))
    files = [file for file in files if file.name[0] not in "._" and file.is_file()]
    if not files:
        raise LudoError(f"The folder {item} holds no .py file; put one there for each bot")
    return list(files)


def _name(item: Any) -> str:
    if _is_path(item):
        return as_path(item).stem
    if isinstance(item, str):
        return item
    item = item.func if isinstance(item, functools.partial) else item
    name = getattr(item, "__name__", None) or getattr(item, "name", None) or type(item).__name__
    return str(name).strip("<>")


def _entrant(name: str, item: Any, classes: "Classes") -> Entrant:
    if _is_path(item):
        file = as_path(item)
        if not os.path.isfile(file):  # noqa: PTH113
            raise LudoError(f"There is no file {file}; give the path of a bot's .py file")
        try:
            return Entrant(name, read_bytes(file, FILE_LIMIT), str(file))
        except LudoError as error:
            return Entrant(name, b"", str(file), str(error))
    if isinstance(item, type):
        raise LudoError(f"The bot {name} is a class; enter one of its objects: {item.__name__}()")
    function = bot(item)
    try:
        return Entrant(name, pack(function, function, classes))
    except Exception as error:  # Pickling runs the user's code, which may raise anything.
        raise LudoError(
            f"The bot {name} can't be copied for each game ({error}); "
            "open files, locks and the like inside the bot, not beside it"
        ) from None


def _bot_in(source: bytes, file: str) -> Bot:
    """Run a file afresh. Its bot is `bot`, or else its only function of two arguments."""
    module = types.ModuleType(f"ludo_submission_{id(source)}")
    module.__file__ = file
    sys.modules[module.__name__] = module  # Dataclasses look for their module.
    try:
        exec(_compiled(source, file), vars(module))
    finally:
        sys.modules.pop(module.__name__, None)
    own = {name: value for name, value in vars(module).items() if callable(value)}
    found: list[Bot] = [
        value
        for name, value in own.items()
        if inspect.isfunction(value)
        and value.__module__ == module.__name__
        and value.__code__.co_argcount == 2
        and not name.startswith("_")
    ]
    for name in ("bot", "my_bot", Path(file).stem):
        if name in own and own[name] is not bot:
            found = [own[name]]
            break
    if len(found) != 1:
        raise LudoError(f"{Path(file).name} must define a function bot(view, rng)")
    return found[0]


@functools.lru_cache(BOTS_LIMIT)
def _compiled(source: bytes, file: str) -> types.CodeType:
    return compile(decode(source), file, "exec", dont_inherit=True)


class Classes:
    """The users' own classes among what was packed.

    Unpacking such a class in the process that defined it overwrites its methods with copies,
    which would never again see the notebook's variables change. `restored` undoes that.
    """

    def __init__(self) -> None:
        self.seen: list[type] = []

    @contextlib.contextmanager
    def restored(self) -> Iterator[None]:
        before = [(kind, dict(vars(kind))) for kind in self.seen]
        try:
            yield
        finally:
            for kind, attributes in before:
                for name, value in attributes.items():
                    if vars(kind).get(name) is not value:
                        type.__setattr__(kind, name, value)


def pack(value: object, owner: object, classes: Classes) -> bytes:
    """Pickle a value with the code and variables of the user's module that defines `owner`."""

    class Packer(cloudpickle.Pickler):  # type: ignore[misc]
        def reducer_override(self, item: object) -> Any:
            reduced = super().reducer_override(item)
            if isinstance(item, type) and reduced is not NotImplemented:
                classes.seen.append(item)
            return reduced

    owner = owner.func if isinstance(owner, functools.partial) else owner
    module = sys.modules.get(getattr(owner, "__module__", None) or "")
    registered = cloudpickle.list_registry_pickle_by_value()
    by_value = module is not None and _is_own(module) and module.__name__ not in registered
    stream = io.BytesIO()
    if by_value:
        cloudpickle.register_pickle_by_value(module)
    try:
        Packer(stream).dump(value)
    finally:
        if by_value:
            cloudpickle.unregister_pickle_by_value(module)
    return stream.getvalue()


def _is_own(module: types.ModuleType) -> bool:
    file = getattr(module, "__file__", None)
    if file is None or module.__name__.partition(".")[0] == "ludo":
        return False
    installed = (sysconfig.get_path(place) for place in ("stdlib", "purelib", "platlib"))
    return not any(Path(file).is_relative_to(folder) for folder in installed)
