// The running test, which goes on whichever view is open.
//
// `state.test` is { id, time, heuristic, depth, opponent, pairs, seed } until it is logged. The
// same question always gets the same answer, so a test that was cut off is simply asked again.

import { ApiError, Dropped, lane } from "../api.js";
import { isEditorsPlayer } from "../code/text.js";
import { entries, isTest, newId, record } from "../log.js";
import { announce, complain } from "../messages.js";
import { setOption, state, subscribe, update } from "../state.js";
import { discard } from "../undo.js";

const USUAL_OPPONENT = "level-3";
const SEED = 1; // so that two tests differ only by their weights
const RETRY_MS = 1000;

const requests = lane([]);
let runningId = null;

/** Fires "change". `latest` is the test with its results so far, and `fault` if it was refused. */
export const testing = Object.assign(new EventTarget(), { latest: null });

export const percent = (share) => `${(100 * share).toFixed(1)}%`;

/** A test goes on after a reload, when the editor's code must not run. */
export function opponents() {
  return state.catalogue.players.filter(({ id }) => id !== "weights" && !isEditorsPlayer(id));
}

/** A logged test may be against a file that the lab no longer offers. */
export function opponentName({ opponent, match }) {
  const player = state.catalogue.players.find(({ id }) => id === opponent);
  return player && player.kind !== "file" ? player.name : (match?.opponent ?? opponent);
}

/** What a test would use now. Its openings are the worksheet's, or those of a like test before. */
export function testSettings(given = {}) {
  const last = state.test ?? entries().findLast(isTest);
  const wanted = state.options.against ?? last?.opponent;
  const { trial_depth: deepest, trial_pairs: most } = state.catalogue.limits;
  const {
    opponent = opponents().find(({ id }) => id === wanted)?.id ?? USUAL_OPPONENT,
    depth = Math.min(state.depth, deepest),
  } = given;
  const marked = state.catalogue.worksheet?.tuning;
  const isAlike = last?.opponent === opponent && last.depth === depth;
  const { pairs = most, seed = SEED } = { ...(isAlike && last), ...marked, ...given };
  return { opponent, depth, pairs, seed };
}

/** Test the user's weights, with any `heuristic`, `opponent`, `depth`, `pairs` or `seed` given. */
export function startTest(given = {}) {
  const time = new Date().toISOString();
  const test = { id: newId(), time, heuristic: state.heuristic, ...given, ...testSettings(given) };
  if (given.opponent) setOption("against", given.opponent);
  if (given.depth) update({ depth: given.depth });
  if (state.test) discard("Stopped the test, to start another.", { test });
  else update({ test });
}

export function stopTest() {
  discard("Stopped the test.", { test: null });
}

export function start() {
  subscribe((changed) => (changed.has("test") || changed.has("leading")) && follow());
  follow();
}

/** A tab that stops leading carries on, or looking at another tab would set the test back. */
function follow() {
  const { test } = state;
  if (runningId && runningId === test?.id) return;
  requests.cancel();
  runningId = null;
  if (!test || !state.leading) return;
  if (entries().some(({ id }) => id === test.id)) update({ test: null });
  else run(test);
}

async function run(test) {
  const { heuristic, depth, opponent, pairs, seed } = test;
  runningId = test.id;
  let results = {};
  const take = (line) => {
    results = line;
    show({ ...test, ...line });
  };
  show(test);
  try {
    await requests.stream("trial", { heuristic, depth, opponent, pairs, seed }, take);
  } catch (error) {
    if (error instanceof ApiError) return refuse({ ...test, ...results, fault: error.message });
    if (!(error instanceof Dropped)) throw error;
  }
  if (runningId !== test.id || requests.busy) return;
  if (results.progress === 1) return finish(test, results);
  runningId = null;
  setTimeout(follow, RETRY_MS);
}

function finish(test, { accuracy, match, outcomes }) {
  record({ ...test, accuracy, match, outcomes });
  update({ test: null });
  const scored = `score ${percent(match.points.share)} against ${opponentName({ ...test, match })}`;
  announce(`Your weights ${scored}. Accuracy: ${percent(accuracy.keeps_outcome.share)}.`);
}

function refuse(test) {
  show(test);
  update({ test: null });
  if (state.view !== "tune") complain(`The test of your weights stopped. ${test.fault}`);
}

function show(latest) {
  testing.latest = latest;
  testing.dispatchEvent(new Event("change"));
}
