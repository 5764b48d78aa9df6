// The browser's address and history. The address always shows a snapshot of the work, to share.
//
// An entry that this page wrote is marked as its own, and the mark outlasts a reload and a restored
// tab. Only the view is read from such an entry. Any other address is someone's link.
//
// If the address changes while a reload is under way, Chromium loads the earlier one, with no mark.
// So a page also leaves its latest addresses for the next page in its tab.

import { AddressError, isSnapshot, readAddress, readView, writeAddress } from "./address.js";
import { ApiError, lane } from "./api.js";
import { button } from "./controls.js";
import { complain, isShown, warn, withdraw } from "./messages.js";
import { moveString, same, state, subscribe, update } from "./state.js";
import { recall, remember } from "./storage.js";
import { discardQuietly, losesMoves, steps, undo } from "./undo.js";
import { available } from "./workspace/parts.js";

// Browsers refuse a flood of changes to the address, such as a dragged slider would make.
const BURST = 30;
const BURST_MS = 15_000;
const PAUSE_MS = 400;
const OWN = "fourply";
const ADDRESSES_LEFT = 100;

const checking = lane([]);
let recentWrites = [];
let timer = null;
let reading = false;
let ownAddresses = [];
let linkNotice = null; // { id, text }, where `id` is the step that holds what a link replaced

/** If the page was opened by a link, `onLink` gets its state before that has been checked. */
export async function followAddress(onLink) {
  takeOverFromLastPage();
  addEventListener("pagehide", leaveForNextPage);
  await openAddress(onLink);
  addEventListener("popstate", () => openAddress());
  subscribe((changed) => {
    if (reading || [...changed].every((key) => key === "facts" || key === "leading")) return;
    if (changed.has("view")) checking.cancel();
    if (!checking.busy) save(changed.has("view"));
  });
}

function leaveForNextPage() {
  const notice = isShown("link") ? linkNotice : null;
  remember("last-page.v1", { addresses: ownAddresses, notice }, "sessionStorage");
}

function takeOverFromLastPage() {
  const { addresses, notice } = recall("last-page.v1", "sessionStorage") ?? {};
  if (Array.isArray(addresses)) ownAddresses = addresses;
  const isNewVisit = performance.getEntriesByType("navigation")[0]?.type === "navigate";
  if (!isNewVisit && ownAddresses.includes(location.hash)) history.replaceState(OWN, "");
  if (notice && stepToUndo(notice.id)) offerWayBack(notice);
}

/** A bad address changes nothing, and stays where it is so that it can be fixed. */
async function openAddress(onLink) {
  clearTimeout(timer);
  timer = null;
  checking.cancel();
  const { hash } = location;
  try {
    const link = history.state !== OWN && isSnapshot(hash) && readAddress(hash);
    if (link) onLink?.(link);
    if (link) await check(link);
    reading = true;
    if (link) openLink({ ...link, players: available(link.players) });
    else update({ view: readView(hash) });
    write("replaceState");
    if (link) reportAbsent(link.players);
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

function reportAbsent(players) {
  for (const [side, id] of Object.entries(players)) {
    if (available(players)[side] === id) continue;
    complain(`This lab has no player “${id.slice(0, 40)}”, so ${side} is yours to play.`);
  }
}

function openLink(link) {
  const changes = { ...link };
  const isSameGame = ["rules", "moves", "setup"].every((key) => same(link[key], state[key]));
  if (!isSameGame) Object.assign(changes, { stretches: null, pasted: null });
  if (sameWeights(link.heuristic, state.heuristic)) delete changes.heuristic;
  const fresh = readAddress("");
  const replaced = [
    losesMoves(state, link) && "game",
    changes.heuristic && !sameWeights(state.heuristic, fresh.heuristic) && "weights",
  ].filter(Boolean);
  const settings = ({ players, depth, options: { step: _, ...options } }) => [
    players,
    depth,
    options,
  ];
  const hasSettings = ![link, fresh].some((other) => same(settings(state), settings(other)));
  const dropsNotes = !isSameGame && state.moves.length > 0;
  if (replaced.length === 0 && !hasSettings && !dropsNotes) return update(changes);
  const id = discardQuietly("A link was opened.", changes);
  if (replaced.length === 0) return;
  const text = `This link took the place of your ${replaced.join(" and ")}, now kept in History.`;
  offerWayBack({ id, text });
}

function offerWayBack(notice) {
  linkNotice = notice;
  const goBack = () => {
    withdraw("link");
    const step = stepToUndo(notice.id);
    if (step) undo(step);
  };
  warn("link", notice.text, button("Back to my work", goBack));
}

function stepToUndo(id) {
  return steps().find((step) => step.id === id && !step.undone);
}

/** An address may bring the same weights in another order. */
function sameWeights(...both) {
  const sorted = ({ weights, features }) =>
    [weights, features ?? {}].map((each) => Object.entries(each).sort());
  return same(...both.map(sorted));
}

function save(asNewPage) {
  recentWrites = recentWrites.filter((time) => performance.now() - time < BURST_MS);
  if (asNewPage) write("pushState");
  else if (recentWrites.length < BURST) write("replaceState");
  else if (!timer) timer = setTimeout(() => write("replaceState"), PAUSE_MS);
}

function write(method) {
  clearTimeout(timer);
  timer = null;
  const address = writeAddress();
  ownAddresses = [...new Set([address, ...ownAddresses])].slice(0, ADDRESSES_LEFT);
  if (method === "replaceState" && history.state === OWN && address === location.hash) return;
  recentWrites.push(performance.now());
  history[method](OWN, "", address);
}
