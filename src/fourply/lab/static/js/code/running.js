// Running a student's code: on the server in the local lab, and in the code worker in the site.

import { lane } from "../api.js";

/** Fires "output", whose `detail` is the next piece of text that the code printed. */
export const codeOutput = new EventTarget();

const busyLanes = new Set();

/** Like `lane`, for the requests that run the student's code. */
export function codeLane(until) {
  return new CodeLane(lane(until));
}

/** End whatever code is running. Each request for it throws Dropped. */
export function stopCode() {
  for (const each of busyLanes) each.cancel();
}

class CodeLane {
  #lane;

  constructor(inner) {
    this.#lane = inner;
  }

  get busy() {
    return this.#lane.busy;
  }

  cancel() {
    this.#lane.cancel();
  }

  post(route, body) {
    return this.#track(this.#lane.post(route, body).then(announce));
  }

  stream(route, body, onItem) {
    return this.#track(this.#lane.stream(route, body, (item) => onItem(announce(item))));
  }

  #track(request) {
    busyLanes.add(this);
    return request.finally(() => this.busy || busyLanes.delete(this));
  }
}

function announce(answer) {
  if (answer.output) codeOutput.dispatchEvent(new CustomEvent("output", { detail: answer.output }));
  return answer;
}
