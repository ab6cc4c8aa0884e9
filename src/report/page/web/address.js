// What the reader has chosen, as the part of the address after `#`: the filter's words, and then
// pairs such as `&follow=ann`.

const ADDRESS_KEYS = /** @type {const} */ ([
  "query",
  "path",
  "follow",
  "rule",
  "finding",
  "at",
  "row",
]);

/** @typedef {Record<"filter" | (typeof ADDRESS_KEYS)[number], string>} Address */

export const NO_SELECTION = { finding: "", at: "", row: "" };

/**
 * A `%` that starts no escape stands for itself, as people type `#50%`.
 * @param {string} text
 */
function decodePart(text) {
  return text.replace(/(%[0-9a-f]{2})+/gi, (escapes) => {
    try {
      return decodeURIComponent(escapes);
    } catch {
      return escapes;
    }
  });
}

/** @param {string} text */
function encodePart(text) {
  // A lone surrogate has no encoding.
  return encodeURIComponent(text.replace(/\p{Surrogate}/gu, "\uFFFD")).replaceAll("%2C", ",");
}

/** @param {string} hash */
export function readAddress(hash) {
  const [filter, ...pairs] = hash.slice(1).split(new RegExp(`&(${ADDRESS_KEYS.join("|")})=`));
  const entries = ADDRESS_KEYS.map((key) => [key, ""]);
  for (let i = 0; i < pairs.length; i += 2) entries.push([pairs[i], decodePart(pairs[i + 1])]);
  return /** @type {Address} */ ({ filter: decodePart(filter), ...Object.fromEntries(entries) });
}

/** @param {Address} address */
export function writeAddress(address) {
  const pairs = ADDRESS_KEYS.filter((key) => address[key] !== "").map(
    (key) => `&${key}=${encodePart(address[key])}`,
  );
  return `#${encodePart(address.filter)}${pairs.join("")}`;
}

/**
 * The position that a part of the address names, or -1.
 * @param {string} text
 * @param {number} count
 */
export function positionIn(text, count) {
  return /^\d+$/.test(text) && Number(text) < count ? Number(text) : -1;
}

/**
 * @param {Address} address
 * @param {number} column
 * @param {number} row -1 for the whole column.
 * @returns {Address}
 */
export function addressOfCell(address, column, row) {
  return { ...address, finding: "", at: String(column), row: row < 0 ? "" : String(row) };
}
