"""Formulas over measurements, such as `mean(sweep.cells[0].scores.val_loss.values) / 2`.

They are parsed as Python but never run as Python: this file gives each allowed form its meaning.
`.name` on a list takes that field of every item, and arithmetic on lists goes item by item."""

import ast
from collections.abc import Callable, Mapping
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

_LONGEST = 500
_OPERATORS: dict[type, Callable[..., Any]] = {
    ast.Add: np.add,
    ast.Sub: np.subtract,
    ast.Mult: np.multiply,
    ast.Div: np.divide,
    ast.Pow: np.power,
    ast.USub: np.negative,
    ast.Lt: np.less,
    ast.Gt: np.greater,
    ast.Eq: np.equal,
}
_FORMS = (
    *(ast.Constant, ast.Name, ast.Load, ast.Attribute, ast.Subscript, ast.Slice, ast.List),
    *(ast.BinOp, ast.UnaryOp, ast.Compare, ast.Call, *_OPERATORS),
)


def _floats(value: Any) -> NDArray[np.float64]:
    return np.asarray(value, dtype=np.float64)  # None, a number that was not finite, becomes NaN.


def _numeric(function: Callable[..., Any], **options: Any) -> Callable[..., Any]:
    return lambda *values: _floats(function(*map(_floats, values), **options)).tolist()


def _at(xs: list[float], ys: list[Any], x: float) -> Any:
    if x not in xs:
        raise ValueError(f"The list has no {x}")
    return ys[xs.index(x)]


FUNCTIONS: dict[str, Callable[..., Any]] = {
    **{
        name: _numeric(getattr(np, name), axis=0)
        for name in ("mean", "median", "min", "max", "sum", "argmin", "argmax")
    },
    **{name: _numeric(getattr(np, name)) for name in ("abs", "sqrt", "exp", "log", "log10")},
    "std": _numeric(np.std, axis=0, ddof=1),
    "transpose": _numeric(np.transpose),
    "len": len,
    "count": lambda items, item: items.count(item),
    "at": _at,
}


@cache
def _parse(formula: str) -> ast.expr:
    if len(formula) > _LONGEST:
        raise ValueError(f"A formula may have {_LONGEST} characters")
    try:
        tree = ast.parse(formula.strip(), mode="eval").body
    except SyntaxError as error:
        raise ValueError(f"This is not a formula: {error.msg}") from None
    for node in ast.walk(tree):
        if not isinstance(node, _FORMS) or (isinstance(node, ast.Compare) and len(node.ops) > 1):
            raise ValueError(f"A formula cannot use {type(node).__name__}")
        if isinstance(node, ast.Call) and getattr(node.func, "id", None) not in FUNCTIONS:
            raise ValueError(f"The functions are {', '.join(FUNCTIONS)}")
    return tree


def names_in(formula: str) -> set[str]:
    """The experiments and numbers that it reads. Raises `ValueError` for a bad formula."""
    nodes = list(ast.walk(_parse(formula)))
    called = [node.func for node in nodes if isinstance(node, ast.Call)]
    return {node.id for node in nodes if isinstance(node, ast.Name) and node not in called}


def evaluate(formula: str, known: Mapping[str, Any]) -> Any:
    """Raises `ValueError` if it asks for something that was not measured."""
    try:
        with np.errstate(all="ignore"):
            return _value(_parse(formula), known)
    except LookupError:
        raise ValueError("A position is out of the list's range") from None
    except (TypeError, AttributeError, OverflowError):
        raise ValueError("It cannot use a part as it is: a list, a table or a number") from None


def _value(node: ast.expr | None, known: Mapping[str, Any]) -> Any:
    def of(part: ast.expr | None) -> Any:
        return _value(part, known)

    match node:
        case ast.Constant(value):
            return value
        case ast.Name(name):
            return known[name]
        case ast.List(items):
            return [of(item) for item in items]
        case ast.Attribute(holder, name):
            return _field(of(holder), name)
        case ast.Subscript(holder, ast.Slice(start, stop, stride)):
            ends = (_position(of(each)) for each in (start, stop, stride))
            return _item(of(holder), slice(*ends))
        case ast.Subscript(holder, index):
            key = of(index)
            if isinstance(key, str):
                return _field(of(holder), key)
            return _item(of(holder), _position(key))
        case ast.BinOp(left, operator, right) | ast.Compare(left, [operator], [right]):
            return _numeric(_OPERATORS[type(operator)])(of(left), of(right))
        case ast.UnaryOp(sign, operand):
            return _numeric(_OPERATORS[type(sign)])(of(operand))
        case ast.Call(ast.Name(name), arguments):
            values = [of(argument) for argument in arguments]
            return None if None in values else FUNCTIONS[name](*values)
    return None  # An open end of a slice.


def _position(value: float | None) -> int | None:
    return None if value is None else int(value)


def _item(items: Any, position: int | slice | None) -> Any:
    return None if items is None or position is None else items[position]


def _field(holder: Any, name: str) -> Any:
    if isinstance(holder, list):
        return [_field(item, name) for item in holder]
    if holder is None:
        return None
    if name not in holder:
        raise ValueError(f"There is no '{name}', only {', '.join(holder)}")
    return holder[name]
