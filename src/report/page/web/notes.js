// How each kind of note is shown.

/** @import { Note, NoteVerdict } from "./types.js" */

/**
 * The styles "bad" and "doubt" are those of findings.
 * @type {Record<NoteVerdict, {sign: string, style: "good" | "bad" | "doubt" | "plain"}>}
 */
export const NOTE_KINDS = {
  satisfied: { sign: "✓", style: "good" },
  violated: { sign: "✗", style: "bad" },
  broken: { sign: "–", style: "plain" },
  pending: { sign: "…", style: "plain" },
  uncertain: { sign: "?", style: "doubt" },
  unrepaired: { sign: "⊘", style: "bad" },
  void: { sign: "∅", style: "bad" },
  forbidden: { sign: "!", style: "bad" },
  unmet: { sign: "✗", style: "bad" },
  failed: { sign: "✗", style: "bad" },
  stopped: { sign: "■", style: "plain" },
  answered: { sign: "=", style: "plain" },
  loop: { sign: "↻", style: "plain" },
};

/** @param {Note} note */
export function noteStyle(note) {
  return note.isUncertain ? "doubt" : NOTE_KINDS[note.verdict].style;
}

/** @param {Note} note */
export function noteWord(note) {
  return note.isUncertain ? `perhaps ${note.verdict}` : note.verdict;
}

/** @param {Note} note */
export function isFinding(note) {
  return noteStyle(note) === "bad" || noteStyle(note) === "doubt";
}

/** @param {Note} note */
export function isOfNorm(note) {
  return note.verdict === "void" || note.verdict === "forbidden" || note.verdict === "unmet";
}

/**
 * Notes that share a cell give it the style of the worst.
 * @param {Note[]} notes
 */
export function worstStyle(notes) {
  const styles = notes.map(noteStyle);
  return (
    styles.find((style) => style === "bad") ??
    styles.find((style) => style === "doubt") ??
    styles[0]
  );
}

/** @param {Note[]} notes */
export function signsOf(notes) {
  return [...new Set(notes.map((note) => NOTE_KINDS[note.verdict].sign))].join("");
}
