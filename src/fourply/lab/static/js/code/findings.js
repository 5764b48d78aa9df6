// The checker's findings as cards. The service words them, and any of the text may be the student's.

import { button } from "../controls.js";
import { h, svg } from "../dom.js";
import { icon } from "../icons.js";
import { RIM, smallBoard } from "../search/small-board.js";
import { moveList } from "../state.js";

const FRAME = /^\s*File "(.*)", line (\d+)/;
const PARTS = { evaluation: "Evaluation", search: "Search" };

export function verdictText({ cards }) {
  const count = cards.filter(({ kind }) => kind === "finding").length;
  return count === 0 ? "No mistakes found" : `${count} ${count === 1 ? "thing" : "things"} to fix`;
}

export function partBadges({ parts }) {
  return parts.map(({ part, codes }) => {
    const [tone, symbol, word] = codes.length
      ? ["bad", "close", "fails"]
      : ["good", "check", "passes"];
    return h("span", { class: ["badge", tone] }, icon(symbol), `${PARTS[part]} ${word}`);
  });
}

/** The lines of the student's file that the cards name. */
export function linesIn({ cards, name }) {
  const named = cards.flatMap(({ line, evidence }) => [
    line,
    ...evidence.split("\n").map((text) => lineOfFrame(text, name)),
  ]);
  return [...new Set(named.filter(Boolean))];
}

/** `showCalls` gets the subject to show. A command is left out where there is no terminal to type it in. */
export function findingCard(card, { name, goTo, showCalls, hasTerminal }) {
  const { kind, heading, message, position, caption, evidence, line } = card;
  const details = card.details.filter((detail) => hasTerminal || !detail.is_command);
  const actions = [
    line && button(`Go to line ${line}`, () => goTo(line), { icon: "edit" }),
    card.case?.startsWith("search:") &&
      button("See your own search", () => showCalls({ case: card.case, code: card.code }), {
        icon: "tree",
      }),
  ].filter(Boolean);
  return h("article", { class: ["card code-finding", kind === "finding" ? "bad" : "warn"] }, [
    h("h3", {}, h("span", { class: "badge" }, heading)),
    h("p", { class: "code-message" }, message),
    actions.length > 0 && h("div", { class: "row" }, actions),
    position && boardFigure(position, caption),
    evidence && traceback(evidence, name, goTo),
    details.length > 0 && h("dl", {}, details.map(detailRow)),
  ]);
}

function detailRow({ label, text, is_command: isCommand }) {
  return [h("dt", {}, label), h("dd", {}, isCommand ? h("code", {}, text) : text)];
}

function boardFigure(position, caption) {
  const { width, height } = position;
  const viewBox = [-RIM, -RIM, width + 2 * RIM, height + 2 * RIM].join(" ");
  const board = smallBoard({ moves: moveList(position.moves, position), width, height });
  return h("figure", {}, [
    svg("svg", { viewBox, "aria-hidden": true }, board),
    h("figcaption", { class: "muted small" }, caption),
  ]);
}

function traceback(evidence, name, goTo) {
  const rows = evidence.split("\n").map((text) => {
    const line = lineOfFrame(text, name);
    const link = line && h("button", { type: "button", onclick: () => goTo(line) }, text);
    return [link || text, link ? null : "\n"];
  });
  const attributes = { tabindex: 0, role: "group", "aria-label": "What Python said" };
  return h("pre", { class: "code-lines", ...attributes }, rows);
}

function lineOfFrame(text, name) {
  const [, file, line] = text.match(FRAME) ?? [];
  return file === name ? Number(line) : null;
}
