// The data of a run or a path, arranged for look-up.
import { isFinding, isOfNorm, noteWord } from "./notes.js";
import { firstIndex } from "./search.js";

/** @import { Note, TimelineData, Value } from "./types.js" */

/**
 * @typedef {object} Row Either `changes` or `notes` is empty.
 * @property {string} label
 * @property {string} names What the filter searches.
 * @property {string | number} group A line is drawn between rows of different groups.
 * @property {boolean} isUnchanged
 * @property {number[]} objects
 * @property {number[]} changes Pairs of a column and a value.
 * @property {Note[]} notes
 */

/** @typedef {{start: number, end: number, value: Value}} Stretch Columns with one value. */

/** @type {Record<string, string>} */
const EVENT_PREFIXES = { observation: "observe ", deadline: "deadline of " };

/**
 * The rows of monitors' instances, which can be thousands, come after the others.
 * @param {Note[]} notes
 * @returns {Row[]}
 */
function noteRows(notes) {
  /** @type {Map<string, Row>} */
  const rows = new Map();
  for (const note of [...notes.filter((note) => !note.row), ...notes.filter((note) => note.row)]) {
    const label = note.row ?? note.rule;
    const row = rows.get(label) ?? {
      label,
      names: label,
      group: note.row ? "monitors" : "others",
      isUnchanged: false,
      objects: note.row ? note.objects : [],
      changes: [],
      notes: [],
    };
    rows.set(label, row);
    row.notes.push(note);
  }
  return [...rows.values()];
}

/**
 * @param {TimelineData} data
 * @returns {Row[]}
 */
function fluentRows(data) {
  const rows = data.rows.map(({ names, label, family, objects, changes }) => ({
    label: label ?? names[0],
    names: names.join(" "),
    group: family,
    isUnchanged: changes.length === 2 && changes[0] === 0,
    objects,
    changes,
    notes: [],
  }));
  return [...rows.filter((row) => !row.isUnchanged), ...rows.filter((row) => row.isUnchanged)];
}

/**
 * @param {Note[]} notes In the order of their columns.
 * @param {number} column
 */
export function notesAt(notes, column) {
  return notes.slice(
    firstIndex(notes.length, (i) => notes[i].column >= column),
    firstIndex(notes.length, (i) => notes[i].column > column),
  );
}

export class Timeline {
  /** @param {TimelineData} data */
  constructor(data) {
    this.columns = data.columns;
    this.notes = data.notes;
    this.values = data.values;
    this.objects = data.objects;
    this.findings = data.notes.filter(isFinding);
    const ofNotes = noteRows(data.notes);
    this.rows = [...ofNotes, ...fluentRows(data)];
    this.noteRowByLabel = new Map(ofNotes.map((row, index) => [row.label, index]));
    /** @type {Map<number, Set<string>>} */
    this.normVerdicts = new Map();
    for (const note of data.notes.filter(isOfNorm)) {
      const words = this.normVerdicts.get(note.column) ?? new Set();
      this.normVerdicts.set(note.column, words.add(noteWord(note)));
    }
  }

  /** @param {Note} note */
  rowOf(note) {
    return this.noteRowByLabel.get(note.row ?? note.rule) ?? -1;
  }

  /**
   * The event in the words of the text report, with the verdicts of norms.
   * @param {number} index
   */
  heading(index) {
    const { kind, text, triggered, repairOf } = this.columns[index];
    const verdicts = this.normVerdicts.get(index);
    return (
      (EVENT_PREFIXES[kind ?? ""] ?? "") +
      text +
      (triggered ? ` with ${triggered}` : "") +
      (repairOf ? ` (repair, for ${repairOf})` : "") +
      (kind === "timer" ? " (timer)" : "") +
      (verdicts ? ` (${[...verdicts].join(", ")})` : "")
    );
  }

  /**
   * @param {Row} row
   * @param {number} change Counts the row's changes from 0.
   * @returns {Stretch}
   */
  stretch({ changes }, change) {
    return {
      start: changes[2 * change],
      end: changes[2 * change + 2] ?? this.columns.length,
      value: this.values[changes[2 * change + 1]],
    };
  }

  /**
   * Null before the first value of a fluent that the opening state leaves out.
   * @param {Row} row
   * @param {number} column
   */
  stretchAt(row, column) {
    const next = firstIndex(row.changes.length / 2, (i) => row.changes[2 * i] > column);
    return next > 0 ? this.stretch(row, next - 1) : null;
  }

  /** @param {Row} row */
  *stretches(row) {
    for (let change = 0; change < row.changes.length / 2; change++) yield this.stretch(row, change);
  }
}

/**
 * A Boolean is shown by its colour alone.
 * @param {Value} value
 */
export function cellText(value) {
  const text = value.isBoolean ? "" : value.text;
  return value.style === "open" ? `? ${text}`.trim() : text;
}

/** @param {Value} value */
export function valueText(value) {
  return value.style === "open" ? `one of ${value.text}` : value.text;
}
