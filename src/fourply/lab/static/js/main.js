// Starts the lab, and keeps the board, the address and the present view in step with the state.
//
// A view is js/NAME/view.js. It exports:
//   layout      optional: "side" (a large board and a 24rem panel), "even" (half each) or "wide"
//               (a small board, and a panel with all the rest of the window, at its full height)
//   labelRows   optional: how many lines of text it puts over each column (board.setLabels)
//   keys        optional: [["T", "Show threats"], ...] for the list of keys
//   mount({ panel, underBoard, board, signal })
//     It is called each time the view is opened, with `panel` and `underBoard` empty. `signal`
//     aborts when the view is left. `board` is board.js's: light, setLabels, setOverlay.
//     It returns an object with any of:
//       update(changed)   the set of the state's keys that changed, plus "position". It is called
//                         once after mount with every key, and so again after a lost connection.
//       onColumn(column)  replaces the default, which is playByHand. The column is legal.
//       mayMove()         false while the board should take no move
//       onKey(event)      true if it took the key. Keys typed in a field never come here.

import { readAddress } from "./address.js";
import { ApiError, Dropped, lane } from "./api.js";
import { moveBar, topBar } from "./bars.js";
import { Board } from "./board.js";
import { withEditorsPlayers } from "./code/text.js";
import * as codeView from "./code/view.js";
import { fill, setStyle } from "./dom.js";
import { followAddress } from "./history.js";
import { listenForColumns, listenForKeys, showKeys } from "./keys.js";
import { announce, complain, withdraw } from "./messages.js";
import { playByHand } from "./play/by-hand.js";
import { start as logGames } from "./play/logging.js";
import * as playView from "./play/view.js";
import { start as takePastes } from "./review/paste.js";
import * as reviewView from "./review/view.js";
import * as searchView from "./search/view.js";
import { start as guardSecondClicks } from "./second-click.js";
import { watchServer } from "./server-watch.js";
import { site } from "./site/manifest.js";
import { isStarting, promiseMove, watchPython } from "./site/python-watch.js";
import { playerAt, position, same, state, subscribe, update } from "./state.js";
import { start as startTesting } from "./tune/testing.js";
import * as tuneView from "./tune/view.js";
import { keepLosses } from "./undo.js";
import { start as guideBack } from "./worksheet/errands.js";
import * as worksheetView from "./worksheet/view.js";
import { syncFileCopy } from "./workspace/file-copy.js";
import { openWorkspace } from "./workspace/saving.js";

const VIEWS = {
  play: { title: "Play", symbol: "play", ...playView },
  tune: { title: "Tune", symbol: "sliders", ...tuneView },
  search: { title: "Search", symbol: "tree", ...searchView },
  review: { title: "Review", symbol: "graph", ...reviewView },
  code: { title: "Code", symbol: "code", ...codeView },
  worksheet: { title: "Worksheet", symbol: "edit", ...worksheetView },
};

// Work that goes on whichever view is open. Each is called once, when the workspace has loaded.
const BACKGROUND = [
  takePastes,
  guardSecondClicks,
  logGames,
  startTesting,
  guideBack,
  // one a line
];

const [workspace, panel, underBoard] = ["workspace", "panel", "under-board"].map((id) =>
  document.getElementById(id),
);
const board = new Board(document.getElementById("board"), choose);
const factsLane = lane(["position"]);
let bars = [];
let view = null; // what the open view's mount returned
let leaving = null;
let linkShown = null;
let waitingColumns = []; // chosen faster than the service could say whether they are legal

function everything() {
  return new Set([...Object.keys(state), "position"]);
}

function viewKeys() {
  return VIEWS[state.view].keys ?? [];
}

function layOut(name) {
  const { layout = "side", labelRows = 0 } = VIEWS[name];
  Object.assign(workspace.dataset, { view: name, layout });
  setStyle(workspace, { "--label-rows": labelRows });
}

