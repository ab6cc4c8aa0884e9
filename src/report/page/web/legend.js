// The key to the colours and signs that a timeline uses.
import { byId, element } from "./dom.js";
import { NOTE_KINDS } from "./notes.js";

/** @import { Timeline } from "./timeline.js" */

/** @param {Timeline} timeline */
export function showLegend(timeline) {
  const verdicts = new Set(timeline.notes.map((note) => note.verdict));
  byId("signs").replaceChildren(
    ...[...verdicts].map((verdict) => {
      const { sign, style } = NOTE_KINDS[verdict];
      return element("span", `tag ${style}`, `${sign} ${verdict}`);
    }),
  );
}
