// Reading the numbers that people type, the same way whatever the browser's language.

/** Not type="number", which drops the comma from 2,5. No keypad either: some have no minus. */
export const NUMBER_FIELD = {
  type: "text",
  autocomplete: "off",
  autocapitalize: "off",
  spellcheck: "false",
};

const PLAIN = /^(\d+[.,]?\d*|[.,]\d+)(e[+-]?\d+)?$/;
const IN_THOUSANDS = /^([1-9]\d{0,2}([ ,.'’])\d{3}(?:\2\d{3})*)(?:(?!\2)[.,](\d*))?$/;
const AMBIGUOUS = /^[1-9]\d{0,2},\d{3}$/;
const UNFINISHED = /^([.,]?|[\d.,]+e[+-]?|\d[\d ]* \d{1,2})$/;

/** { number }, or { fault } with a sentence, and `isUnfinished` if more typing may put it right. */
export function readNumber(typed, { least = -Infinity, most = Infinity, whole = false } = {}) {
  const [, sign, digits] = /^([+-]?) ?(.*)$/.exec(inAscii(typed));
  const quoted = `“${typed.trim()}”`;
  if (AMBIGUOUS.test(digits)) {
    const [large, small] = ["", "."].map((mark) => Number(sign + digits.replace(",", mark)));
    return { fault: `${quoted} could be ${large} or ${small}. Type one of those.` };
  }
  const number = Number(sign + withPoint(digits)) + 0; // adding 0 turns −0 into 0
  if (!Number.isFinite(number) || (whole && !Number.isInteger(number))) {
    const advice = whole ? "Type a whole number." : "Type a number, such as 15 or −2.5.";
    return { fault: advice, isUnfinished: UNFINISHED.test(digits) };
  }
  if (number < least) return { fault: `${quoted} is too low. The least is ${least}.` };
  if (number > most) return { fault: `${quoted} is too high. The most is ${most}.` };
  return { number };
}

function inAscii(text) {
  return text
    .normalize("NFKC")
    .toLowerCase()
    .replace(/\p{Cf}/gu, "")
    .replace(/[\p{Pd}−]/gu, "-")
    .replace(/[٠-٩۰-۹]/g, (digit) => digit.charCodeAt(0) % 16)
    .replace(/[٫。]/g, ".")
    .replace(/\s+/g, " ")
    .trim();
}

function withPoint(digits) {
  if (PLAIN.test(digits)) return digits.replace(",", ".");
  const [, thousands, , fraction = ""] = IN_THOUSANDS.exec(digits) ?? [];
  return thousands ? `${thousands.replace(/\D/g, "")}.${fraction}` : "NaN";
}
