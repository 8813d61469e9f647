"""Values reach the tester as plain data, so that no code of a program's takes part in its verdict."""

import collections
import collections.abc as abc
import decimal
import fractions
import io
import pickle
import struct

ORDER = struct.Struct("q")
# A message is its kind, the CPU seconds that it took and its length, and then that many bytes.
HEADER = struct.Struct("=cfQ")
VALUE, RAISED = b"v", b"e"


class Opaque:
    """Stands for an object that is not plain data. It equals nothing, whatever the object itself would say."""

    def __init__(self, name, truth):
        self.name, self.truth = str(name), bool(truth)

    def __bool__(self):
        return self.truth

    def __repr__(self):
        return f"<{self.name} object>"


KEPT = (complex, range, decimal.Decimal, fractions.Fraction, collections.deque)
BASES = (int, float, str, bytes, tuple, list, dict, set, frozenset)
MAKERS = {(maker.__module__, maker.__name__): maker for maker in (*KEPT, *BASES, Opaque, iter)}
MAKER_IDS = set(map(id, MAKERS.values()))


class Writer(pickle.Pickler):
    def reducer_override(self, value):
        """Pickle asks this about all but the exact built-in types."""
        if type(value) in KEPT or id(value) in MAKER_IDS:
            return NotImplemented
        if type(value).__module__ == "numpy" and getattr(value, "shape", None) == ():
            value = value.item()
            if isinstance(value, bool):
                return int, (int(value),)
        for base in BASES:
            if isinstance(value, base):
                return base, (base(value),)
        if isinstance(value, abc.Set):
            return set, (list(value),)
        if isinstance(value, (abc.Iterator, abc.ValuesView)):
            return iter, (list(value),)
        return Opaque, (type(value).__name__, hasattr(value, "shape") or bool(value))


class Reader(pickle.Unpickler):
    def find_class(self, module, name):
        return MAKERS[module, name]


class TooLong(Exception):
    pass


class ShortBuffer(io.BytesIO):
    def write(self, data):
        if self.tell() > 1 << 20:
            raise TooLong
        return super().write(data)


def encode(value):
    """With no memo, equal values mostly give equal bytes. With one, a value that repeats its parts is far shorter."""
    try:
        return write(value, ShortBuffer(), memo=False)
    except TooLong:
        return write(value, io.BytesIO(), memo=True)


def write(value, buffer, memo):
    writer = Writer(buffer, 5)
    writer.fast = not memo
    writer.dump(value)
    return buffer.getvalue()


def holds_opaque(data):
    return Opaque.__module__.encode() in data


def decode(data):
    return Reader(io.BytesIO(data)).load()
