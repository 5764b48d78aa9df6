// "See your own search" needs the whole window, so it takes the place of the code while it is open.

import { h } from "../dom.js";
import { callsCard } from "./calls/card.js";

export function callsPlace({ desk, pane, board, signal }) {
  const element = h("div", { class: "code-calls", tabindex: -1, hidden: true, onshowline });
  const closing = new MutationObserver(() => card.element.hidden && close());
  let [card, file, opener] = [null, null, null];

  function show(subject) {
    if (file !== pane.file) {
      file = pane.file;
      card = callsCard({ file, board, signal });
      element.replaceChildren(card.element);
    }
    opener = document.activeElement;
    [desk.hidden, element.hidden] = [true, false];
    element.focus();
    card.show(subject);
    closing.observe(card.element, { attributeFilter: ["hidden"] });
  }

  function close() {
    closing.disconnect();
    [desk.hidden, element.hidden] = [false, true];
    opener.focus();
  }

  function onshowline({ detail }) {
    card.hide();
    close();
    pane.goTo(detail.line);
  }

  return { element, show };
}
