// Check and Stop, and what the last check found.

import { button, setEnabled } from "../controls.js";
import { fill, h } from "../dom.js";
import { findingCard, linesIn, partBadges, verdictText } from "./findings.js";

const RUNNING = { check: "Checking…", accuracy: "Measuring…" };
const INTRO = "Check tests your eval_fn and your search.";
const OLD = "The code has changed since this check.";
const STOPPED = "Stopped. Your code is as you left it.";

/** `cardOptions` are findingCard's. */
export function checkingCards({ pane, runs, cardOptions }) {
  const check = button("Check", () => runs.check(pane), { icon: "check", class: "primary" });
  const stop = button("Stop", () => runs.stop(), { icon: "stop" });
  const headline = h("h2", { class: "headline" });
  const status = h("div", { class: "code-status" });
  const progress = h("progress", { "aria-label": "Progress" });
  const fault = h("p", { class: "note bad", role: "alert" });
  const findings = h("div", { class: "code-findings" });
  // The buttons come first, so that no text can move them.
  const element = h("section", { class: "card code-checking", "aria-label": "Check" }, [
    h("div", { class: "code-actions" }, check, stop, headline),
    status,
  ]);
  let [listed, marked] = [null, null];

  function statusOf({ running, ending, report }, isOld) {
    if (running?.isLoading) return h("p", { class: "muted" }, "Starting Python for your code…");
    if (running?.kind === "accuracy") return Object.assign(progress, { value: running.progress });
    if (running) return h("p", { class: "muted" }, "This takes a few seconds.");
    if (ending && !ending.message) return h("p", { class: "muted" }, STOPPED);
    if (isOld) return h("p", { class: "code-old" }, OLD);
    return report ? partBadges(report) : h("p", { class: "muted" }, INTRO);
  }

  function draw() {
    const { running, ending, report } = runs;
    const isOld = Boolean(report) && pane.source !== null && report.source !== pane.source;
    setEnabled(check, !running);
    setEnabled(stop, Boolean(running));
    const verdict = report ? verdictText(report) : "Not checked yet";
    fill(headline, running ? [RUNNING[running.kind], h("span", { class: "spinner" })] : verdict);
    headline.classList.toggle("muted", !running && (isOld || !report));
    fill(status, statusOf(runs, isOld));
    fault.hidden = !ending?.message;
    if (fault.textContent !== (ending?.message ?? "")) fault.textContent = ending?.message;
    findings.hidden = running?.kind === "check";
    findings.classList.toggle("old", isOld);
    if (listed !== report) {
      listed = report;
      const options = { ...cardOptions, name: report?.name };
      fill(findings, report?.cards.map((card) => findingCard(card, options)) ?? []);
      pane.mark([]);
    }
    // Once placed, the marks follow the edits. They are placed again when the text comes back.
    const markable = report && !isOld && pane.isShown ? report : null;
    if (markable && marked !== markable) pane.mark(linesIn(report));
    marked = markable;
  }

  return { element, fault, findings, draw };
}
