"""The problem families: a wording, ranges for its numbers, and two routes to its answer.

`formula` computes the answer. `condition` restates the question as a test of a candidate x, and
problems.py checks by search that the formula's value is the only x that passes.
Difficulty: 1 is one step with small numbers, 2 is one harder step, 3 is two steps, 4 is three steps,
and 5 is a short contest-style question. Training never sees a family with `trained=False`.
"""

from typing import NamedTuple


class Family(NamedTuple):
    name: str
    difficulty: int
    text: str
    ranges: list[tuple[int, int]]  # for a, b, c and d, both ends included
    formula: str
    condition: str
    trained: bool = True


FAMILIES = [
    Family("gain", 1, "{name} has {a} {things} and buys {b} more. How many {things} does {name} have now?",
           [(11, 40), (3, 20)], "a + b", "x - b == a"),
    Family("loss", 1, "{name} had {a} {things} and lost {b} of them. How many {things} are left?",
           [(20, 50), (2, 9)], "a - b", "x + b == a"),
    Family("boxes", 1, "There are {a} boxes with {b} {things} in each box. How many {things} are there in all?",
           [(3, 9), (4, 12)], "a * b", "x == sum([b] * a)"),
    Family("share", 1, "{a} {things} are shared equally among {b} children. How many {things} does each child get?",
           [(24, 96), (2, 6)], "a / b", "x * b == a"),
    Family("distance", 1, "A train travels at {a} miles per hour for {b} hours. How many miles does it travel?",
           [(20, 60), (2, 5)], "a * b", "x == sum([a] * b)", trained=False),
    Family("area", 1, "A rectangular garden is {a} meters long and {b} meters wide. What is its area in square meters?",
           [(8, 15), (3, 7)], "a * b", "x == sum([a] * b)", trained=False),
    Family("compare", 2, "{name} has {a} {things} and {other} has {b}. How many more {things} does {name} have than {other}?",
           [(45, 99), (12, 34)], "a - b", "b + x == a"),
    Family("start", 2, "After giving away {a} {things}, {name} has {b} left. How many {things} did {name} have at first?",
           [(6, 30), (11, 50)], "a + b", "x - a == b"),
    Family("times", 2, "{other} has {a} {things}. {name} has {b} times as many. How many {things} does {name} have?",
           [(11, 30), (3, 6)], "a * b", "x == sum([a] * b)"),
    Family("pages", 2, "A book has {a} pages. {name} has read {b} of them. How many pages are still to be read?",
           [(100, 250), (20, 80)], "a - b", "b + x == a"),
    Family("weeks", 2, "{name} saves {b} dollars a week. How many weeks does it take to save {a} dollars?",
           [(60, 200), (4, 10)], "a / b", "x * b == a", trained=False),
    Family("younger", 2, "{name} is {a} years old and is {b} years younger than {other}. How old is {other}?",
           [(12, 45), (3, 15)], "a + b", "x - b == a", trained=False),
    Family("bus", 3, "A bus has {a} passengers. At a stop, {b} get off and {c} get on. How many passengers are on the bus now?",
           [(20, 50), (3, 12), (3, 15)], "a - b + c", "x - c + b == a"),
    Family("packs", 3, "{name} buys {a} packs of {b} {things} and then gives away {c} {things}. How many {things} are left?",
           [(3, 8), (5, 12), (2, 9)], "a * b - c", "x + c == sum([b] * a)"),
    Family("three-days", 3, "A shop sold {a} {things} on Monday, {b} on Tuesday and {c} on Wednesday. How many {things} did it sell in all?",
           [(10, 30), (5, 25), (4, 20)], "a + b + c", "x - c - b == a"),
    Family("change", 3, "{name} has {a} dollars and buys {b} tickets for {c} dollars each. How many dollars are left?",
           [(50, 100), (2, 5), (3, 9)], "a - b * c", "x + sum([c] * b) == a"),
    Family("together", 3, "{name} has {a} {things}. {other} has {b} more than {name}. How many {things} do they have together?",
           [(10, 30), (2, 9)], "2 * a + b", "(x - a) - a == b"),
    Family("taxi", 3, "A taxi ride costs {a} dollars plus {b} dollars for each mile. How many dollars does a ride of {c} miles cost?",
           [(3, 9), (2, 5), (6, 12)], "a + b * c", "x - a == sum([b] * c)", trained=False),
    Family("perimeter", 3, "A rectangle is {a} cm long and {b} cm wide. What is its perimeter in cm?",
           [(10, 25), (3, 9)], "2 * (a + b)", "x == a + b + a + b", trained=False),
    Family("teams", 3, "A club has {a} boys and {b} girls. They form teams of {c}. How many teams are there?",
           [(15, 45), (15, 45), (2, 5)], "(a + b) / c", "x * c == a + b", trained=False),
    Family("shopping", 4, "{name} buys {a} books at {b} dollars each and {c} pens at {d} dollars each. How many dollars does {name} spend?",
           [(2, 6), (6, 12), (3, 8), (2, 5)], "a * b + c * d", "x == sum([b] * a + [d] * c)"),
    Family("stock", 4, "A store has {a} {things}. It sells {b} in the morning and {c} in the afternoon, then receives {d} more. How many {things} does it have now?",
           [(50, 90), (5, 20), (5, 20), (6, 25)], "a - b - c + d", "x - d + c + b == a"),
    Family("wages", 4, "{name} earns {a} dollars an hour and works {b} hours a day for {c} days, then spends {d} dollars. How many dollars are left?",
           [(5, 12), (2, 6), (2, 5), (5, 20)], "a * b * c - d", "x + d == sum([a] * b * c)"),
    Family("legs", 4, "A farm has {a} cows and {b} chickens. How many legs do the animals have in all?",
           [(5, 12), (3, 12)], "4 * a + 2 * b", "x == sum([4] * a + [2] * b)", trained=False),
    Family("mean", 4, "{name} scored {a}, {b} and {c} points in three games. What is the average score?",
           [(10, 40), (10, 40), (10, 40)], "(a + b + c) / 3", "(a - x) + (b - x) + (c - x) == 0", trained=False),
    Family("think", 5, "A number is multiplied by {a}, and then {b} is added. The result is {c}. What is the number?",
           [(2, 5), (3, 15), (40, 99)], "(c - b) / a", "a * x + b == c"),
    Family("sum-difference", 5, "The sum of two numbers is {a} and their difference is {b}. What is the larger number?",
           [(30, 90), (4, 16)], "(a + b) / 2", "x - (a - x) == b"),
    Family("sequence", 5, "A sequence starts at {a} and goes up by {b} each time. What is its {c}th term?",
           [(2, 12), (3, 7), (6, 12)], "a + b * (c - 1)", "x == list(range(a, 999, b))[c - 1]", trained=False),
    Family("handshakes", 5, "Each of {a} people shakes hands once with each of the others. How many handshakes are there?",
           [(7, 20)], "a * (a - 1) / 2", "x == sum(range(a))", trained=False),
    Family("consecutive", 5, "The sum of three consecutive whole numbers is {a}. What is the largest of them?",
           [(45, 150)], "a / 3 + 1", "(x - 2) + (x - 1) + x == a", trained=False),
]
