// The scrolling grid, and choosing a cell in it by pointer or by keys.
import { Axis } from "./axis.js";
import { byId } from "./dom.js";
import { clearGrid, drawGrid } from "./draw.js";
import { Layout, roomIn } from "./layout.js";
import { Ruler } from "./wrap.js";

/** @import { Timeline } from "./timeline.js" */
/** @import { Cell, View } from "./view.js" */

/** @type {Record<string, [number, number]>} */
const KEY_MOVES = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
  Home: [-Infinity, 0],
  End: [Infinity, 0],
};

export class Grid {
  /** @param {(cell: Cell) => void} onSelect */
  constructor(onSelect) {
    this.box = byId("grid");
    const { fontSize, fontFamily } = getComputedStyle(this.box);
    this.ruler = new Ruler(`${fontSize} ${fontFamily}`);
    /** @type {{layout: Layout, across: Axis, down: Axis} | null} */
    this.shown = null;
    /** @type {Cell} */
    this.selected = { column: -1, row: -1 };

    this.box.addEventListener("scroll", () => this.draw());
    byId("window").addEventListener("click", (event) => {
      const cell = this.cellAt(event);
      if (cell) onSelect(cell);
    });
    this.box.addEventListener("keydown", (event) => {
      const move = event.altKey || event.metaKey ? undefined : KEY_MOVES[event.key];
      const cell = move && this.neighbour(...move);
      if (!cell) return;
      event.preventDefault();
      onSelect(cell);
    });
    new ResizeObserver(() => {
      if (!this.shown || this.box.clientWidth === 0) return;
      this.arrange(this.shown.layout.timeline, this.shown.layout.view);
      this.draw();
    }).observe(this.box);
  }

  /**
   * @param {Timeline} timeline
   * @param {View} view It has the selected cell.
   * @param {Cell} selected
   */
  show(timeline, view, selected) {
    const { across, down, layout } = this.arrange(timeline, view);
    const { box } = this;
    this.selected = selected;
    if (selected.column >= 0) {
      box.scrollLeft = across.scrollToShow(layout.positionOf(selected.column), box.scrollLeft);
    }
    if (selected.row >= 0) {
      box.scrollTop = down.scrollToShow(view.rows.indexOf(selected.row), box.scrollTop);
    }
    this.draw();
  }

  /** The first column in sight. */
  firstColumn() {
    if (!this.shown) return 0;
    const { layout, across } = this.shown;
    return layout.view.columns[across.visible(this.box.scrollLeft)[0]] ?? 0;
  }

  /**
   * A new layout of the same timeline starts at the same column.
   * @param {Timeline} timeline
   * @param {View} view
   */
  arrange(timeline, view) {
    const { clientWidth, clientHeight } = this.box;
    const room = roomIn(clientWidth, clientHeight);
    const before = this.shown?.layout;
    const fits = before?.room.label === room.label && before.room.heading === room.heading;
    const layout =
      fits && before.view === view ? before : new Layout(timeline, view, this.ruler, room);
    const first = before?.timeline === timeline ? this.firstColumn() : 0;
    const across = new Axis(layout.lefts, layout.labelWidth, clientWidth);
    const down = new Axis(layout.tops, layout.headHeight, clientHeight);
    byId("extent").style.cssText = `width: ${across.extent}px; height: ${down.extent}px`;
    Object.assign(byId("window").style, { width: `${clientWidth}px`, height: `${clientHeight}px` });
    if (layout !== before) {
      clearGrid(layout);
      this.box.scrollLeft = across.scrollToStart(layout.positionOf(first));
      if (before?.view !== view) this.box.scrollTop = 0;
    }
    return (this.shown = { layout, across, down });
  }

  draw() {
    if (!this.shown) return;
    const { layout, across, down } = this.shown;
    const { scrollLeft, scrollTop } = this.box;
    const sight = {
      columns: across.visible(scrollLeft),
      rows: down.visible(scrollTop),
      left: (/** @type {number} */ position) => across.place(position, scrollLeft),
      top: (/** @type {number} */ position) => down.place(position, scrollTop),
    };
    drawGrid(layout, sight, this.selected);
  }

  /**
   * A label chooses its row in the selected column, or else in the first in sight.
   * @param {MouseEvent} event
   * @returns {Cell | null}
   */
  cellAt(event) {
    if (!this.shown) return null;
    const { layout, across, down } = this.shown;
    const { left, top } = byId("window").getBoundingClientRect();
    const x = event.clientX - left;
    const y = event.clientY - top;
    const row = y < down.fixed ? -1 : layout.view.rows[down.positionAt(y, this.box.scrollTop)];
    const column =
      x >= across.fixed
        ? layout.view.columns[across.positionAt(x, this.box.scrollLeft)]
        : this.selected.column >= 0
          ? this.selected.column
          : this.firstColumn();
    return column === undefined ? null : { column, row: typeof row === "number" ? row : -1 };
  }

  /**
   * @param {number} right
   * @param {number} below
   * @returns {Cell | null}
   */
  neighbour(right, below) {
    if (!this.shown || this.shown.across.count === 0) return null;
    const { layout, across } = this.shown;
    const hasSelection = this.selected.column >= 0;
    const from = layout.positionOf(hasSelection ? this.selected.column : this.firstColumn());
    const to = hasSelection || !Number.isFinite(right) ? from + right : from;
    const rows = layout.view.rows.filter((row) => typeof row === "number");
    const row = Math.min(rows.indexOf(this.selected.row) + below, rows.length - 1);
    return {
      column: layout.view.columns[Math.max(0, Math.min(to, across.count - 1))],
      row: rows[row] ?? -1,
    };
  }
}