function openView() {
  leaving?.abort();
  leaving = new AbortController();
  if (!isStarting() && view) waitingColumns = [];
  layOut(state.view);
  board.clearMarks();
  fill(panel);
  fill(underBoard);
  view = VIEWS[state.view].mount({ panel, underBoard, board, signal: leaving.signal }) ?? {};
  panel.scrollTop = 0;
}

function draw(changed, { reopen = changed.has("view") } = {}) {
  if (changed.has("position")) {
    if (isStarting() && view) forgetColumns();
    board.show(state.moves.slice(0, state.ply), state.rules);
    factsLane.post("position", position()).then(takeFacts);
  }
  if (reopen) openView();
  for (const bar of bars) bar();
  view.update?.(reopen ? everything() : changed);
  board.setPlayable(!state.facts?.is_over && mayMove());
}

function takeFacts(facts) {
  const { ply } = state;
  const last = facts.stones.at(-1);
  const move =
    ply > state.setup && `Move ${ply}: ${playerAt(ply - 1)} plays column ${last.cell[0]}`;
  announce(move ? `${move}, row ${last.cell[1]}. ${facts.text}.` : `${facts.text}.`);
  board.showWin(facts.winning_lines);
  update({ facts });
  while (state.facts && waitingColumns.length > 0) choose(waitingColumns.shift());
}

function forgetColumns() {
  waitingColumns = [];
  promiseMove(null);
}

function mayMove() {
  return view?.mayMove?.() ?? true;
}

function choose(column) {
  const { facts } = state;
  if (column > state.rules.width || !mayMove()) return;
  if (!facts) {
    waitingColumns.push(column);
    promiseMove(waitingColumns[0]);
  } else if (facts.is_over) announce(`${facts.text}.`);
  else if (!facts.legal_moves.includes(column)) announce(`Column ${column} is full.`);
  else if (view.onColumn) view.onColumn(column);
  else playByHand(column);
  board.setPlayable(!state.facts?.is_over && mayMove());
}

/** The site cannot check a link until Python has started, but it can draw the link's board. */
function showWhileChecked({ view: name, rules, moves, ply }) {
  linkShown = moves.slice(0, ply);
  layOut(name);
  board.show(linkShown, rules);
  workspace.hidden = false;
}

async function start() {
  const stopEarlyKeys = site && listenForColumns(board);
  state.catalogue = withEditorsPlayers(await lane([]).get("catalogue"));
  if (!state.catalogue.worksheet) delete VIEWS.worksheet;
  update(readAddress(""));
  keepLosses();
  await openWorkspace();
  await followAddress(site ? showWhileChecked : undefined);
  if (linkShown && !same(linkShown, state.moves.slice(0, state.ply))) forgetColumns();
  bars = [topBar(VIEWS, () => showKeys(viewKeys())), moveBar()];
  workspace.hidden = false;
  subscribe((changed) => {
    if (changed.has("position") || changed.has("view")) withdraw("fault");
    draw(changed);
  });
  draw(everything());
  for (const begin of BACKGROUND) begin();
  stopEarlyKeys?.();
  listenForKeys({ board, viewKeys, viewTakes: (event) => view.onKey?.(event) });
}

/** A lab that was started again may offer other files, or be another version. */
async function resume() {
  waitingColumns = [];
  const catalogue = withEditorsPlayers(await lane([]).get("catalogue"));
  if (!view || !same(catalogue, state.catalogue)) return location.reload();
  await syncFileCopy(); // work may have gone on at another port
  draw(everything(), { reopen: false });
}

addEventListener("unhandledrejection", (event) => {
  const { reason } = event;
  if (reason instanceof ApiError) complain(reason.message);
  if (reason instanceof ApiError || reason instanceof Dropped) event.preventDefault();
});

if (!document.documentElement.dataset.unfit) {
  if (site) watchPython();
  else watchServer(resume);
  start();
}
