// One direction of the grid's scrolling.
import { firstIndex } from "./search.js";

// Browsers cap the size of an element. Past this, a pixel of scrolling moves more than a pixel.
const LARGEST_EXTENT = 8_000_000;

export class Axis {
  /**
   * @param {Float64Array} offsets Where each row or column starts, and where the last ends.
   * @param {number} fixed The size of the labels or the heading, which do not scroll.
   * @param {number} size That of the grid.
   */
  constructor(offsets, fixed, size) {
    this.offsets = offsets;
    this.fixed = fixed;
    this.size = size;
    this.count = offsets.length - 1;
    const total = fixed + offsets[this.count];
    this.extent = Math.min(total, LARGEST_EXTENT);
    this.ratio = total > this.extent ? (total - size) / (this.extent - size) : 1;
  }

  /**
   * Where a row or column starts in the grid.
   * @param {number} position
   * @param {number} scroll
   */
  place(position, scroll) {
    return this.fixed + this.offsets[position] - Math.round(scroll * this.ratio);
  }

  /**
   * The row or column at a place in the grid; `count` beyond the last.
   * @param {number} place
   * @param {number} scroll
   */
  positionAt(place, scroll) {
    return firstIndex(this.count, (position) => this.place(position + 1, scroll) > place);
  }

  /** @param {number} scroll */
  visible(scroll) {
    const first = this.positionAt(this.fixed, scroll);
    const end = Math.min(this.count, this.positionAt(this.size, scroll) + 1);
    return Array.from({ length: Math.max(0, end - first) }, (_, i) => first + i);
  }

  /** @param {number} position */
  scrollToStart(position) {
    return this.offsets[position] / this.ratio;
  }

  /**
   * Leaves what is in sight where it is, and puts anything else in the middle.
   * @param {number} position
   * @param {number} scroll
   */
  scrollToShow(position, scroll) {
    const start = this.place(position, scroll);
    const end = this.place(position + 1, scroll);
    if (start >= this.fixed && end <= this.size) return scroll;
    const spare = Math.max(0, this.size - this.fixed - (end - start));
    return (this.offsets[position] - spare / 2) / this.ratio;
  }
}
