// A small Connect-4 engine that speaks UGI. Try it with:
//
//     fourply match "ugi:node engine.js@depth=4" level-3

const size = { width: 7, height: 6, connect: 4 };
const WIN = 1e6;
const DIRECTIONS = [[1, 0], [0, 1], [1, 1], [1, -1]];

let columns; // each is a stack of stones: 0 for the first player's, 1 for the second's
let moves; // the columns played, counted from 0

function setPosition(played) {
  columns = Array.from({ length: size.width }, () => []);
  moves = [];
  for (const column of played) play(column);
}

function play(column) {
  columns[column].push(moves.length % 2);
  moves.push(column);
}

function undo() {
  columns[moves.pop()].pop();
}

const offCentre = (column) => Math.abs(2 * column - size.width + 1);

function legalMoves() {
  const open = [...columns.keys()].filter((column) => columns[column].length < size.height);
  return open.sort((a, b) => offCentre(a) - offCentre(b));
}

function lastMoveWon() {
  if (moves.length === 0) return false;
  const x = moves.at(-1);
  const y = columns[x].length - 1;
  const run = (dx, dy, n = 1) =>
    columns[x + n * dx]?.[y + n * dy] === columns[x][y] ? run(dx, dy, n + 1) : n - 1;
  return DIRECTIONS.some(([dx, dy]) => run(dx, dy) + 1 + run(-dx, -dy) >= size.connect);
}

// For the side to move. A stone is worth more near the middle.
function evaluate() {
  const sign = (ply) => (ply % 2 === moves.length % 2 ? -1 : 1);
  return moves.reduce((sum, column, ply) => sum + sign(ply) * offCentre(column), 0);
}

// Alpha-beta, as negamax. Once `isSpent()`, its answer means nothing.
function search(depth, alpha, beta, isSpent) {
  if (lastMoveWon()) return { value: moves.length - WIN };
  if (moves.length === size.width * size.height) return { value: 0 };
  if (isSpent() || depth === 0) return { value: evaluate() };
  let best = { value: -Infinity };
  for (const move of legalMoves()) {
    play(move);
    const value = -search(depth - 1, -beta, -Math.max(alpha, best.value), isSpent).value;
    undo();
    if (value > best.value) best = { value, move };
    if (value >= beta) break;
  }
  return best;
}

// It cannot hear `stop` while it searches, so without a limit it thinks for a second.
function go(words) {
  const given = (name) => (words.includes(name) ? Number(words[words.indexOf(name) + 1]) : null);
  const clock = given(moves.length % 2 === 0 ? "p1time" : "p2time");
  const otherwise = given("depth") || given("nodes") ? Infinity : 1000;
  const deadline = Date.now() + (given("movetime") ?? (clock === null ? otherwise : clock / 20));
  const mostNodes = given("nodes") ?? Infinity;
  const deepest = Math.min(given("depth") ?? Infinity, size.width * size.height - moves.length);
  let nodes = 0;
  const isSpent = () => ++nodes > mostNodes || Date.now() > deadline;
  let [move] = legalMoves();
  for (let depth = 1; depth <= deepest && !lastMoveWon(); depth++) {
    const best = search(depth, -Infinity, Infinity, isSpent);
    if (isSpent()) break;
    move = best.move;
    console.log(`info depth ${depth} score cp ${best.value} nodes ${nodes} pv ${move + 1}`);
  }
  console.log(`bestmove ${move + 1}`);
}

function result() {
  if (lastMoveWon()) return moves.length % 2 === 1 ? "p1win" : "p2win";
  return legalMoves().length === 0 ? "draw" : "none";
}

const commands = {
  ugi() {
    console.log("id name Example");
    for (const [name, value] of Object.entries(size)) {
      console.log(`option name ${name} type spin default ${value} min 1 max 20`);
    }
    console.log("ugiok");
  },
  isready: () => console.log("readyok"),
  setoption([, name, , value]) {
    if (name in size) size[name] = Number(value);
  },
  uginewgame: () => setPosition([]),
  position: (words) => setPosition(words.slice(2).map((word) => Number(word) - 1)),
  go,
  query([question]) {
    const answers = { p1turn: moves.length % 2 === 0, gameover: result() !== "none", result: result() };
    console.log(`response ${answers[question]}`);
  },
  quit: () => process.exit(),
};

setPosition([]);
require("node:readline")
  .createInterface({ input: process.stdin })
  .on("line", (line) => {
    const [command, ...words] = line.trim().split(/\s+/);
    commands[command]?.(words);
  });
