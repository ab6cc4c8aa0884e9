// The page of `cplusc check`: the verdicts, and the timeline of the chosen one's path.
import { positionIn, readAddress, writeAddress } from "./address.js";
import { byId, element, link, preformatted } from "./dom.js";
import { Explorer } from "./explorer.js";
import { Timeline } from "./timeline.js";
import { numeral } from "./words.js";

/** @import { Address } from "./address.js" */
/** @import { Navigate } from "./location.js" */
/** @import { Result } from "./types.js" */

// In the order in which they are listed.
const STATUSES = {
  error: { word: "error", total: "error", style: "bad" },
  failed: { word: "FAIL", total: "not as expected", style: "bad" },
  undecided: { word: "undecided", total: "undecided", style: "doubt" },
  ok: { word: "ok", total: "ok", style: "good" },
};

/** @param {Result} result */
function verdictLine({ verdict }) {
  const { word, style } = STATUSES[verdict.status];
  return [
    element("span", `tag ${style}`, word),
    " ",
    element("strong", "", verdict.label),
    `: ${verdict.text}`,
  ];
}

/**
 * @param {number} query
 * @param {number} path
 */
function addressOfPath(query, path) {
  return writeAddress({ ...readAddress(""), query: String(query), path: path ? String(path) : "" });
}

/**
 * Returns the positions of the results, in the order of the list.
 * @param {Result[]} results
 */
function listVerdicts(results) {
  const groups = Object.entries(STATUSES).map(([status, { total, style }]) => ({
    total,
    style,
    queries: [...results.keys()].filter((query) => results[query].verdict.status === status),
  }));
  const checked = results.filter(({ verdict }) => verdict.status !== "error").length;
  byId("headline").replaceChildren(
    element("span", "", `${numeral(checked)} checked`),
    ...groups
      .filter(({ queries }) => queries.length > 0)
      .map(({ total, style, queries }) =>
        element("span", `tag ${style}`, `${numeral(queries.length)} ${total}`),
      ),
  );
  const order = groups.flatMap(({ queries }) => queries);
  for (const query of order) {
    const anchor = link(addressOfPath(query, 0), ...verdictLine(results[query]));
    byId("verdicts").append(element("li", "", anchor));
  }
  return order;
}

/**
 * @param {Result} result
 * @param {number} query
 * @param {number} path
 */
function showVerdict(result, query, path) {
  const paths = element("nav", "");
  result.paths.forEach(({ title }, i) => {
    paths.append(i === path ? element("strong", "", title) : link(addressOfPath(query, i), title));
  });
  byId("verdict").replaceChildren(
    element("h2", "", ...verdictLine(result)),
    result.verdict.detail ? preformatted(result.verdict.detail) : "",
    paths,
  );
}

/**
 * @param {Result[]} results
 * @param {Navigate} navigate
 * @returns {(address: Address) => void}
 */
export function checkPage(results, navigate) {
  const explorer = new Explorer(navigate);
  const order = listVerdicts(results);
  /** @type {Map<object, Timeline>} */
  const timelines = new Map();
  return (address) => {
    const chosen = positionIn(address.query, results.length);
    const query = chosen >= 0 ? chosen : order[0];
    const paths = results[query]?.paths ?? [];
    const path = Math.max(0, positionIn(address.path, paths.length));
    document.body.classList.toggle("no-timeline", paths.length === 0);
    [...byId("verdicts").children].forEach((item, i) => {
      item.setAttribute("aria-current", String(order[i] === query));
    });
    if (results[query]) showVerdict(results[query], query, path);
    if (paths.length === 0) return;
    const timeline = timelines.get(paths[path]) ?? new Timeline(paths[path].timeline);
    timelines.set(paths[path], timeline);
    explorer.show(timeline, address);
  };
}
