// Following one agent or case: the columns, rows and notes that concern it.
import { isOfNorm } from "./notes.js";

/** @import { Row, Timeline } from "./timeline.js" */
/** @import { NamedObject, Note } from "./types.js" */

/** @param {NamedObject} object */
export function objectLabel({ name, sort }) {
  return sort ? `${sort} ${name}` : name;
}

/** @param {string} name */
function unquoted(name) {
  return name.startsWith("'") ? name.slice(1, -1).replace(/(['\\])\1/g, "$1") : name;
}

/** @param {string} text */
export function namesIn(text) {
  return text.match(/'(?:[^']|'')*'|-?\d+|[\p{L}\p{N}_]+/gu) ?? [];
}

/**
 * The labels that contain `text`, for completing it.
 * @param {NamedObject[]} objects
 * @param {string} text
 * @param {number} most
 */
export function suggestObjects(objects, text, most) {
  const wanted = text.toLowerCase();
  return objects
    .map(objectLabel)
    .filter((label) => label.toLowerCase().includes(wanted))
    .slice(0, most);
}

export class Followed {
  /**
   * @param {Timeline} timeline
   * @param {string} text A name, with or without its quotes or its sort.
   */
  constructor(timeline, text) {
    this.timeline = timeline;
    /** @type {Set<number>} */
    this.numbers = new Set();
    timeline.objects.forEach((object, number) => {
      if ([objectLabel(object), object.name, unquoted(object.name)].includes(text)) {
        this.numbers.add(number);
      }
    });
    const objects = [...this.numbers].map((number) => timeline.objects[number]);
    this.labels = objects.map(objectLabel);
    this.names = objects.length > 0 ? objects.map((object) => object.name) : [text, `'${text}'`];
  }

  /** @param {{objects: number[]}} item */
  isIn({ objects }) {
    return objects.some((number) => this.numbers.has(number));
  }

  /** @param {Note} note */
  concerns(note) {
    const column = this.timeline.columns[note.column];
    if (this.isIn(note)) return true;
    if (!namesIn(note.act ?? "").some((name) => this.names.includes(name))) return false;
    // The text of an act does not tell person 5 from motion 5, but its event does.
    return !isOfNorm(note) || column.objects.length === 0 || this.isIn(column);
  }

  /**
   * The columns in which a row says something new about it.
   * @param {Row} row
   */
  columnsIn(row) {
    const isArgument = this.isIn(row);
    const columns = row.notes.filter((note) => this.concerns(note)).map((note) => note.column);
    for (const { start, end, value } of this.timeline.stretches(row)) {
      if (isArgument) columns.push(start);
      else if (this.isIn(value)) columns.push(start, end);
    }
    return columns.filter((column) => column < this.timeline.columns.length);
  }

  /** `own` rows name it, and `affected` ones are only changed by its events. */
  select() {
    const { columns, rows } = this.timeline;
    const isItsEvent = columns.map((column) => this.isIn(column));
    const isKept = columns.map(
      ({ kind }, index) => isItsEvent[index] || kind === "start" || kind === "stop",
    );
    /** @type {number[]} */
    const own = [];
    /** @type {number[]} */
    const affected = [];
    rows.forEach((row, index) => {
      const found = this.columnsIn(row);
      for (const column of found) isKept[column] = true;
      if (found.length > 0) own.push(index);
      else if (row.changes.some((column, i) => i % 2 === 0 && isItsEvent[column])) {
        affected.push(index);
      }
    });
    return { columns: [...columns.keys()].filter((index) => isKept[index]), own, affected };
  }
}
