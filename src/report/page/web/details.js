// The panel for the selection: the cell's value and the event that set it, then the column's event
// with its verdicts and changes.
import { addressOfCell, NO_SELECTION, writeAddress } from "./address.js";
import { byId, element, link, preformatted } from "./dom.js";
import { namesIn, objectLabel } from "./follow.js";
import { isFinding, noteStyle, noteWord } from "./notes.js";
import { notesAt, valueText } from "./timeline.js";
import { numeral } from "./words.js";

/** @import { Address } from "./address.js" */
/** @import { Timeline } from "./timeline.js" */
/** @import { Note } from "./types.js" */
/** @import { Cell } from "./view.js" */

const MOST_LISTED = 40;

/**
 * @template Item
 * @param {string} className
 * @param {Item[]} items
 * @param {(item: Item) => (Node | string)[]} describe
 */
function shortList(className, items, describe) {
  const list = element("ul", className);
  list.append(...items.slice(0, MOST_LISTED).map((item) => element("li", "", ...describe(item))));
  const rest = items.length - MOST_LISTED;
  if (rest > 0) list.append(element("li", "quiet", `and ${numeral(rest)} more`));
  return list;
}

/**
 * @param {Timeline} timeline
 * @param {number} column
 */
function moment(timeline, column) {
  const { time, line } = timeline.columns[column];
  return element(
    "span",
    "",
    time ? " at " : "",
    element("span", "unbroken", time),
    line ? `, line ${line}` : "",
  );
}

/**
 * @param {Timeline} timeline
 * @param {Address} address
 * @param {Cell} cell
 */
function describeValue(timeline, address, cell) {
  const row = timeline.rows[cell.row];
  if (!row || row.notes.length > 0) return [];
  const stretch = timeline.stretchAt(row, cell.column);
  if (!stretch) {
    return [element("p", "value", element("code", "", row.label), " has its initial value")];
  }
  const event = (
    /** @type {string} */ className,
    /** @type {string} */ words,
    /** @type {number} */ at,
  ) =>
    element(
      "p",
      className,
      words,
      link(writeAddress(addressOfCell(address, at, cell.row)), timeline.heading(at)),
      moment(timeline, at),
    );
  return [
    element("p", "value", element("code", "", `${row.label} = ${valueText(stretch.value)}`)),
    timeline.columns[stretch.start].kind === "start"
      ? element("p", "origin", "Since the start")
      : event("origin", "Set by ", stretch.start),
    stretch.end < timeline.columns.length ? event("until", "Until ", stretch.end) : "",
  ];
}

/** @param {Note} note */
function describeNote(note) {
  const tag = element("span", `tag ${noteStyle(note)}`, noteWord(note));
  return [tag, " ", note.text, note.detail ? preformatted(note.detail) : ""];
}

/**
 * Those of the selected row come first, and then the findings.
 * @param {Timeline} timeline
 * @param {Cell} cell
 */
function sortedNotes(timeline, cell) {
  const rank = (/** @type {Note} */ note) =>
    2 * Number(timeline.rowOf(note) === cell.row) + Number(isFinding(note));
  return notesAt(timeline.notes, cell.column).sort((one, other) => rank(other) - rank(one));
}

/**
 * @param {Timeline} timeline
 * @param {Address} address
 * @param {number} column
 */
function describeChanges(timeline, address, column) {
  const changes = timeline.rows.flatMap((row, index) => {
    const stretch = timeline.stretchAt(row, column);
    return stretch?.start === column ? [{ index, label: row.label, value: stretch.value }] : [];
  });
  if (changes.length === 0 || timeline.columns[column].kind === "start") return [];
  return [
    element("h3", "", "It changed"),
    shortList("changes", changes, ({ index, label, value }) => [
      link(writeAddress(addressOfCell(address, column, index)), label),
      ` = ${valueText(value)}`,
    ]),
  ];
}

/**
 * @param {Timeline} timeline
 * @param {Address} address
 * @param {Cell} cell
 */
function describeObjects(timeline, address, cell) {
  const row = timeline.rows[cell.row];
  const notes = notesAt(row?.notes ?? [], cell.column);
  const value = row && timeline.stretchAt(row, cell.column)?.value;
  const numbers = [row, value, ...notes, timeline.columns[cell.column]].flatMap(
    (item) => item?.objects ?? [],
  );
  const inActs = new Set(notes.flatMap((note) => namesIn(note.act ?? "")));
  const objects = new Set([
    ...numbers.map((number) => timeline.objects[number]),
    ...timeline.objects.filter(({ name, sort }) => !sort && inActs.has(name)),
  ]);
  if (objects.size === 0) return [];
  return [
    element("h3", "", "Follow"),
    shortList("objects", [...objects].map(objectLabel), (label) => [
      link(
        writeAddress({ ...addressOfCell(address, cell.column, cell.row), follow: label }),
        label,
      ),
    ]),
  ];
}

/**
 * @param {Timeline} timeline
 * @param {Address} address
 * @param {Cell} cell
 */
export function showDetails(timeline, address, cell) {
  const panel = byId("details");
  panel.hidden = cell.column < 0;
  if (panel.hidden) return;
  const close = link(writeAddress({ ...address, ...NO_SELECTION }), "Close");
  close.className = "close";
  panel.replaceChildren(
    close,
    ...describeValue(timeline, address, cell),
    element(
      "h2",
      "",
      element("code", "", timeline.heading(cell.column)),
      moment(timeline, cell.column),
    ),
    shortList("notes", sortedNotes(timeline, cell), describeNote),
    ...describeObjects(timeline, address, cell),
    ...describeChanges(timeline, address, cell.column),
  );
  panel.scrollTop = 0;
}
