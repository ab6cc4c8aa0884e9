// Numbers in words.

/** @param {number} count */
export function numeral(count) {
  return count.toLocaleString("en");
}

/**
 * @param {number} count
 * @param {string} noun
 */
export function counted(count, noun) {
  return `${numeral(count)} ${noun}${count === 1 ? "" : "s"}`;
}
