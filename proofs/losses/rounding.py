"""The simple fractions that decimals may have been rounded from."""

from collections.abc import Collection
from fractions import Fraction
from itertools import islice
from math import comb, isqrt

Written = tuple[Fraction, int]  # a decimal's value, and the places that it was written with

_LARGEST_DENOMINATOR = 10_000
_LARGEST_COMMON, _SAMPLE, _MOST_PLACES = 1024, 100, 6
_CHANCE = 1 / 100


def rounded_from(decimal: Written, trusted: int, common: int | None) -> Fraction | None:
    """A fraction over `common`, or one that is simple enough alone, which gives these digits."""
    value, places = decimal
    for cut in (False, True) if common and places > 0 else ():
        if common and (top := _numerator(decimal, common, cut)) is not None:
            meant = Fraction(top, common)
            return None if meant == value else meant
    if places < 2:
        return None
    # Beyond this denominator, most decimals would lie near some fraction by chance.
    limit = min(isqrt(10 ** (min(places, trusted) - 1)), _LARGEST_DENOMINATOR)
    meant, unit = value.limit_denominator(limit), Fraction(1, 10**places)
    noise = max(value, Fraction(1)) / 10**trusted if places > trusted else 0
    near = -unit / 2 <= meant - value < unit or abs(meant - value) <= noise
    return meant if near and meant != value else None


def common_denominator(decimals: Collection[Written]) -> int | None:
    """One that explains too many of the decimals for chance, as 7 does 0.14, 0.29 and 0.43."""
    short = ((value % 1, places) for value, places in decimals if 0 < places <= _MOST_PLACES)
    sample = list(dict(islice((decimal for decimal in short if decimal[0]), 10 * _SAMPLE)).items())
    sample = sample[:_SAMPLE]
    finest = 10 ** max((places for _, places in sample), default=0)
    best, least = None, _CHANCE
    for bottom in range(3, min(finest, _LARGEST_COMMON + 1) if finest > 10 else 0):
        inexact = [decimal for decimal in sample if bottom % decimal[0].denominator]
        rounded, cut_off = (
            [decimal[1] for decimal in inexact if _numerator(decimal, bottom, cut) is not None]
            for cut in (False, True)
        )
        fitting = cut_off if len(cut_off) == len(inexact) else rounded
        if not inexact:
            break
        if len(fitting) < max(2, len(inexact) * 2 / 3):
            continue
        chance = float(bottom * comb(len(inexact), len(fitting)))
        for places in fitting:
            chance *= min(1, bottom / 10 ** max(places, 2))
        if chance < least:
            best, least = bottom, chance
    return best


def _numerator(decimal: Written, bottom: int, cut: bool) -> int | None:
    """Of the fraction that is rounded, or `cut` off, to this decimal. 0.1 may stand for 0.10."""
    (top, under), scale = decimal[0].as_integer_ratio(), 10 ** max(decimal[1], 2)
    if cut:
        above = -(-abs(top) * bottom // under)
        fits = scale * (above * under - abs(top) * bottom) < under * bottom
        return (above if top > 0 else -above) if fits else None
    nearest = (2 * top * bottom + under) // (2 * under)
    return nearest if 2 * scale * abs(nearest * under - top * bottom) <= under * bottom else None
