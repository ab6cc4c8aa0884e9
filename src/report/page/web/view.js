// Which rows and columns the reader has asked for.
import { filterRows } from "./filter.js";
import { Followed } from "./follow.js";
import { lowerBound } from "./search.js";
import { counted } from "./words.js";

/** @import { Timeline } from "./timeline.js" */

/**
 * @typedef {object} View
 * @property {number[]} columns In ascending order.
 * @property {(number | string)[]} rows A string is the title of a section.
 * @property {Followed | null} followed
 * @property {string} message
 */

/** @typedef {{column: number, row: number}} Cell Either is -1 if there is none. */

/**
 * @param {string} title
 * @param {number[]} rows
 */
function section(title, rows) {
  return rows.length > 0 ? [title, ...rows] : [];
}

/**
 * @param {Timeline} timeline
 * @param {string} filter
 * @param {string} follow
 * @returns {View}
 */
export function chooseView(timeline, filter, follow) {
  const followed = follow ? new Followed(timeline, follow) : null;
  const { columns, own, affected } = followed?.select() ?? {
    columns: [...timeline.columns.keys()],
    own: [...timeline.rows.keys()],
    affected: [],
  };
  const { keeps, unmatched } = filterRows(timeline.rows, filter);
  const kept = own.filter(keeps);
  const isUnchanged = (/** @type {number} */ row) => timeline.rows[row].isUnchanged;
  const rows = [
    ...kept.filter((row) => !isUnchanged(row)),
    ...section("Changed by its events", affected.filter(keeps)),
    ...section("Unchanged throughout", kept.filter(isUnchanged)),
  ];
  const messages = unmatched.map((word) => `No row matches “${word}”.`);
  if (followed && own.length === 0 && followed.labels.length === 0) {
    messages.push(`Nothing here is named “${follow}”.`);
  } else if (followed) {
    const name = followed.labels.join(" and ") || follow;
    messages.push(`Following ${name}: ${counted(columns.length, "column")}.`);
  }
  return { columns, rows, followed, message: messages.join(" ") };
}

/**
 * A link must lead to its cell, whatever is filtered or followed.
 * @param {View} view
 * @param {Cell} cell
 * @returns {View} The same object, if it has the cell.
 */
export function viewWith(view, { column, row }) {
  const position = lowerBound(view.columns, column);
  const lacksColumn = column >= 0 && view.columns[position] !== column;
  const lacksRow = row >= 0 && !view.rows.includes(row);
  if (!lacksColumn && !lacksRow) return view;
  const columns = [...view.columns];
  if (lacksColumn) columns.splice(position, 0, column);
  return { ...view, columns, rows: lacksRow ? [row, ...view.rows] : view.rows };
}
