// The steps that are worked by hand: the name, one board's value, and passing the values up.

import { button, field, segmented } from "../controls.js";
import { h } from "../dom.js";
import { state } from "../state.js";
import { picture } from "../tune/pictures.js";
import { numberText } from "../tune/weights.js";
import {
  COLUMNS,
  LONGEST_NAME,
  save,
  saved,
  savedText,
  settings,
  treeKey,
  treeNumber,
} from "./answers.js";
import { bind, showNote, treeField } from "./fields.js";
import { boardTable } from "./position.js";
import { reopenButton } from "./reopening.js";
import { counted, instructions } from "./words.js";

function isNameUnsaved() {
  const typed = savedText("typedName").trim();
  return typed !== "" && typed !== saved("student")?.name;
}

export const nameStep = {
  id: "name",
  title: "Your name",
  isBegun: isNameUnsaved,
  missing() {
    if (isNameUnsaved()) return ["The name that you typed is not saved. Press “Save my name”."];
    return saved("student") ? [] : ["Your name is missing."];
  },
  build(own) {
    const typing = { type: "text", autocomplete: "name", maxlength: LONGEST_NAME, dir: "auto" };
    const input = h("input", { ...typing, "aria-describedby": "fault-name" });
    const showName = bind(input, () => "typedName");
    const fault = h("p", { id: "fault-name", class: "note bad", role: "alert" });
    const board = boardTable();
    const onsubmit = (event) => {
      event.preventDefault();
      own.rename(input.value);
    };
    return {
      content: [
        h("p", {}, [
          "You will teach a computer to play Connect 4. You need no code. Everything that you ",
          "type is saved, so you can stop and come back later.",
        ]),
        h("p", {}, [
          "Type your name as your instructor knows it. Your name gives you your own position, ",
          "so a different name gives a different position.",
        ]),
        h("form", { class: "row sheet-name", onsubmit }, [
          field("Your full name", input),
          button("Save my name", null, { type: "submit" }),
        ]),
        [fault, board.element],
        h("p", { class: "small muted" }, [
          "Did you start on another computer? Open the file that you downloaded there. It takes ",
          "the place of the answers, weights and log here. Undo brings them back.",
        ]),
        h("div", { class: "row" }, reopenButton()),
      ],
      draw() {
        showName();
        showNote(fault, own.fault);
        input.ariaInvalid = Boolean(own.fault);
        board.show(own.tree?.moves, "Your position. X moves next.");
      },
      leave: () => isNameUnsaved() && own.rename(input.value),
    };
  },
};

const countFields = () => Object.keys(settings().tree.weights).map((name) => `count.${name}`);
const columnFields = () => COLUMNS.map((column) => `column.${column}`);
const isBlank = (name) => treeNumber(name) === null;
const isTyped = (name) => savedText(treeKey(name)).trim() !== "";

function blanksText(names, noun) {
  const blanks = names.filter(isBlank).length;
  return blanks > 0 && `${counted(blanks, noun)} ${blanks === 1 ? "is" : "are"} missing.`;
}

export const leafStep = {
  id: "leaf",
  title: "Value one board",
  needsTree: true,
  points: () => settings().tree.leaf_points,
  isBegun: () => [...countFields(), "leaf"].some(isTyped),
  missing: () => [
    blanksText(countFields(), "frequency number"),
    isBlank("leaf") && "The value of the board is missing.",
  ],
  build({ tree: { worked } }) {
    const rows = Object.entries(settings().tree.weights).map(detectorRow);
    const value = treeField("leaf", { id: "leaf-value" });
    const board = boardTable();
    const moves = `X plays column ${worked.column}, and O plays column ${worked.reply}`;
    board.show(worked.moves, `Your position, after ${moves}.`, 2);
    return {
      content: [
        h("p", {}, [
          "The computer gives each board a value. It uses detectors, and each detector counts one ",
          "pattern. A high value is good for X.",
        ]),
        instructions(
          "For each detector, count its pattern for X, and then for O. Type X's count minus O's count. This is the frequency. It can be 0, or less than 0.",
          "Multiply each frequency by its weight. Add the results, and type the total.",
        ),
        h("div", { class: "sheet-sides" }, [
          h("div", { class: "stack" }, [
            board.element,
            h("p", { class: "small muted" }, [
              "A run is stones of one side that touch in a line: across, up or diagonal. An end ",
              "is open if the next cell is empty, even with no stone under it. The edge of the ",
              "board is not open.",
            ]),
          ]),
          h("div", { class: "stack" }, [
            rows.map(({ element }) => element),
            totalRow("leaf-value", "Value of this board", value),
          ]),
        ]),
      ],
      draw() {
        for (const each of [...rows, value]) each.draw();
      },
    };
  },
};

