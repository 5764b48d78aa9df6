// The Code view's editor. This file and the CodeMirror that it imports are bundled into one module,
// which only the site has. Its colours are in the lab's css/code/editor.css.

import {
  defaultKeymap,
  history,
  historyKeymap,
  indentLess,
  indentMore,
} from "@codemirror/commands";
import { pythonLanguage } from "@codemirror/lang-python";
import {
  bracketMatching,
  indentOnInput,
  indentUnit,
  syntaxHighlighting,
} from "@codemirror/language";
import { searchKeymap } from "@codemirror/search";
import { EditorState, StateEffect, StateField, Transaction } from "@codemirror/state";
import {
  Decoration,
  drawSelection,
  EditorView,
  highlightActiveLine,
  highlightActiveLineGutter,
  highlightSpecialChars,
  keymap,
  lineNumbers,
} from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";

const CENTRE = { y: "center" };

const setMarks = StateEffect.define();

/** The lines that a traceback names. They move with the text as it is edited. */
const marks = StateField.define({
  create: () => Decoration.none,
  update: (marked, { changes, effects }) =>
    effects.findLast((effect) => effect.is(setMarks))?.value ?? marked.map(changes),
  provide: (field) => EditorView.decorations.from(field),
});

/** Python refuses a mix of tabs and spaces, so new lines follow the file's first block. */
const ownIndent = indentUnit.compute(["doc"], ({ doc }) => {
  const block = /^(?:def|class) .*:[ \t]*\n+(\t| {2,4})\S/m;
  return doc.sliceString(0, 20_000).match(block)?.[1] ?? "    ";
});

/** Tab indents, except straight after Esc or after arriving by Tab. Then it moves on. */
function tabKey() {
  let indents = true;
  const onKey = ({ key, target }) => {
    if (key === "Tab") indents &&= Boolean(target.closest(".cm-content"));
    else if (key !== "Shift") indents = key !== "Escape";
  };
  const onPointer = () => {
    indents = true;
  };
  addEventListener("keydown", onKey, { capture: true });
  addEventListener("pointerdown", onPointer, { capture: true });
  return keymap.of([
    {
      key: "Tab",
      run: (view) => indents && indentMore(view),
      shift: (view) => indents && indentLess(view),
    },
  ]);
}

/**
 * `onEdit` gets the whole text after each of the user's changes. `mayGrow` is asked about the new
 * length first. `shortcuts` is { "Mod-Enter": action, ... }.
 */
export function createEditor({ attributes, shortcuts, mayGrow, onEdit }) {
  const isOwn = (transaction) => !transaction.annotation(Transaction.remote);
  const bindings = Object.entries(shortcuts).map(([key, action]) => ({
    key,
    run() {
      action();
      return true;
    },
  }));
  const extensions = [
    pythonLanguage,
    syntaxHighlighting(classHighlighter),
    ownIndent,
    indentOnInput(),
    bracketMatching(),
    history(),
    marks,
    lineNumbers(),
    drawSelection(),
    highlightActiveLine(),
    highlightActiveLineGutter(),
    highlightSpecialChars({ addSpecialChars: /\u00a0/ }), // pasted from a PDF, and not Python
    tabKey(),
    keymap.of([...bindings, ...defaultKeymap, ...historyKeymap, ...searchKeymap]),
    EditorView.contentAttributes.of({ tabindex: "0", ...attributes }),
    EditorState.transactionFilter.of((change) => {
      const grows = change.newDoc.length > change.startState.doc.length;
      return grows && isOwn(change) && !mayGrow(change.newDoc.length) ? [] : change;
    }),
    EditorView.updateListener.of(({ docChanged, transactions, state }) => {
      if (docChanged && transactions.some(isOwn)) onEdit(state.doc.toString());
    }),
  ];
  const view = new EditorView({ extensions });
  const lineAt = (number) => view.state.doc.line(Math.min(number, view.state.doc.lines));

  return {
    element: view.dom,

    /** Another file: the cursor and the editor's own undo start afresh. */
    open(source) {
      view.setState(EditorState.create({ doc: source, extensions }));
      view.scrollDOM.scrollTo(0, 0);
    },

    /** The same file as another tab has edited it. The cursor stays with its text. */
    follow(source) {
      view.dispatch({
        changes: difference(view.state.doc.toString(), source),
        annotations: [Transaction.remote.of(true), Transaction.addToHistory.of(false)],
      });
    },

    /** Call it when `element` has been put back in the page, which lost its place. */
    attached() {
      view.dispatch({ effects: EditorView.scrollIntoView(view.state.selection.main.head, CENTRE) });
    },

    mark(numbers) {
      const ranges = numbers.map((number) =>
        Decoration.line({ class: "code-marked", number }).range(lineAt(number).from),
      );
      view.dispatch({ effects: setMarks.of(Decoration.set(ranges, true)) });
    },

    /** A marked line is found even after lines have been added above it. */
    goTo(number) {
      const mark = view.state.field(marks).iter();
      while (mark.value && mark.value.spec.number !== number) mark.next();
      const { from, text } = mark.value ? view.state.doc.lineAt(mark.from) : lineAt(number);
      const anchor = from + text.length - text.trimStart().length;
      view.focus();
      view.dispatch({
        selection: { anchor },
        effects: EditorView.scrollIntoView(anchor, CENTRE),
      });
    },
  };
}

/** The one change that leaves the common start and end of two texts alone. */
function difference(old, now) {
  const most = Math.min(old.length, now.length);
  let [start, end] = [0, 0];
  while (start < most && old[start] === now[start]) start++;
  while (start + end < most && old.at(-1 - end) === now.at(-1 - end)) end++;
  return { from: start, to: old.length - end, insert: now.slice(start, now.length - end) };
}
