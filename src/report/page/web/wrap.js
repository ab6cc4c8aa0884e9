// Measures and wraps text in the grid's font. The sizes of all rows and columns are needed before
// any is drawn, so the browser cannot be left to do it.

export class Ruler {
  /** @param {string} font A monospaced one. */
  constructor(font) {
    this.context = /** @type {CanvasRenderingContext2D} */ (
      document.createElement("canvas").getContext("2d")
    );
    this.context.font = font;
    this.letterWidth = this.context.measureText("0").width;
    /** @type {Map<string, number>} */
    this.widths = new Map();
  }

  /** @param {string} character */
  characterWidth(character) {
    if (character <= "~") return this.letterWidth;
    const width = this.widths.get(character) ?? this.context.measureText(character).width;
    this.widths.set(character, width);
    return width;
  }

  /** @param {string} text */
  width(text) {
    if (!/[^ -~]/.test(text)) return text.length * this.letterWidth;
    return [...text].reduce((sum, character) => sum + this.characterWidth(character), 0);
  }

  /**
   * Breaks after a space or a comma where it can. What needs more than `mostLines` ends in "…".
   * @param {string} text
   * @param {number} width
   * @param {number} mostLines
   */
  wrap(text, width, mostLines) {
    const lines = [];
    let rest = text;
    for (let end = this.lineEnd(rest, width); end < rest.length; end = this.lineEnd(rest, width)) {
      if (lines.length + 1 === mostLines) {
        return [...lines, `${rest.slice(0, this.lineEnd(rest, width - this.width("…")))}…`];
      }
      lines.push(rest.slice(0, end));
      rest = rest.slice(end);
    }
    return [...lines, rest];
  }

  /**
   * @param {string} text
   * @param {number} width
   */
  lineEnd(text, width) {
    let used = 0;
    let end = 0;
    let lastBreak = 0;
    for (const character of text) {
      used += this.characterWidth(character);
      if (used > width + 0.5 && end > 0) return lastBreak || end;
      end += character.length;
      if (character === " " || character === ",") lastBreak = end;
    }
    return end;
  }
}
