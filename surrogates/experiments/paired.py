"""Whether two methods differ by more than chance."""

from collections.abc import Mapping, Sequence

import numpy as np
from scipy import stats

from surrogates.arrays import Floats
from surrogates.data.splits import Split
from surrogates.experiments.protocol import Json, Trial


def t_test(differences: Floats, overlap: float) -> float | None:
    """Two-sided. Nadeau and Bengio add `overlap`, the test rows per training row, to 1/n."""
    count = len(differences)
    if count < 2 or np.ptp(differences) == 0:
        return None
    deviation = np.sqrt((1 / count + overlap) * differences.var(ddof=1))
    return float(2 * stats.t.sf(abs(differences.mean()) / deviation, count - 1))


def compare(
    trials: Mapping[str, Sequence[Trial]],
    splits: Sequence[Split],
    method: str,
    baseline: str,
    figure: str,
) -> Json:
    """Pairs the splits or, if there is only one, its test rows."""
    pairs = zip(trials[method], trials[baseline], strict=True)
    by_row = [ours.figures[figure] - theirs.figures[figure] for ours, theirs in pairs]
    if len(splits) == 1:
        differences, overlap = by_row[0], 0.0
    else:
        differences = np.array([rows.mean() for rows in by_row])
        overlap = float(np.mean([len(split.test) / len(split.train) for split in splits]))
    differences = differences.round(12)  # so that ties are ties
    return {
        "method": method,
        "baseline": baseline,
        "figure": figure,
        "over": "rows" if len(splits) == 1 else "splits",
        "difference": float(differences.mean()),
        "lower": int((differences < 0).sum()),
        "higher": int((differences > 0).sum()),
        "t_test_p": t_test(differences, overlap),
        "wilcoxon_p": float(stats.wilcoxon(differences).pvalue) if differences.any() else None,
    }
