// The tree with its tools: the layout, zoom, the selected node, and the keys that walk about in it.

import { button, iconButton, segmented } from "../controls.js";
import { fill, h } from "../dom.js";
import { announce } from "../messages.js";
import { Tree } from "./tree.js";

export const ZOOM = 1.8;
const HELP =
  "Search tree. The arrow keys go from node to node, and with Shift they pan. " +
  "Enter goes to the node's step, and Space folds it.";

/** `actions` has isPractising(), setLayout(name), goTo(step), and pointAt(node) for the large board. */
export function treeCard(signal, actions) {
  const tree = new Tree(signal, showSelection);
  const caption = h("div", { class: "tree-caption small" });
  const wins = sign("X#2", "X wins in 2");
  const legend = h("div", { class: "legend muted" }, [
    [line("best", "best line"), line("pruned", "pruned")],
    [sign("≤", "at most"), sign("≥", "at least"), wins],
  ]);
  const layouts = [
    ["whole", "Whole tree"],
    ["branch", "One branch"],
  ];
  const layout = segmented("Layout", layouts, "whole", actions.setLayout);
  const zoom = h(
    "div",
    { class: "tree-zoom" },
    iconButton("minus", "Zoom out", () => tree.zoom(1 / ZOOM)),
    iconButton("plus", "Zoom in", () => tree.zoom(ZOOM)),
    iconButton("fit", "Fit the tree", () => tree.zoom(0)),
  );
  const canGoTo = (node) => node.first !== Infinity && !actions.isPractising();

  Object.assign(tree.surface, { tabIndex: 0, role: "application", ariaLabel: HELP });
  tree.surface.addEventListener("keydown", (event) => {
    if (!tree.moment || event.altKey || event.ctrlKey || event.metaKey) return;
    if (takeKey(event)) {
      event.preventDefault();
      event.stopPropagation();
    }
  });

  function takeKey({ key, shiftKey }) {
    const node = tree.selected ?? tree.moment.step.node;
    const sideways = { ArrowLeft: -1, ArrowRight: 1 }[key];
    if (sideways && shiftKey) tree.pan(sideways / 3);
    else if (key.startsWith("Arrow")) {
      tree.select(neighbour(node, key, tree.moment) ?? node);
      announce(tree.moment.describe(tree.selected));
    } else if (key === " " && tree.canFold(node)) {
      tree.fold(node);
      announce(tree.layout.isFolded(node) ? "Folded" : "Unfolded");
    } else if (key === "Enter" && canGoTo(node)) actions.goTo(node.first);
    else if (key === "Escape" && tree.selected) tree.select(null);
    else return false;
    return true;
  }

  function showSelection() {
    const { selected: node, moment } = tree;
    const hadFocus = caption.contains(document.activeElement);
    layout.querySelector(`[value="${tree.isWhole ? "whole" : "branch"}"]`).checked = true;
    actions.pointAt(node ?? moment.path.at(-1));
    if (node) {
      const fold = () => tree.fold(node);
      fill(caption, [
        h("span", {}, moment.describe(node)),
        tree.canFold(node) && button("Fold", fold, { "aria-pressed": tree.layout.isFolded(node) }),
        canGoTo(node) && button("Step from here", () => actions.goTo(node.first)),
      ]);
    } else if (caption.firstChild !== legend) fill(caption, legend);
    wins.hidden = !moment.trace.hasWins;
    if (hadFocus) (caption.querySelector("button") ?? tree.surface).focus();
  }

  const tools = h("div", { class: "tree-tools" }, layout, caption, zoom);
  return { tree, elements: [tools, tree.element] };
}

function neighbour(node, key, moment) {
  if (key === "ArrowUp") return node.parent;
  if (key === "ArrowDown") return moment.showsChildren(node) ? node.children[0] : null;
  const siblings = node.parent?.children ?? [];
  return siblings[siblings.indexOf(node) + (key === "ArrowLeft" ? -1 : 1)];
}

function line(kind, meaning) {
  return h("span", {}, h("i", { class: kind }), meaning);
}

function sign(symbol, meaning) {
  return h("span", {}, h("b", {}, symbol), meaning);
}