function detectorRow([name, weight]) {
  const { description, pictures } = state.catalogue.features.find((each) => each.name === name);
  const naming = { "aria-label": `Frequency of ${name}`, "aria-describedby": `about-${name}` };
  const { input, fault, draw } = treeField(`count.${name}`, naming);
  const element = h("div", { class: "row sheet-detector" }, [
    h("span", { class: "detector-picture" }, picture(pictures[0] ?? [["X"]])),
    h("p", { class: "small grow", id: `about-${name}` }, [
      h("b", {}, name),
      h("span", { class: "muted" }, description),
      h("span", { class: "spoken" }, `Its weight is ${weight}.`),
    ]),
    h("span", { class: "row number" }, [
      h("span", { "aria-hidden": true }, `weight ${numberText(weight)} ×`),
      input,
    ]),
    fault,
  ]);
  return { element, draw };
}

function totalRow(id, label, { input, fault }) {
  return h("div", { class: "row sheet-total" }, h("label", { for: id }, label), input, fault);
}

export const treeStep = {
  id: "tree",
  title: "Pass the values up",
  needsTree: true,
  points: () => settings().tree.points,
  isBegun: () => [...columnFields(), "root", "move"].some(isTyped),
  missing: () => [
    blanksText(columnFields(), "row value"),
    isBlank("root") && "The value of your position is missing.",
    isBlank("move") && "X's move is missing.",
  ],
  build({ tree }) {
    const ownLeaf = h("b");
    const branches = COLUMNS.map((column) => branch(column, tree.leaves[column - 1], ownLeaf));
    const root = treeField("root", { id: "root-value" });
    const choices = COLUMNS.map((column) => [column, column]);
    const question = "Which column does X play?";
    const move = segmented(question, choices, null, (it) => save({ [treeKey("move")]: it }));
    const board = boardTable();
    board.show(tree.moves, "Your position. X moves next.");
    const replies = COLUMNS.map((reply) => h("span", {}, reply));
    return {
      content: [
        h("p", {}, [
          "The computer looks two moves ahead: X plays, and then O replies. Each row below is one ",
          "move by X. It shows the value of the board after each of O's seven replies.",
        ]),
        instructions(
          "O wants a low value. In each row, type the value that O chooses.",
          "X wants a high value. From your seven values, type the one that X chooses. Then choose X's column.",
        ),
        h("div", { class: "sheet-sides" }, [
          h("div", { class: "stack" }, [
            board.element,
            h("p", { class: "small muted" }, [
              "The value with a dashed border is your own, from the step before. Remember that ",
              "−5 is lower than −2.",
            ]),
          ]),
          h("div", { class: "stack sheet-tree" }, [
            h("div", { class: "sheet-branch small muted", "aria-hidden": true }, [
              h("span", {}, "O replies"),
              h("div", { class: "sheet-leaves" }, replies),
              h("span", {}, "O chooses"),
            ]),
            branches.map(({ element }) => element),
            totalRow("root-value", "Value of your position", root),
            h("div", { class: "row sheet-total" }, h("span", {}, question), move),
          ]),
        ]),
      ],
      draw() {
        for (const each of [...branches, root]) each.draw();
        ownLeaf.textContent = isBlank("leaf") ? "?" : numberText(treeNumber("leaf"));
        for (const radio of move.querySelectorAll("input")) {
          radio.checked = Number(radio.value) === treeNumber("move");
        }
      },
    };
  },
};

function branch(column, values, ownLeaf) {
  const id = `leaves-${column}`;
  const naming = { "aria-label": `X plays ${column}: O chooses`, "aria-describedby": id };
  const { input, fault, draw } = treeField(`column.${column}`, naming);
  const leaf = (value) =>
    value === null
      ? h("li", { class: "own" }, ownLeaf, h("span", { class: "spoken" }, " (your own value)"))
      : h("li", {}, numberText(value));
  const element = h("div", { class: "sheet-branch" }, [
    h("b", { class: "small" }, `X plays ${column}`),
    h("ol", { id, class: "sheet-leaves number" }, values.map(leaf)),
    [input, fault],
  ]);
  return { element, draw };
}
