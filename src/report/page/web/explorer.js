// A timeline on the page: its grid, its panel of details, and the fields above them.
import { addressOfCell, NO_SELECTION, positionIn, readAddress } from "./address.js";
import { showDetails } from "./details.js";
import { byId, element, inputById } from "./dom.js";
import { suggestObjects } from "./follow.js";
import { findColumn } from "./goto.js";
import { Grid } from "./grid.js";
import { showLegend } from "./legend.js";
import { chooseView, viewWith } from "./view.js";

/** @import { Address } from "./address.js" */
/** @import { Navigate } from "./location.js" */
/** @import { Timeline } from "./timeline.js" */
/** @import { Cell, View } from "./view.js" */

const MOST_SUGGESTIONS = 50;

/**
 * Findings count from 1 in the address, as they do on the page.
 * @param {Timeline} timeline
 * @param {Address} address
 * @returns {Cell}
 */
export function selectedCell(timeline, address) {
  const finding = timeline.findings[positionIn(address.finding, Infinity) - 1];
  if (finding) return { column: finding.column, row: timeline.rowOf(finding) };
  const column = positionIn(address.at, timeline.columns.length);
  return { column, row: column < 0 ? -1 : positionIn(address.row, timeline.rows.length) };
}

export class Explorer {
  /** @param {Navigate} navigate */
  constructor(navigate) {
    this.navigate = navigate;
    this.address = readAddress("");
    /** @type {{timeline: Timeline, view: View} | null} */
    this.shown = null;
    this.grid = new Grid(({ column, row }) =>
      navigate(addressOfCell(this.address, column, row), true),
    );
    const filter = inputById("filter");
    const follow = inputById("follow");
    filter.addEventListener("input", () =>
      navigate({ ...this.address, ...NO_SELECTION, filter: filter.value }, true),
    );
    for (const type of ["focus", "input"]) follow.addEventListener(type, () => this.suggest());
    // Emptying the field by its button is no "change".
    follow.addEventListener("input", () => follow.value === "" && this.follow(""));
    follow.addEventListener("change", () => this.follow(follow.value.trim()));
    byId("goto").addEventListener("keydown", (event) => {
      if (event.key === "Enter") this.goTo(inputById("goto").value.trim());
    });
  }

  /**
   * @param {Timeline} timeline
   * @param {Address} address
   */
  show(timeline, address) {
    const before = this.shown?.timeline === timeline ? this.shown : null;
    const isSame = address.filter === this.address.filter && address.follow === this.address.follow;
    const view =
      before && isSame ? before.view : chooseView(timeline, address.filter, address.follow);
    this.shown = { timeline, view };
    this.address = address;
    for (const id of /** @type {const} */ (["filter", "follow"])) {
      if (inputById(id).value !== address[id]) inputById(id).value = address[id];
    }
    const cell = selectedCell(timeline, address);
    byId("message").textContent = view.message;
    if (!before) showLegend(timeline);
    showDetails(timeline, address, cell);
    this.grid.show(timeline, viewWith(view, cell), cell);
    return view;
  }

  suggest() {
    const objects = this.shown?.timeline.objects ?? [];
    const labels = suggestObjects(objects, inputById("follow").value, MOST_SUGGESTIONS);
    byId("objects").replaceChildren(...labels.map((label) => element("option", "", label)));
  }

  /** @param {string} name */
  follow(name) {
    if (name !== this.address.follow) {
      this.navigate({ ...this.address, ...NO_SELECTION, follow: name });
    }
  }

  /** @param {string} text */
  goTo(text) {
    if (!this.shown || !text) return;
    const { timeline, view } = this.shown;
    const { column, row } = this.grid.selected;
    const found = findColumn(timeline, view.columns, text, column);
    if (found >= 0) this.navigate(addressOfCell(this.address, found, row));
    else byId("message").textContent = `“${text}” is no time, and no event contains it.`;
  }
}
