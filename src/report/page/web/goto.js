// Finds the column for a typed time, or for a part of an event.
import { firstIndex } from "./search.js";

/** @import { Timeline } from "./timeline.js" */

/**
 * Seconds since 1970 for a date, which is in UTC unless it says otherwise. Null if it is no date.
 * @param {string} text
 */
function readDate(text) {
  const parts = /^(\d{4}(?:-\d\d){0,2})(?:[T ](\d\d:\d\d[\d:.]*)\s*(Z|[+-]\d\d:\d\d)?)?$/.exec(
    text,
  );
  const date = parts && Date.parse(parts[2] ? `${parts[1]}T${parts[2]}${parts[3] ?? "Z"}` : text);
  return date === null || Number.isNaN(date) ? null : Math.floor(date / 1000);
}

/** @param {string} text */
function readInteger(text) {
  return /^-?\d+$/.test(text) ? BigInt(text) : null;
}

/**
 * A time leads to the first column at or after it, or else to the last. Any other text leads to the
 * next event that contains it. -1 if there is none.
 * @param {Timeline} timeline
 * @param {number[]} columns Those of the view.
 * @param {string} text
 * @param {number} selected
 */
export function findColumn(timeline, columns, text, selected) {
  const read = timeline.columns.at(-1)?.time.includes("T") ? readDate : readInteger;
  const wanted = read(text);
  if (wanted !== null) {
    const position = firstIndex(columns.length, (i) => {
      const time = timeline.columns[columns[i]].time;
      // On a clock, what comes before the first stamp has the time 0.
      return (read(time) ?? -Infinity) >= wanted;
    });
    return columns[position] ?? columns.at(-1) ?? -1;
  }
  const squeezed = (/** @type {string} */ words) => words.toLowerCase().replace(/\s+/g, "");
  const part = squeezed(text);
  const matches = (/** @type {number} */ column) =>
    squeezed(timeline.heading(column)).includes(part);
  return (
    columns.find((column) => column > selected && matches(column)) ?? columns.find(matches) ?? -1
  );
}
