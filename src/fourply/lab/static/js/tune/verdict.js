// Whether a test was better or worse than the one before. The server does the statistics.

import { lane, onRefusal } from "../api.js";
import { fill, h } from "../dom.js";
import { opponentName } from "./testing.js";

const VERDICTS = {
  better: ["good", "Better than the last test."],
  worse: ["bad", "Worse than the last test."],
  "too-close": [null, "Too close to tell from the last test."],
};
const ACCURACY = { better: "is better", worse: "is worse", "too-close": "is too close to tell" };

export function verdictNote() {
  const requests = lane(["view"]);
  const element = h("div", { class: "trial-verdict", role: "status" });
  let shownFor = null;

  /** Without both tests, it shows nothing. */
  async function show(before, after) {
    const pair = before && after ? `${before.id} ${after.id}` : null;
    if (pair === shownFor) return;
    shownFor = pair;
    requests.cancel();
    fill(element);
    if (!pair) return;
    const request = requests.post("compare", { before: brief(before), after: brief(after) });
    const answer = await request.catch(onRefusal(() => null)).catch((error) => {
      if (shownFor === pair) shownFor = null; // so that it is asked again when the lab is back
      throw error;
    });
    const [tone, title, words] = wording(answer ?? { why_not: "Its results cannot be read." });
    fill(element, h("p", { class: ["note", tone] }, h("b", {}, title), " ", words));
  }

  return { element, show };
}

/** The opponent goes by its name, since a file's id may be another file's after a restart. */
function brief(test) {
  const { depth, seed, outcomes } = test;
  return { opponent: opponentName(test), depth, seed, outcomes };
}

function wording({ match, accuracy, why_not: whyNot }) {
  if (whyNot) return [null, "Not compared with the last test.", whyNot];
  const { verdict, better_in: more, worse_in: fewer } = match;
  const luck =
    verdict === "too-close" ? "which luck could explain" : "which is unlikely to be luck";
  const games =
    more + fewer === 0
      ? "Every opening scored the same."
      : `These weights scored more in ${more} of the openings and less in ${fewer}, ${luck}.`;
  return [...VERDICTS[verdict], `${games} Accuracy ${ACCURACY[accuracy.verdict]}.`];
}
