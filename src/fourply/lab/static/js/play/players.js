// Who plays each side, and how far your weights look.

import { iconButton } from "../controls.js";
import { fill, h, range } from "../dom.js";
import { stoneIcon } from "../icons.js";
import { state, update } from "../state.js";
import { PERSON } from "./stretches.js";

export const SIDES = ["X", "O"];

const GROUPS = [
  ["Yours", ["weights", "file"]],
  ["Levels", ["random", "level", "perfect"]],
  ["Presets", ["preset"]],
];

export function isPerson(side) {
  return state.players[side] === "person";
}

export function people() {
  return SIDES.filter(isPerson);
}

export function nameOf(side) {
  if (isPerson(side)) return people().length === 1 ? "You" : side;
  return opponent(side).name;
}

export function depthInForce() {
  return Math.min(state.depth, state.facts.max_depth);
}

/** All that decides a player's next move. Presets and weights files look as far as your weights. */
export function authorOf(player) {
  if (player === "person") return PERSON;
  const { name } = listed(player);
  const depth = depthInForce();
  if (player === "weights") return { player, name, depth, heuristic: state.heuristic };
  const takesDepth = state.catalogue.presets.some(({ id }) => id === player);
  return takesDepth ? { player, name, depth } : { player, name };
}

export function listed(player) {
  return state.catalogue.players.find(({ id }) => id === player);
}

function opponent(side) {
  return listed(state.players[side]);
}

/** `seat` gets the players that the user chooses. */
export function playersCard(seat) {
  const rows = SIDES.map((side) => playerRow(side, seat));
  const swap = iconButton("swap", "Swap sides", () => {
    seat({ X: state.players.O, O: state.players.X });
  });
  const depth = h("select", { onchange: () => update({ depth: Number(depth.value) }) });
  const depthField = h("label", { class: "depth" }, "Depth", depth);
  const depthNote = h("span", { class: "muted small" }, "of your weights and presets");
  const about = h("p", { class: "muted small player-notes" });
  const element = h(
    "section",
    { class: "card", "aria-label": "Players" },
    h("div", { class: "players" }, rows[0].element, rows[1].element, swap),
    about,
    h("div", { class: "row" }, depthField, depthNote),
  );

  function draw() {
    for (const row of rows) row.draw();
    const most = state.facts?.max_depth ?? (depth.length || state.depth);
    if (depth.length !== most) fill(depth, range(1, most).map(option));
    depth.value = Math.min(state.depth, most);
    const bots = [...new Set(SIDES.map(opponent))].filter(Boolean);
    const lines = bots.map(({ name, description }) => [h("b", {}, name), ": ", description]);
    const spans = lines.map((line) => h("span", {}, line));
    fill(about, spans.length ? spans : "Two people take turns at this board.");
  }

  return { element, draw };
}

function option(text) {
  return h("option", {}, text);
}

function playerRow(side, seat) {
  const groups = GROUPS.map(([label, kinds]) => {
    const members = state.catalogue.players.filter(({ kind }) => kinds.includes(kind));
    const options = members.map(({ id, name }) => h("option", { value: id }, name));
    return h("optgroup", { label }, options);
  });
  const onchange = () => seat({ ...state.players, [side]: choice.value });
  const choice = h(
    "select",
    { "aria-label": `Who plays ${side}`, onchange },
    h("option", { value: "person" }, "A person"),
    groups,
  );
  return {
    element: h("div", { class: "player" }, stoneIcon(side), choice),
    draw() {
      if (choice.value !== state.players[side]) choice.value = state.players[side];
    },
  };
}
