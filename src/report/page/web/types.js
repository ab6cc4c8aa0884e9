// The data that cplusc writes into the page. Columns, values and objects are referred to by their
// positions.

/**
 * @typedef {object} Column An event, and the state after it.
 * @property {"start" | "repair" | "timer" | "observation" | "gap" | "deadline" | "failure" | "stop"} [kind]
 *   Absent for a plain event.
 * @property {string} time As printed, since a number could not hold every stamp. Empty at the start.
 * @property {string} text
 * @property {number[]} objects Those that its actions name.
 * @property {string} [triggered] The actions that a law added.
 * @property {string} [repairOf] A monitor's label.
 * @property {number} [line] In the log.
 */

/**
 * @typedef {"satisfied" | "violated" | "broken" | "pending" | "uncertain" | "unrepaired" | "void" |
 *   "forbidden" | "unmet" | "failed" | "stopped" | "answered" | "loop"} NoteVerdict
 */

/**
 * @typedef {object} Note A verdict, a failure or an answer.
 * @property {number} column
 * @property {NoteVerdict} verdict
 * @property {string} rule Such as `monitor in_time` or `norm pay`.
 * @property {string} text
 * @property {string} [detail]
 * @property {string} [row] The label of its row, if that is not `rule`.
 * @property {boolean} [isUncertain]
 * @property {string} [act] A text whose names are objects that it concerns.
 * @property {number[]} objects
 */

/**
 * @typedef {object} FluentRow Fluents of one family that have the same history.
 * @property {string[]} names
 * @property {string} [label] If there are several names.
 * @property {number} family
 * @property {number[]} objects Their arguments.
 * @property {number[]} changes Pairs of a column and the value from there on.
 */

/** @typedef {{text: string, style: string, isBoolean: boolean, objects: number[]}} Value */

/** @typedef {{name: string, sort?: string}} NamedObject Only an integer has a sort. */

/**
 * @typedef {object} TimelineData
 * @property {Column[]} columns
 * @property {Note[]} notes In the order of their columns.
 * @property {FluentRow[]} rows
 * @property {Value[]} values
 * @property {NamedObject[]} objects
 */

/**
 * @typedef {object} Totals What `--summary` prints in JSON.
 * @property {number} rows
 * @property {number} skipped
 * @property {number} [errors]
 * @property {Record<string, Record<string, number>>} monitors
 * @property {Record<string, Record<string, number>>} [norms]
 */

/**
 * @typedef {object} Result The answer to a query or property.
 * @property {{label: string, status: "ok" | "failed" | "undecided" | "error", text: string, detail: string}} verdict
 * @property {{title: string, timeline: TimelineData}[]} paths
 */

export {};
