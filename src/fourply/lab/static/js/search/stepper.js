// Stepping through a search, or playing it, with the sentence for each step.

import { button, iconButton, select, setEnabled } from "../controls.js";
import { fill, h } from "../dom.js";
import { icon } from "../icons.js";
import { announce } from "../messages.js";

const SPEEDS = [
  [0.5, "Slow"],
  [1.2, "Steady"],
  [5, "Quick"],
  [60, "Fast"],
  [2000, "Flat out"],
]; // steps a second
const KINDS = { enter: "Down", leaf: "Leaf", take: "Compare", cut: "Cut", return: "Up" };

function badgeOf({ step, isLast }) {
  if (isLast) return { text: "Result", tone: "good" };
  return { text: KINDS[step.kind], tone: step.kind === "cut" ? "bad" : "" };
}

export class Stepper {
  /** What each key does, other than the letters, which can be switched off. */
  commands = {
    ArrowLeft: () => this.move(-1),
    ArrowRight: () => this.move(1),
    Home: () => this.goTo(0),
    End: () => this.goTo(Infinity),
  };
  #moment = null;
  #speed = SPEEDS[1][0];
  #frame = 0;
  #kind = h("span", { class: "badge" });
  #sentence = h("p", { class: "sentence" });
  #count = h("span", { class: "step-count small muted number" });

  /** `show` is called with the step to go to. */
  constructor(signal, show) {
    this.show = show;
    signal.addEventListener("abort", () => this.pause());
    this.backwards = [
      iconButton("first", "First step", () => this.goTo(0)),
      iconButton("back", "Previous step", () => this.move(-1)),
    ];
    this.forwards = [
      iconButton("forward", "Next step", () => this.move(1)),
      iconButton("last", "Last step", () => this.goTo(Infinity)),
    ];
    const look = { class: "primary play-search", icon: "play" };
    this.playButton = button("Play", () => this.playOrPause(), look);
    this.pauseButton = iconButton("pause", "Pause", () => this.playOrPause());
    this.cutButton = button("Next cut", () => this.nextCut());
    const oninput = () => this.goTo(this.slider.valueAsNumber);
    this.slider = h("input", { type: "range", min: 0, "aria-label": "Step", oninput });
    const setSpeed = (speed) => {
      this.#speed = speed;
    };
    this.element = h(
      "div",
      { class: "stepper" },
      h("div", { class: "narration" }, this.#kind, this.#sentence),
      h(
        "div",
        { class: "transport" },
        h("div", { class: "transport-keys" }, [
          this.backwards,
          this.playButton,
          this.pauseButton,
          this.forwards,
        ]),
        h("div", { class: "transport-track" }, this.slider, this.#count),
        this.cutButton,
        select(SPEEDS, this.#speed, setSpeed, { "aria-label": "Speed" }),
      ),
    );
  }

  draw(moment) {
    const { trace, index, step, isLast } = moment;
    if (trace !== this.#moment?.trace) this.pause();
    this.#moment = moment;
    const { text, tone = "" } = step.badge ?? badgeOf(moment);
    this.#kind.textContent = text;
    this.#kind.className = `badge ${tone}`;
    this.#sentence.textContent = step.sentence;
    const [at, all] = [index + 1, trace.last + 1].map((count) => count.toLocaleString("en"));
    this.#count.textContent = `${at} / ${all}`;
    Object.assign(this.slider, { max: trace.last, value: index, ariaValueText: `${at} of ${all}` });
    for (const each of this.backwards) setEnabled(each, index > 0);
    for (const each of this.forwards) setEnabled(each, !isLast);
    setEnabled(this.cutButton, trace.cuts.length > 0);
    this.#drawPlayButton();
  }

  goTo(index) {
    if (!this.#moment) return;
    this.pause();
    this.show(Math.max(0, Math.min(this.#moment.trace.last, index)));
    announce(this.#moment.step.sentence);
  }

  move(steps) {
    this.goTo(this.#moment?.index + steps);
  }

  /** After the last cut comes the first again. */
  nextCut() {
    const cuts = this.#moment?.trace.cuts ?? [];
    if (cuts.length) this.goTo(cuts.find((cut) => cut > this.#moment.index) ?? cuts[0]);
  }

  playOrPause() {
    if (!this.#moment) return;
    if (this.#frame) return this.goTo(this.#moment.index);
    if (this.#moment.isLast) this.show(0);
    let [owed, before] = [0, performance.now()];
    const tick = () => {
      const now = performance.now();
      const { index, step, trace } = this.#moment;
      const lingering = step.kind === "cut" && this.#speed < 10 ? 2.5 : 1;
      owed += (Math.min(100, now - before) / 1000) * (this.#speed / lingering);
      before = now;
      this.#frame = requestAnimationFrame(tick);
      const due = Math.floor(owed);
      owed -= due;
      if (index + due >= trace.last) this.goTo(trace.last);
      else if (due > 0) this.show(index + due);
    };
    this.#frame = requestAnimationFrame(tick);
    this.#drawPlayButton();
  }

  pause() {
    cancelAnimationFrame(this.#frame);
    this.#frame = 0;
    this.#drawPlayButton();
  }

  #drawPlayButton() {
    setEnabled(this.playButton, !this.#frame);
    setEnabled(this.pauseButton, Boolean(this.#frame));
    const label = this.#moment?.isLast ? "Replay" : "Play";
    if (this.playButton.textContent === label) return;
    fill(this.playButton, icon("play"), h("span", {}, label));
  }
}
