// The sizes of the rows and columns of a view, in pixels. Each is large enough for its texts.
import { lowerBound } from "./search.js";
import { cellText } from "./timeline.js";

/** @import { Timeline } from "./timeline.js" */
/** @import { Value } from "./types.js" */
/** @import { View } from "./view.js" */
/** @import { Ruler } from "./wrap.js" */

// style.css has the same line height, and paddings and borders that fit these.
const LINE_HEIGHT = 15;
const SIDE_PADDING = 12;
const ROW_PADDING = 7;

const NARROWEST_COLUMN = 36;
const NARROWEST_LABEL = 90;
const WIDEST_LABEL = 320;
const WIDEST_VALUE = 180;
const TALLEST_HEADING = 180;
const MOST_LINES = 12;

/**
 * A date stands above its time of day.
 * @param {string} time
 */
export function timeLines(time) {
  return time.split("T");
}

/** @param {ArrayLike<number>} sizes */
function offsetsOf(sizes) {
  const offsets = new Float64Array(sizes.length + 1);
  for (let i = 0; i < sizes.length; i++) offsets[i + 1] = offsets[i] + sizes[i];
  return offsets;
}

/**
 * Widens the columns from `start` up to `end`, until a text fits across them.
 * @param {Uint16Array} widths
 * @param {number} start
 * @param {number} end
 * @param {number} textWidth
 */
function makeRoom(widths, start, end, textWidth) {
  const each = Math.ceil((textWidth + SIDE_PADDING) / (end - start));
  if (each <= NARROWEST_COLUMN) return;
  for (let i = start; i < end; i++) widths[i] = Math.max(widths[i], each);
}

/**
 * What a layout takes from the size of the grid. It changes in steps, so that most resizing needs
 * no new layout.
 * @param {number} width
 * @param {number} height
 */
export function roomIn(width, height) {
  const stepped = (/** @type {number} */ size) => 30 * Math.floor(size / 30);
  return {
    label: Math.max(NARROWEST_LABEL, Math.min(WIDEST_LABEL, stepped(width * 0.4))),
    heading: Math.max(60, Math.min(TALLEST_HEADING, stepped(height * 0.33))),
  };
}

export class Layout {
  /**
   * @param {Timeline} timeline
   * @param {View} view
   * @param {Ruler} ruler
   * @param {{label: number, heading: number}} room
   */
  constructor(timeline, view, ruler, room) {
    this.timeline = timeline;
    this.view = view;
    this.ruler = ruler;
    this.room = room;
    /** @type {Map<Value, {lines: string[], width: number}>} */
    this.wrappedValues = new Map();

    const labels = view.rows.map((row) => this.labelOf(row));
    const headings = view.columns.map((column) => timeline.heading(column));
    this.labelWidth = Math.min(room.label, Math.max(NARROWEST_LABEL, this.widest(labels)));
    this.headingHeight = Math.min(room.heading, this.widest(headings));
    const hasDates = timeline.columns.some(({ time }) => time.includes("T"));
    this.timeHeight = (hasDates ? 2 : 1) * LINE_HEIGHT + ROW_PADDING;
    this.headHeight = this.headingHeight + this.timeHeight;

    const widths = new Uint16Array(headings.length);
    headings.forEach((heading, i) => {
      const lines = this.headingLines(heading).length;
      widths[i] = Math.max(NARROWEST_COLUMN, lines * LINE_HEIGHT + ROW_PADDING);
    });
    this.fitTimes(widths);
    this.tops = offsetsOf(view.rows.map((row) => this.fitRow(widths, row)));
    this.lefts = offsetsOf(widths);
  }

  /** @param {string[]} texts */
  widest(texts) {
    const width = texts.reduce((most, text) => Math.max(most, this.ruler.width(text)), 0);
    return Math.ceil(width) + SIDE_PADDING;
  }

  /** @param {number | string} row */
  labelOf(row) {
    return typeof row === "string" ? row : this.timeline.rows[row].label;
  }

  /** @param {number | string} row */
  labelLines(row) {
    return this.ruler.wrap(this.labelOf(row), this.labelWidth - SIDE_PADDING, MOST_LINES);
  }

  /** @param {string} heading */
  headingLines(heading) {
    return this.ruler.wrap(heading, this.headingHeight - SIDE_PADDING, MOST_LINES);
  }

  /** @param {Value} value */
  wrapped(value) {
    let found = this.wrappedValues.get(value);
    if (!found) {
      const lines = this.ruler.wrap(cellText(value), WIDEST_VALUE, MOST_LINES);
      found = { lines, width: this.widest(lines) - SIDE_PADDING };
      this.wrappedValues.set(value, found);
    }
    return found;
  }

  /**
   * The position in the view of a column, or of the next that the view has.
   * @param {number} column
   */
  positionOf(column) {
    const { columns } = this.view;
    return columns.length === this.timeline.columns.length ? column : lowerBound(columns, column);
  }

  /** @param {number} position */
  timeAt(position) {
    return this.timeline.columns[this.view.columns[position]].time;
  }

  /**
   * Events with one stamp share a cell for it.
   * @param {Uint16Array} widths
   */
  fitTimes(widths) {
    for (let start = 0, end = 0; start < widths.length; start = end) {
      const time = this.timeAt(start);
      while (end < widths.length && this.timeAt(end) === time) end++;
      makeRoom(widths, start, end, this.widest(timeLines(time)) - SIDE_PADDING);
    }
  }

  /**
   * Makes room for the row's values, and returns its height.
   * @param {Uint16Array} widths
   * @param {number | string} row
   */
  fitRow(widths, row) {
    let lines = this.labelLines(row).length;
    const stretches =
      typeof row === "string" ? [] : this.timeline.stretches(this.timeline.rows[row]);
    for (const stretch of stretches) {
      const start = this.positionOf(stretch.start);
      const end = this.positionOf(stretch.end);
      if (start === end) continue;
      const text = this.wrapped(stretch.value);
      makeRoom(widths, start, end, text.width);
      lines = Math.max(lines, text.lines.length);
    }
    return lines * LINE_HEIGHT + ROW_PADDING;
  }
}
