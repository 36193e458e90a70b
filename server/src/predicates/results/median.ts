// The median by selection. Sorting a million times would take longer than all the other figures together.

import quickselect from "quickselect";

/** Of the values, and of `repeated.count` more that are all the same. NaN for none. It reorders the values. */
export function median(values: Float64Array, repeated = { value: 0, count: 0 }): number {
  const size = values.length + repeated.count;
  const below = repeated.count > 0 ? values.filter((value) => value < repeated.value).length : size;
  const valueAt = (rank: number): number => {
    if (rank < below) return atRank(values, rank);
    return rank < below + repeated.count ? repeated.value : atRank(values, rank - repeated.count);
  };
  return (valueAt((size - 1) >> 1) + valueAt(size >> 1)) / 2;
}

function atRank(values: Float64Array, rank: number): number {
  quickselect(values as unknown as number[], rank);
  return values[rank] ?? NaN;
}
