"""The rules of HumanEval+ and MBPP+ that their files do not state. They are those of EvalPlus 0.3.1."""

import itertools
import math


def same(value):
    return value


def each(convert, container=list):
    return lambda items: container(map(convert, items))


def nested_tuples(value):
    return tuple(map(nested_tuples, value)) if isinstance(value, list) else value


def tuple_if_list(value):
    return tuple(value) if isinstance(value, list) else value


# JSON has no tuples, sets or complex numbers. For each MBPP task that takes one: how to restore its arguments in turn,
# the last conversion standing for all the rest.
CONVERSIONS = [
    ([tuple], "2 116 132 143 222 261 273 394 399 421 424 429 470 560 579 596 616 630 726 740 744 809"),
    ([each(tuple)], "63 64 70 94 120 237 272 299 400 409 417 438 473 614 780"),
    ([each(tuple), same], "75 413 444 753"),
    ([same, tuple], "106 750"),
    ([tuple, same], "250 307 405 446 617 720 763 808"),
    ([each(tuple, tuple)], "259 401 445"),
    ([each(tuple_if_list, tuple)], "278"),
    ([nested_tuples], "580 615 791"),
    ([each(lambda item: set(item) if item and isinstance(item, list) else {})], "115"),
    ([lambda table: {key: tuple(value) for key, value in table.items()}, same], "722"),
    ([float, complex], "124"),
    ([complex], "252"),
]
CONVERSION_OF = {f"Mbpp/{number}": converts for converts, numbers in CONVERSIONS for number in numbers.split()}


def restore_types(task, arguments):
    if not isinstance(arguments, list):
        raise TypeError(f"one entry is of type {type(arguments).__name__}")
    *first, rest = CONVERSION_OF.get(task, [same])
    return [convert(value) for convert, value in zip(itertools.chain(first, itertools.repeat(rest)), arguments)]


def is_root(x, coefficients, tolerance):
    return abs(sum(coefficient * math.pow(x, power) for power, coefficient in enumerate(coefficients))) <= tolerance


def pyramid_surface(edge, height):
    return round(edge**2 + 2 * edge * math.sqrt((edge / 2) ** 2 + height**2))


def padded_digit_distance(*numbers):
    width = max(len(str(number)) for number in numbers)
    return sum(abs(int(a) - int(b)) for a, b in zip(*(str(number).zfill(width) for number in numbers)))


# MBPP tasks that can be read in two ways, and the answer on the other reading.
SECOND_READINGS = {
    "sum_div": lambda *_: 0,
    "surface_Area": pyramid_surface,
    "digit_distance_nums": padded_digit_distance,
}
ANY_ORDER = """similar_elements find_char_long common_in_nested_lists extract_singly larg_nnum intersection_array
    find_dissimilar Diff""".split()
MATCH_OR_NONE = ["check_str", "text_match_three", "text_starta_endb"]


def agreement(task, entry, tolerance):
    """A test of (answer, expected, arguments), and whether an answer that is the expected one always passes it."""
    is_root_finding = task.startswith("HumanEval/") and entry == "find_zero"
    special = entry if task.startswith("Mbpp/") else None

    def agrees(answer, expected, arguments):
        if is_root_finding:
            return is_root(answer, arguments[0], tolerance)
        if special == "are_equivalent":
            return True
        if special in ANY_ORDER:
            return set(answer) == set(expected)
        if special in MATCH_OR_NONE:
            return (answer if isinstance(answer, bool) else answer is not None) == (expected is not None)
        if answer == expected or (special in SECOND_READINGS and answer == SECOND_READINGS[special](*arguments)):
            return True
        allowed = tolerance or (1e-6 if is_floats(expected) else 0)
        return allowed > 0 and type(answer) is type(expected) and is_close(answer, expected, allowed)

    def safely(*values):
        try:
            return agrees(*values)
        except Exception:
            return False

    return safely, not is_root_finding


def is_floats(value):
    items = value if isinstance(value, (list, tuple)) and value else [value]
    return all(isinstance(item, float) for item in items)


def is_close(answer, expected, tolerance):
    """As numpy.allclose with rtol=1e-7: |a − e| ≤ atol + rtol·|e|."""
    if isinstance(expected, (list, tuple)):
        return len(answer) == len(expected) and all(is_close(a, e, tolerance) for a, e in zip(answer, expected))
    return answer == expected or abs(answer - expected) <= tolerance + 1e-7 * abs(expected) < math.inf
