"""An `assert` in plain words: what held, or what was expected and what happened."""

import ast
from collections.abc import Iterator, Sized

from playbench.engine.api.game import Game
from playbench.testing.examples.asserts import Worked
from playbench.testing.examples.model import Line
from playbench.testing.examples.subjects import MOST_LETTERS, STORY, Subjects
from playbench.testing.table import Table

_BOUNDS: dict[type, str] = {
    ast.Eq: "",
    ast.Is: "",
    ast.NotEq: "anything but ",
    ast.IsNot: "anything but ",
    ast.Lt: "less than ",
    ast.LtE: "at most ",
    ast.Gt: "more than ",
    ast.GtE: "at least ",
}
_TURNED: dict[type, type] = {ast.Lt: ast.Gt, ast.Gt: ast.Lt, ast.LtE: ast.GtE, ast.GtE: ast.LtE}


def is_telling(worked: Worked, node: ast.expr | None = None) -> bool:
    """Whether it could fail: unlike `assert True`, `assert table` or `assert x == x`."""
    match node := node or worked.node:
        case ast.BoolOp(op, parts):
            return (all if isinstance(op, ast.Or) else any)(is_telling(worked, p) for p in parts)
        case ast.Tuple() | ast.GeneratorExp() | ast.Call(ast.Name("isinstance" | "hasattr")):
            return False
        case ast.Compare(left, [_], [right]) if ast.dump(left) == ast.dump(right):
            return False
        case ast.Compare(ast.Call(ast.Name("len")), [ast.GtE()], [ast.Constant(0)]):
            return False
        case ast.Compare(left, [_], [ast.Constant(None)]):
            node = left
        case ast.Attribute(_, "players") if worked.values.get(node):
            return False
    value = worked.values.get(node)
    return not (worked.is_constant(node) or isinstance(value, Table | Game) or callable(value))


def in_code(worked: Worked, held: bool) -> Line:
    """For a check that words cannot tell."""
    told = "A check in the test's code holds." if held else "A check in the test's code fails."
    return Line("checked" if held else "unmet", told, ast.unparse(worked.node)[:MOST_LETTERS])


