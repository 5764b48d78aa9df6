// The dialog that offers the shipped detectors not yet in use.

import { openDialog } from "../controls.js";
import { fill, h } from "../dom.js";
import { state } from "../state.js";
import { GROUPS } from "./detectors.js";
import { picture } from "./pictures.js";

export function offerDetectors(onChoose) {
  const unused = state.catalogue.features.filter(({ name }) => !(name in state.heuristic.weights));
  const list = h("div", { class: "offers" });
  const offer = ({ name, description, pictures }) => {
    const onclick = () => {
      dialog.close();
      onChoose(name);
    };
    return h("button", { type: "button", class: "offer", onclick }, [
      h("span", { class: "detector-picture" }, picture(pictures[0] ?? [["X"]])),
      h("span", {}, h("b", {}, name), " ", h("span", { class: "small muted" }, description)),
    ]);
  };
  const show = () => {
    const words = finder.value.toLowerCase().split(/\s+/);
    const fits = ({ name, description }) =>
      words.every((word) => `${name} ${description}`.toLowerCase().includes(word));
    const sections = Object.entries(GROUPS).flatMap(([id, title]) => {
      const members = unused.filter((feature) => feature.group === id && fits(feature));
      return members.length ? [h("h3", { class: "muted" }, title), members.map(offer)] : [];
    });
    fill(list, sections.length ? sections : h("p", { class: "muted" }, "No other detector fits."));
  };
  const naming = { "aria-label": "Find a detector", placeholder: "Find, such as threat" };
  const finder = h("input", { type: "search", autofocus: true, oninput: show, ...naming });
  show();
  const dialog = openDialog("Add a detector", finder, list);
}
