// The filter: which rows contain any of its words.

/** @import { Row } from "./timeline.js" */

/** @param {string} text */
function normalised(text) {
  return text.toLowerCase().replace(/,\s+/g, ",");
}

/**
 * Each word as its parts between the commas that are outside brackets and quotes. A space ends a
 * word, but not in quotes, nor after a comma in brackets: `may(ann, 5)` is one.
 * @param {string} text
 */
function splitWords(text) {
  const words = [[""]];
  let depth = 0;
  for (const [piece] of text.matchAll(/'[^']*'|,\s*|\s+|./gsu)) {
    const parts = words[words.length - 1];
    if (/^\s/.test(piece) || (depth <= 0 && /^,\s/.test(piece))) {
      words.push([""]);
      depth = 0;
    } else if (depth <= 0 && piece === ",") {
      parts.push("");
    } else {
      depth += Number(piece === "(") - Number(piece === ")");
      parts[parts.length - 1] += normalised(piece);
    }
  }
  return words.filter((parts) => parts.some(Boolean));
}

/**
 * @param {Row[]} rows
 * @param {string} text
 * @returns {{keeps: (row: number) => boolean, unmatched: string[]}}
 */
export function filterRows(rows, text) {
  const split = splitWords(text);
  if (split.length === 0) return { keeps: () => true, unmatched: [] };
  const names = rows.map((row) => normalised(row.names));
  const occurs = (/** @type {string} */ word) => names.some((name) => name.includes(word));
  // `ann,5` may be two arguments, or two words.
  const words = split.flatMap((parts) =>
    occurs(parts.join(",")) ? parts.join(",") : parts.filter(Boolean),
  );
  return {
    keeps: (row) => words.some((word) => names[row].includes(word)),
    unmatched: words.filter((word) => !occurs(word)),
  };
}
