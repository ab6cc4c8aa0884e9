// The list of a run's violations, broken norms and failures, and stepping through them.
import { NO_SELECTION, readAddress, writeAddress } from "./address.js";
import { byId, element, inputById, link } from "./dom.js";
import { selectedCell } from "./explorer.js";
import { noteStyle, noteWord } from "./notes.js";
import { counted, numeral } from "./words.js";

/** @import { Address } from "./address.js" */
/** @import { Followed } from "./follow.js" */
/** @import { Navigate } from "./location.js" */
/** @import { Timeline } from "./timeline.js" */

const FINDINGS_AT_ONCE = 50;

export class Findings {
  /**
   * @param {Timeline} timeline
   * @param {Navigate} navigate
   */
  constructor(timeline, navigate) {
    this.timeline = timeline;
    this.navigate = navigate;
    this.address = readAddress("");
    /** @type {number[]} Those of the chosen rule and the followed object, counted from 1. */
    this.numbers = [];
    /** The position in `numbers` of the first that is listed. */
    this.first = 0;
    /** The address without its selection, as of the last listing. */
    this.listedFor = "";

    byId("previous").addEventListener("click", () => this.step(-1));
    byId("next").addEventListener("click", () => this.step(1));
    byId("earlier").addEventListener("click", () => this.list(this.first - FINDINGS_AT_ONCE));
    byId("later").addEventListener("click", () => this.list(this.first + FINDINGS_AT_ONCE));
    addEventListener("keydown", (event) => {
      const isTyping = event.target instanceof HTMLInputElement;
      if (isTyping || event.ctrlKey || event.metaKey || event.altKey) return;
      if (event.key === "n" || event.key === "p") this.step(event.key === "n" ? 1 : -1);
    });
  }

  /**
   * @param {Address} address
   * @param {Followed | null} followed
   */
  show(address, followed) {
    this.address = address;
    const unselected = writeAddress({ ...address, ...NO_SELECTION });
    const isNew = unselected !== this.listedFor;
    this.listedFor = unselected;
    if (isNew) {
      this.numbers = this.timeline.findings.flatMap((note, index) =>
        (!address.rule || note.rule === address.rule) && (followed?.concerns(note) ?? true)
          ? [index + 1]
          : [],
      );
      this.showTitle();
    }
    const current = this.numbers.indexOf(Number(address.finding));
    const first = current >= 0 ? current - (current % FINDINGS_AT_ONCE) : isNew ? 0 : this.first;
    if (isNew || first !== this.first) this.list(first);
    else this.markCurrent();
    byId("position").textContent =
      current < 0
        ? counted(this.numbers.length, "finding")
        : `${numeral(current + 1)} of ${numeral(this.numbers.length)}`;
    inputById("previous").disabled = this.neighbour(-1) === undefined;
    inputById("next").disabled = this.neighbour(1) === undefined;
  }

  showTitle() {
    const { rule, follow } = this.address;
    const all = writeAddress({ ...this.address, ...NO_SELECTION, rule: "", follow: "" });
    byId("findings-title").replaceChildren(
      counted(this.numbers.length, "finding"),
      rule ? ` of ${rule}` : "",
      follow ? ` for ${follow}` : "",
      " ",
      rule || follow ? link(all, "Show all") : "",
    );
  }

  /** @param {number} first */
  list(first) {
    this.first = first;
    const items = this.numbers.slice(first, first + FINDINGS_AT_ONCE).map((number) => {
      const note = this.timeline.findings[number - 1];
      const anchor = link(
        writeAddress({ ...this.address, ...NO_SELECTION, finding: String(number) }),
        element("span", `tag ${noteStyle(note)}`, noteWord(note)),
        element("span", "quiet", ` at ${this.timeline.columns[note.column].time} `),
        element("span", "text", note.text),
      );
      return element("li", "", anchor);
    });
    byId("findings").replaceChildren(...items);
    byId("earlier").hidden = first === 0;
    byId("later").hidden = first + FINDINGS_AT_ONCE >= this.numbers.length;
    byId("overview").scrollTop = 0;
    this.markCurrent();
  }

  markCurrent() {
    [...byId("findings").children].forEach((item, i) => {
      const isCurrent = String(this.numbers[this.first + i]) === this.address.finding;
      item.setAttribute("aria-current", String(isCurrent));
      if (isCurrent) item.scrollIntoView({ block: "nearest" });
    });
  }

  /**
   * From a selected cell that is no finding, the next may be in its own column.
   * @param {1 | -1} direction
   */
  neighbour(direction) {
    const current = Number(this.address.finding);
    const { column } = selectedCell(this.timeline, this.address);
    const side = (/** @type {number} */ number) =>
      this.timeline.findings[current - 1]
        ? Math.sign(number - current)
        : this.timeline.findings[number - 1].column >= column
          ? 1
          : -1;
    return this.numbers.filter((number) => side(number) === direction).at(direction > 0 ? 0 : -1);
  }

  /** @param {1 | -1} direction */
  step(direction) {
    const number = this.neighbour(direction);
    if (number) this.navigate({ ...this.address, ...NO_SELECTION, finding: String(number) }, true);
  }
}
