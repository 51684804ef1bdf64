"""Import the core's modules from one file of bytecode.

A command loads some 120 small modules, and finding and opening each one's .pyc is a tenth of its
start-up. The sources are still there, for tracebacks and for any other Python version.
"""

import marshal
import os
import sys
from importlib.machinery import ModuleSpec, SourceFileLoader
from types import CodeType

_FOLDER = os.path.dirname(__file__)
# The file is the length of an index, the index, and then each module's code.
_LENGTH_BYTES = 4


class _Finder:
    def __init__(self, descriptor: int) -> None:
        self._descriptor = descriptor
        length = int.from_bytes(os.read(descriptor, _LENGTH_BYTES))
        self._index: dict[str, tuple[str, int, int]] = marshal.loads(os.read(descriptor, length))
        self._start = _LENGTH_BYTES + length

    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        if name not in self._index:
            return None
        source, offset, size = self._index[name]
        path = f"{_FOLDER}/{source}"
        loader = _Loader(name, path)
        loader.code = os.pread(self._descriptor, size, self._start + offset)
        spec = ModuleSpec(name, loader, origin=path)
        spec.has_location, spec.cached = True, path
        if source.endswith("/__init__.py"):
            spec.submodule_search_locations = [os.path.dirname(path)]
        return spec


class _Loader(SourceFileLoader):
    code: bytes

    def get_code(self, fullname: str) -> CodeType:
        code: CodeType = marshal.loads(self.code)
        return code


def install() -> None:
    try:
        descriptor = os.open(f"{_FOLDER}/_memkit_code.{sys.implementation.cache_tag}", os.O_RDONLY)
    except FileNotFoundError:  # Built for another Python version.
        return
    sys.meta_path.insert(0, _Finder(descriptor))


def pack(sources: dict[str, bytes]) -> bytes:
    """The file, for sources named by their paths under site-packages."""
    index, codes = {}, bytearray()
    for path, source in sorted(sources.items()):
        code = marshal.dumps(compile(source, path, "exec", dont_inherit=True, optimize=0))
        name = path.removesuffix(".py").removesuffix("/__init__").replace("/", ".")
        index[name] = path, len(codes), len(code)
        codes += code
    packed_index = marshal.dumps(index)
    return len(packed_index).to_bytes(_LENGTH_BYTES) + packed_index + codes