class Teller:
    def __init__(self, worked: Worked, subjects: Subjects, held: bool) -> None:
        self.worked, self.subjects, self.held = worked, subjects, held
        self._vague = False  # whether the reader needs the code as well

    def lines(self) -> Iterator[Line]:
        whole = in_code(self.worked, self.held)
        for told in self._claims(self.worked.node):
            code, self._vague = whole.aside * self._vague, False
            yield Line(whole.kind, told[:1].upper() + told[1:], code) if told else whole

    def _name(self, node: ast.expr) -> str:
        told = self.subjects.name(node)
        self._vague |= told is None
        return told or "a value that the test works out"

    def _words(self, node: ast.expr, subject: ast.expr | None = None) -> str:
        told = self.subjects.words(node, subject)
        self._vague |= told is None
        return told or "something else"

    def _claims(self, node: ast.expr) -> Iterator[str]:
        """An empty one stands for a claim that words cannot tell."""
        values = self.worked.values
        match node:
            case ast.BoolOp(op, parts):
                ran = [each for each in parts if each in values] or parts
                for each in ran if self.held == isinstance(op, ast.And) else ran[-1:]:
                    yield from self._claims(each)
            case ast.Compare(first, ops, rest):
                links = list(zip([first, *rest], ops, rest, strict=False))
                links = [link for link in links if link[2] in values] or links
                for left, how, right in links if self.held else links[-1:]:
                    yield from self._comparison(left, type(how), right)
            case ast.UnaryOp(ast.Not(), operand):
                yield self._truth(operand, False)
            case _:
                yield self._truth(node, True)

    def _comparison(self, left: ast.expr, op: type, right: ast.expr) -> Iterator[str]:
        subjects = self.subjects
        if op in (ast.In, ast.NotIn):
            yield self._membership(left, right, op is ast.In)
            return
        backwards = subjects.is_of_the_game(right) and not subjects.is_of_the_game(left)
        if self.worked.is_constant(left) or (backwards and subjects.value(left) is not None):
            left, op, right = right, _TURNED.get(op, op), left
        match left, right:
            case (ast.Tuple(one) | ast.List(one), ast.Tuple(other) | ast.List(other)) if (
                op is ast.Eq and one and len(one) == len(other)
            ):
                for a, b in zip(one, other, strict=True):
                    if self.held or subjects.value(a) != subjects.value(b):
                        yield from self._comparison(a, op, b)
            case _, ast.Constant(None) if subjects.name(left) == "the result":
                yield self._truth(left, op in (ast.NotEq, ast.IsNot))
            case _, ast.Constant(bool(wanted)) if isinstance(left, ast.Call) and not _BOUNDS[op]:
                yield self._truth(left, wanted)
            case _:
                yield self._bounded(left, _BOUNDS[op], right)

    def _bounded(self, left: ast.expr, bound: str, right: ast.expr) -> str:
        """If the other side is read from the game too, the comparison is the point."""
        wanted = self._words(right, left)
        if not (other := self.subjects.compared(right)):
            self._vague |= self._is_reckoned(right)
            return self._measured(left, f"{bound}{wanted}", bound)
        if self.held and not bound:
            return f"{self._name(left)}: {self._words(left)}, the same as {other}."
        return self._measured(left, f"{bound or 'the same as '}{other}, which is {wanted}", bound)

    def _is_reckoned(self, node: ast.expr) -> bool:
        """Whether the test works it out from the game, and does not just point to a thing."""
        reckoned = isinstance(self.subjects.core(node), ast.BinOp | ast.Call | ast.ListComp)
        return reckoned and self.subjects.is_of_the_game(node)

    def _measured(self, node: ast.expr, wanted: str, bounded: object) -> str:
        subject, found = self._name(node), self._words(node)
        if self.held:
            return f"{subject}: {found}{f' (must be {wanted})' if bounded else ''}."
        return f"Expected {subject} to be {wanted}, but the game gave {found}."

    def _membership(self, member: ast.expr, whole: ast.expr, wanted: bool) -> str:
        if self.worked.is_constant(whole) or isinstance(whole, ast.Tuple | ast.List | ast.Set):
            among = f"{'one' if wanted else 'none'} of {self._words(whole, member)}"
            return self._measured(member, among, True)
        what, named = self._words(member, whole), self.subjects.compared(member)
        return self._among(f"{named} ({what})" if named else what, whole, wanted)

    def _among(self, what: str, whole: ast.expr, wanted: bool) -> str:
        where, no = self._name(whole), "not " * (not wanted)
        if self.held:
            return f"{what} is {no}in {where}."
        there = None if STORY in where else self.subjects.words(whole)
        gave = f"the game gave {there}" if there else f"it is{' not' * wanted}"
        return f"Expected {what} {no}to be in {where}, but {gave}."

    def _either(self, no: str, yes: str, wanted: bool) -> str:
        hoped, other = (yes, no) if wanted else (no, yes)
        return f"{hoped}." if self.held else f"Expected that {hoped}, but {other}."

    def _truth(self, node: ast.expr, wanted: bool) -> str:
        if self.subjects.name(node) == "the result":
            return self._either("the game goes on", "the game is over", wanted)
        match node:
            case ast.Call(ast.Attribute(_, "knows"), [player, thing]):
                who, what = self._words(player), self.subjects.located(thing) or self._words(thing)
                return self._either(f"{who} does not know {what}", f"{who} knows {what}", wanted)
            case ast.Call(ast.Name("any" | "all" as how), [ast.GeneratorExp(test, [source])]):
                return "" if source.ifs else self._quantified(how, test, source.iter, wanted)
            case ast.Compare() | ast.BoolOp() | ast.Call(ast.Name("any" | "all" | "isinstance")):
                return ""
        value = self.subjects.value(node)
        kinds = ("empty", "not empty") if isinstance(value, Sized) else ("none", "something")
        return self._measured(
            node, (("no", "yes") if type(value) is bool else kinds)[wanted], False
        )

    def _quantified(self, how: str, test: ast.expr, things: ast.expr, wanted: bool) -> str:
        """Such as `any("wins" in line for line in table.log())`."""
        match how, test:
            case "any", ast.Compare(ast.Constant(str(part)), [ast.In()], [ast.Name()]):
                return self._among(f"“{part}”", things, wanted)
            case "any", ast.Compare(
                ast.Attribute(ast.Name(), "name"), [ast.Eq()], [ast.Constant(name)]
            ):
                return self._among(str(name), things, wanted)
            case "all", ast.Compare(each, [op], [ast.Constant(value)]) if (
                wanted and type(op) in _BOUNDS and (subject := self.subjects.each(each, things))
            ):
                bound = f"{_BOUNDS[type(op)]}{self.subjects.describer.words(value)}"
                if self.held:
                    return f"{subject}: {bound}."
                return f"Expected {subject} to be {bound}, but at least one is not."
        return ""
