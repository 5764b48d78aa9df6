// Keeps the browser's address and the state in step. Back and Forward move between views.

import { AddressError, readAddress, writeAddress } from "./address.js";
import { ApiError, lane } from "./api.js";
import { complain } from "./messages.js";
import { moveString, state, subscribe, update } from "./state.js";

// Browsers refuse a flood of changes to the address, such as a dragged slider would make.
const BURST = 30;
const BURST_MS = 15_000;
const PAUSE_MS = 400;

const checking = lane([]);
let recentWrites = [];
let timer = null;
let reading = false;

export async function followAddress() {
  update(readAddress(""));
  await openAddress();
  addEventListener("hashchange", openAddress);
  subscribe((changed) => {
    if (!reading && [...changed].some((key) => key !== "facts")) save(changed.has("view"));
  });
}

/** A bad address changes nothing, and stays where it is so that it can be fixed. */
async function openAddress() {
  clearTimeout(timer);
  try {
    const named = readAddress(location.hash);
    await check(named);
    const known = ["person", ...state.catalogue.players.map(({ id }) => id)];
    const absent = Object.entries(named.players).filter(([, id]) => !known.includes(id));
    for (const [side] of absent) named.players[side] = "person";
    reading = true;
    update(named);
    save(false);
    for (const [side, id] of absent) {
      complain(`This lab has no player “${id.slice(0, 40)}”, so ${side} is yours to play.`);
    }
  } catch (error) {
    if (!(error instanceof AddressError || error instanceof ApiError)) throw error;
    complain(`This address cannot be opened. ${error.message}`);
  } finally {
    reading = false;
  }
}

async function check({ moves, mainLine, rules, heuristic }) {
  for (const line of mainLine ? [moves, mainLine] : [moves]) {
    await checking.post("position", { moves: moveString(line, rules), ...rules });
  }
  await checking.post("write-weights", { heuristic });
}

function save(asNewPage) {
  clearTimeout(timer);
  const now = performance.now();
  recentWrites = recentWrites.filter((time) => now - time < BURST_MS);
  const write = () => {
    recentWrites.push(performance.now());
    history[asNewPage ? "pushState" : "replaceState"](null, "", writeAddress());
  };
  if (asNewPage || recentWrites.length < BURST) write();
  else timer = setTimeout(write, PAUSE_MS);
}
