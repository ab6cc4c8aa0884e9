// Draws the part of the grid that is in sight, and nothing else.
import { byId, dropChildren, element, keepChildren } from "./dom.js";
import { timeLines } from "./layout.js";
import { isFinding, signsOf, worstStyle } from "./notes.js";
import { notesAt, valueText } from "./timeline.js";

/** @import { Layout } from "./layout.js" */
/** @import { Row, Stretch } from "./timeline.js" */
/** @import { Cell } from "./view.js" */

/**
 * @typedef {object} Sight
 * @property {number[]} columns Positions in the view, as are the rows.
 * @property {number[]} rows
 * @property {(position: number) => number} left
 * @property {(position: number) => number} top
 */

/**
 * @param {string} className
 * @param {string} role
 * @param {string[]} lines
 * @param {string} title
 */
function textBox(className, role, lines, title) {
  const text = element("span", "", ...lines.map((line) => element("span", "", line)));
  const box = element("div", className, text);
  box.title = title;
  box.setAttribute("role", role);
  return box;
}

/**
 * @param {HTMLElement} box
 * @param {number} left
 * @param {number} right
 */
function placeAcross(box, left, right) {
  box.style.left = `${left}px`;
  box.style.width = `${right - left}px`;
}

/**
 * Draws boxes that span columns. Each is cut to the part in sight, which keeps its text in sight.
 * @param {HTMLElement} parent
 * @param {Layout} layout
 * @param {Sight} sight
 * @param {(position: number) => number} keyAt Neighbours with one key share a box; -1 has none.
 * @param {(key: number) => HTMLElement} make
 */
function drawSpans(parent, layout, sight, keyAt, make) {
  /** @type {Map<number, {start: number, end: number}>} */
  const spans = new Map();
  for (const position of sight.columns) {
    const key = keyAt(position);
    if (key >= 0) spans.set(key, { start: spans.get(key)?.start ?? position, end: position + 1 });
  }
  const boxes = keepChildren(parent, [...spans.keys()], make);
  for (const [key, { start, end }] of spans) {
    const left = Math.max(layout.labelWidth, sight.left(start));
    placeAcross(/** @type {HTMLElement} */ (boxes.get(key)), left, sight.left(end));
  }
}

/**
 * @param {Layout} layout
 * @param {number} position
 */
function headingBox(layout, position) {
  const { timeline } = layout;
  const column = layout.view.columns[position];
  const heading = timeline.heading(column);
  const findings = notesAt(timeline.notes, column).filter(isFinding);
  const style = findings.length > 0 ? worstStyle(findings) : "";
  const reasons = findings.map((note) => `\n${note.text}\n${note.detail ?? ""}`.trimEnd());
  return textBox(
    `heading ${timeline.columns[column].kind ?? "event"} ${style}`,
    "columnheader",
    layout.headingLines(heading),
    heading + reasons.join(""),
  );
}

/**
 * @param {Layout} layout
 * @param {Sight} sight
 */
function drawHead(layout, sight) {
  const headings = keepChildren(byId("headings"), sight.columns, (i) => headingBox(layout, i));
  for (const [position, box] of headings) {
    placeAcross(box, sight.left(position), sight.left(position + 1));
  }
  const times = sight.columns.map((position) => layout.timeAt(position));
  drawSpans(
    byId("times"),
    layout,
    sight,
    (position) => sight.columns[times.indexOf(layout.timeAt(position))],
    (position) => {
      const time = layout.timeAt(position);
      return textBox("time", "columnheader", timeLines(time), time);
    },
  );
}

/**
 * @param {HTMLElement} parent
 * @param {Layout} layout
 * @param {Sight} sight
 * @param {Row} row
 */
function drawValues(parent, layout, sight, row) {
  const { timeline, view } = layout;
  drawSpans(
    parent,
    layout,
    sight,
    (position) => timeline.stretchAt(row, view.columns[position])?.start ?? -1,
    (start) => {
      const { value } = /** @type {Stretch} */ (timeline.stretchAt(row, start));
      return textBox(`cell ${value.style}`, "cell", layout.wrapped(value).lines, valueText(value));
    },
  );
}

/**
 * @param {HTMLElement} parent
 * @param {Layout} layout
 * @param {Sight} sight
 * @param {Row} row
 */
function drawNotes(parent, layout, sight, row) {
  const notesIn = (/** @type {number} */ at) => notesAt(row.notes, layout.view.columns[at]);
  drawSpans(
    parent,
    layout,
    sight,
    (position) => (notesIn(position).length > 0 ? position : -1),
    (position) => {
      const notes = notesIn(position);
      const title = notes.map((note) => note.text).join("\n");
      return textBox(`cell ${worstStyle(notes)}`, "cell", [signsOf(notes)], title);
    },
  );
}

/**
 * @param {Layout} layout
 * @param {number} position
 */
function rowBox(layout, position) {
  const { timeline, view, tops } = layout;
  const groupOf = (/** @type {number | string | undefined} */ row) =>
    typeof row === "number" ? timeline.rows[row].group : row;
  const row = view.rows[position];
  const label = textBox("label", "rowheader", layout.labelLines(row), layout.labelOf(row));
  const box = element("div", "row", label, element("div", "cells"));
  box.setAttribute("role", "row");
  box.classList.toggle("section", typeof row === "string");
  box.classList.toggle("first", groupOf(row) !== groupOf(view.rows[position - 1]));
  box.style.height = `${tops[position + 1] - tops[position]}px`;
  return box;
}

/**
 * @param {Layout} layout
 * @param {Sight} sight
 */
function drawRows(layout, sight) {
  for (const [position, box] of keepChildren(byId("rows"), sight.rows, (i) => rowBox(layout, i))) {
    box.style.top = `${sight.top(position)}px`;
    const index = layout.view.rows[position];
    if (typeof index === "string") continue;
    const row = layout.timeline.rows[index];
    const cells = /** @type {HTMLElement} */ (box.lastChild);
    (row.notes.length > 0 ? drawNotes : drawValues)(cells, layout, sight, row);
  }
}

/**
 * @param {Layout} layout
 * @param {Sight} sight
 * @param {Cell} selected
 */
function drawSelection(layout, sight, selected) {
  const column = sight.columns.find((i) => layout.view.columns[i] === selected.column);
  const row = sight.rows.find((i) => layout.view.rows[i] === selected.row);
  const columnBox = byId("selected-column");
  const cellBox = byId("selected-cell");
  columnBox.hidden = column === undefined;
  cellBox.hidden = column === undefined || row === undefined;
  if (column === undefined) return;
  for (const box of [columnBox, cellBox]) {
    placeAcross(box, Math.max(layout.labelWidth, sight.left(column)), sight.left(column + 1));
  }
  if (row === undefined) return;
  cellBox.style.top = `${sight.top(row)}px`;
  cellBox.style.height = `${sight.top(row + 1) - sight.top(row)}px`;
}

/**
 * Prepares the grid for a new layout.
 * @param {Layout} layout
 */
export function clearGrid(layout) {
  for (const id of ["headings", "times", "rows"]) dropChildren(byId(id));
  const { style } = byId("window");
  style.setProperty("--label-width", `${layout.labelWidth}px`);
  style.setProperty("--heading-height", `${layout.headingHeight}px`);
  style.setProperty("--time-height", `${layout.timeHeight}px`);
}

/**
 * @param {Layout} layout
 * @param {Sight} sight
 * @param {Cell} selected
 */
export function drawGrid(layout, sight, selected) {
  drawHead(layout, sight);
  drawRows(layout, sight);
  drawSelection(layout, sight, selected);
}
