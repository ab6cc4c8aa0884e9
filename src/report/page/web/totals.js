// The head of a run's page: its totals, and whether it stopped early.
import { addressOfCell, NO_SELECTION, writeAddress } from "./address.js";
import { byId, element, link } from "./dom.js";
import { noteStyle, noteWord } from "./notes.js";
import { counted, numeral } from "./words.js";

/** @import { Address } from "./address.js" */
/** @import { Timeline } from "./timeline.js" */
/** @import { Totals } from "./types.js" */

/**
 * @param {Timeline} timeline
 * @param {Totals} totals
 */
export function showHeadline(timeline, totals) {
  /** @type {Map<string, {count: number, style: string}>} */
  const counts = new Map();
  for (const note of timeline.findings) {
    const count = (counts.get(noteWord(note))?.count ?? 0) + 1;
    counts.set(noteWord(note), { count, style: noteStyle(note) });
  }
  const skipped = totals.skipped > 0 ? `, ${numeral(totals.skipped)} skipped` : "";
  const isComplete = timeline.notes.at(-1)?.verdict !== "stopped";
  const hasRules = Object.keys({ ...totals.monitors, ...totals.norms }).length > 0;
  byId("headline").replaceChildren(
    element("span", "", counted(totals.rows, "event") + skipped),
    ...[...counts].map(([word, { count, style }]) =>
      element("span", `tag ${style}`, `${numeral(count)} ${word}`),
    ),
    hasRules && isComplete && counts.size === 0 ? element("span", "tag good", "no violations") : "",
  );
}

/**
 * @param {Timeline} timeline
 * @param {Address} address
 */
export function showStop(timeline, address) {
  const note = timeline.notes.at(-1);
  if (note?.verdict !== "stopped") return;
  const target = writeAddress(addressOfCell(address, note.column, timeline.rowOf(note)));
  const { time } = timeline.columns[note.column];
  byId("stop").hidden = false;
  byId("stop").replaceChildren(link(target, `The run stopped at time ${time}`), `: ${note.text}`);
}

/**
 * A rule that has findings is a link to those alone. The others come after the list of findings,
 * which they could push out of sight.
 * @param {Timeline} timeline
 * @param {Totals} totals
 * @param {Address} address
 */
export function showRules(timeline, totals, address) {
  const rules = [
    ...Object.entries(totals.monitors).map(([name, of]) => ({ rule: `monitor ${name}`, of })),
    ...Object.entries(totals.norms ?? {}).map(([name, of]) => ({ rule: `norm ${name}`, of })),
    ...(totals.errors ? [{ rule: "failures", of: { failed: totals.errors } }] : []),
  ];
  const withFindings = new Set(timeline.findings.map((note) => note.rule));
  byId("rules").replaceChildren();
  byId("other-rules").replaceChildren();
  for (const { rule, of } of rules) {
    const hasFindings = withFindings.has(rule);
    const name = hasFindings
      ? link(writeAddress({ ...address, ...NO_SELECTION, rule }), rule)
      : rule;
    const counts = Object.entries(of).map(([word, count]) => `${numeral(count)} ${word}`);
    byId(hasFindings ? "rules" : "other-rules").append(
      element("li", "", name, `: ${counts.join(", ")}`),
    );
  }
}
