// What the log shows of the student's work. The marking reads the same log, and plays it again.

import { entries, isTest } from "../log.js";
import { same, state } from "../state.js";
import { fingerprint, without } from "../tune/weights.js";
import { saved, settings } from "./answers.js";

/** The test that the marking plays. */
export function terms() {
  const { opponent, depth, pairs, seed } = settings().tuning;
  return { opponent, depth, pairs, seed };
}

function termsOf({ opponent, depth, pairs, seed }) {
  return { opponent, depth, pairs, seed };
}

export function hasTerms(test) {
  return same(termsOf(test), terms());
}

/** The detectors that have a weight, but that the marking would set to 0. */
export function notAllowed({ weights, features }) {
  const isAllowed = (name) =>
    settings().tuning.detectors.includes(name) || Object.hasOwn(features ?? {}, name);
  return Object.keys(weights).filter((name) => weights[name] !== 0 && !isAllowed(name));
}

export function tests() {
  return entries().filter(isTest);
}

export function countsForGoal(test) {
  return hasTerms(test) && notAllowed(test.heuristic).length === 0;
}

export function bestTest() {
  const better = (best, test) => (best?.match.points.share > test.match.points.share ? best : test);
  return tests().filter(countsForGoal).reduce(better, null);
}

export function meetsGoal({ match: { wins, draws, losses } }) {
  return (100 * (wins + draws / 2)) / (wins + draws + losses) >= settings().tuning.goal;
}

function weightsUsed(entry) {
  if (entry.stretches) return entry.stretches.flatMap(({ heuristic }) => heuristic ?? []);
  return entry.side || isTest(entry) ? [entry.heuristic] : [];
}

export function weightSetCount() {
  const isTuned = ({ weights }) => Object.values(weights).some(Boolean);
  return new Set(entries().flatMap(weightsUsed).filter(isTuned).map(fingerprint)).size;
}

export function gameCount() {
  return entries().filter((entry) => !isTest(entry) && weightsUsed(entry).length > 0).length;
}

/** The student's own patterns that have a weight: now, or in a test. The latest come first. */
export function patternNames() {
  return [...new Set(latestWeights().flatMap(patternsIn))];
}

function latestWeights() {
  return [...tests().map(({ heuristic }) => heuristic), state.heuristic].reverse();
}

function patternsIn({ weights, features }) {
  return Object.keys(features ?? {}).filter((name) => weights[name]);
}

/** { name, heuristic, pair }, or null. A pair is two tests that differ only in the pattern. */
export function chosenPattern() {
  const names = patternNames();
  const name =
    names.find((each) => each === saved("pattern")) ?? names.find(latestPair) ?? names[0];
  if (!name) return null;
  const heuristic = latestWeights().find((each) => patternsIn(each).includes(name));
  return { name, heuristic, pair: latestPair(name) };
}

function latestPair(name) {
  const all = tests();
  const key = (test, heuristic) => JSON.stringify([termsOf(test), fingerprint(heuristic)]);
  const byKey = new Map(all.map((test) => [key(test, test.heuristic), test]));
  return all
    .filter(({ heuristic }) => patternsIn(heuristic).includes(name))
    .map((test) => ({ with: test, without: byKey.get(key(test, without(test.heuristic, name))) }))
    .findLast((pair) => pair.without);
}

/** The worksheet's test of exactly these weights, if it has been run. */
export function testOf(heuristic) {
  const wanted = fingerprint(heuristic);
  return tests().findLast((test) => hasTerms(test) && fingerprint(test.heuristic) === wanted);
}
