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
 * A rule that has findings is a link to those alone.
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
  byId("rules").replaceChildren(
    ...rules.map(({ rule, of }) => {
      const target = writeAddress({ ...address, ...NO_SELECTION, rule });
      const counts = Object.entries(of).map(([word, count]) => `${numeral(count)} ${word}`);
      return element(
        "li",
        "",
        withFindings.has(rule) ? link(target, rule) : rule,
        `: ${counts.join(", ")}`,
      );
    }),
  );
}
