"""The closed form that a sequence of counts fits."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise
from math import exp, lcm, log
from numbers import Integral, Real
from typing import TYPE_CHECKING, Any, NamedTuple

from graphs.common.wording import brief

if TYPE_CHECKING:
    import pandas as pd

_SPARE_VALUES = 3
_HIGHEST_DEGREE = 20
_WIDEST_SPAN = 10_000
"""The greatest range of n over which to compute a power."""
_SMALL_BASES = (*range(2, 11), -1, -2)
_RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


class Power(NamedTuple):
    factor: Fraction = Fraction(0)
    base: Fraction = Fraction(1)


@dataclass(frozen=True, repr=False)
class Formula:
    """A closed form that fits some values, which is no proof. Call it with an n.

    Attributes
    ----------
    coefficients
        Those of the polynomial, the constant first.
    power
        The ``factor`` a and the ``base`` b of the term a·bⁿ. The factor is 0 if there is none.
    fitted
        The values of n at which it was checked.
    """

    coefficients: tuple[Fraction, ...]
    power: Power
    fitted: tuple[int, ...]

    def __call__(self, n: int) -> int | Fraction:
        n = _whole(n, "n")
        value = sum((c * n**degree for degree, c in enumerate(self.coefficients)), Fraction(0))
        value += self.power.factor * self.power.base**n
        return int(value) if value.denominator == 1 else value

    def __repr__(self) -> str:
        first, last = self.fitted[0], self.fitted[-1]
        span = f"n = {first} to {last}"
        if len(self.fitted) <= last - first:
            span = f"{len(self.fitted)} values of n from {first} to {last}"
        return f"{self._expression()}, for {span}".replace("-", "−")

    def _expression(self) -> str:
        factor, base = self.power
        terms = [(factor, f"·{base}ⁿ" if base > 0 and base.denominator == 1 else f"·({base})ⁿ")]
        for degree, coefficient in reversed(list(enumerate(self.coefficients))):
            raised = str(degree).translate(_RAISED)
            terms.append((coefficient, {0: "", 1: "n"}.get(degree, f"n{raised}")))
        terms = [(number, name) for number, name in terms if number]
        divisor, words = lcm(*(number.denominator for number, _ in terms)), []
        for number, name in terms:
            size = abs(number * divisor)
            term = name.removeprefix("·") if size == 1 and name else f"{size}{name}"
            words.append(f"{'-' if number < 0 else '+'} {term}")
        text = " ".join(words).removeprefix("+ ") or "0"
        if text.startswith("- "):
            text = f"-{text[2:]}"
        if divisor == 1:
            return text
        return f"({text})/{divisor}" if len(terms) > 1 else f"{text}/{divisor}"


def formula(column: "pd.Series[Any] | Mapping[int, int | None]") -> Formula | None:
    """Find the simplest closed form that fits some whole numbers exactly.

    It is a polynomial of degree up to 20, plus at most one term a·bⁿ with a rational b. It must
    hold for three values more than it has coefficients, of which a and b are two.

    Parameters
    ----------
    column
        A pandas Series or a dict of whole numbers, by n. Missing values are left out. Unless some
        of the n are evenly spaced, b is sought only among small whole numbers.

    Returns
    -------
    Formula or None
        It prints with the range that it fits, and can be called with any n.

    Examples
    --------
    >>> law = analysis.formula({1: 1, 2: 3, 3: 7, 4: 15, 5: 31, 6: 63})
    >>> law, law(10)
    (2ⁿ − 1, for n = 1 to 6, 1023)
    """
    if not hasattr(column, "items") or hasattr(column, "columns"):
        raise TypeError("formula takes one Series, such as table.length, or a dict of numbers by n")
    items = column.items()
    points: dict[int, int] = {}
    for n, value in items:
        if not _is_missing(value):
            number = _whole(value, f"the value for n = {brief(n)}")
            if points.setdefault(_whole(n, "n"), number) != number:
                raise ValueError(f"there are different values for n = {n}")
    ns = sorted(points)
    values = [Fraction(points[n]) for n in ns]
    # A form has so many coefficients in its polynomial, and perhaps a power, which counts as two.
    forms = [
        (size, has_power) for has_power in (False, True) for size in range(_HIGHEST_DEGREE + 2)
    ]
    for size, has_power in sorted(forms, key=lambda form: form[0] + 2 * form[1]):
        if max(size + 2 * has_power, 1) + _SPARE_VALUES > len(ns):
            break
        for power in _powers(ns, values, size) if has_power else [Power()]:
            rest = [value - power.factor * power.base**n for n, value in zip(ns, values)]
            if not any(_differences(ns, rest, size)):
                return Formula(_polynomial(ns[:size], rest[:size]), power, tuple(ns))
    return None


def _is_missing(value: object) -> bool:
    is_nan = isinstance(value, Real) and value != value
    return value is None or is_nan or type(value).__name__ == "NAType"


def _whole(value: Any, what: str) -> int:
    if isinstance(value, Integral):
        return int(value)
    if isinstance(value, Fraction) and value.denominator == 1:
        return value.numerator
    if isinstance(value, Real) and abs(float(value)) < 2**53 and float(value).is_integer():
        return int(float(value))
    raise ValueError(f"{what} must be an exact whole number, not {brief(value)}")


def _differences(ns: Sequence[int], values: Sequence[Fraction], order: int) -> Sequence[Fraction]:
    """Take Newton's divided differences, which are 0 for a polynomial of a degree below that."""
    for reach in range(1, order + 1):
        steps = zip(pairwise(values), ns, ns[reach:])
        values = [(after - before) / (last - first) for (before, after), first, last in steps]
    return values


def _powers(ns: Sequence[int], values: Sequence[Fraction], size: int) -> Iterator[Power]:
    """Yield the terms a·bⁿ that may leave a polynomial of so many coefficients."""
    if ns[-1] - ns[0] > _WIDEST_SPAN:
        return
    left, few = _differences(ns, values, size), ns[: size + 3]
    for base in _bases(ns, left, size):
        # Powers count from the first n until they are seen to fit, as that n may be huge.
        unit = _differences(few, [base ** (n - ns[0]) for n in few], size)
        if unit[0] and all(left[0] * u == d * unit[0] for u, d in zip(unit, left)):
            yield Power(left[0] / unit[0] / base ** ns[0], base)


def _bases(ns: Sequence[int], differences: Sequence[Fraction], order: int) -> list[Fraction]:
    """List the possible b. Where n goes up by a step, the differences grow by b to that power."""
    for k, (before, after) in enumerate(pairwise(differences)):
        steps = {last - first for first, last in pairwise(ns[k : k + order + 2])}
        if len(steps) == 1:
            if not (before and after):
                return []
            ratio, (step,) = abs(after / before), steps
            base = Fraction(*(_root(part, step) for part in ratio.as_integer_ratio()))
            return [base, -base]
    return list(map(Fraction, _SMALL_BASES))


def _root(number: int, degree: int) -> int:
    """Return the nearest root, which may not be exact: every base is checked afterwards."""
    return number if degree == 1 else round(exp(min(log(number) / degree, 700)))


def _polynomial(ns: Sequence[int], values: Sequence[Fraction]) -> tuple[Fraction, ...]:
    """Find the coefficients of the polynomial through these points, by expanding Newton's form."""
    coefficients: list[Fraction] = []
    for order in reversed(range(len(ns))):
        shifted = [_differences(ns, values, order)[0], *coefficients]
        coefficients = [up - ns[order] * c for up, c in zip(shifted, [*coefficients, Fraction(0)])]
    return tuple(coefficients)
