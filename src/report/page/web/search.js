// Binary search.

/**
 * The first index below `count` that passes, or `count`. All after it must pass too.
 * @param {number} count
 * @param {(index: number) => boolean} passes
 */
export function firstIndex(count, passes) {
  let low = 0;
  for (let high = count; low < high;) {
    const middle = (low + high) >>> 1;
    if (passes(middle)) high = middle;
    else low = middle + 1;
  }
  return low;
}

/**
 * Where `value` is, or would be inserted.
 * @param {ArrayLike<number>} sorted
 * @param {number} value
 */
export function lowerBound(sorted, value) {
  return firstIndex(sorted.length, (index) => sorted[index] >= value);
}
