// The cross table and the games. What is shown lives in the address, as in #games?entry=3&game=17,
// so links and the Back button work. Users' text reaches the page only as text nodes.

const GAMES_A_PAGE = 15;

const find = (selector) => document.querySelector(selector);
const data = JSON.parse(find("#data").textContent);
const { names, endings, games: rows, width, height, connect } = data;
const separator = width > 9 ? "," : "";
const games = rows.map(([x, o, text, xPoints, ending], index) => {
  const moves = text ? text.split(separator) : [];
  return { number: index + 1, x, o, moves, xPoints, ...endings[ending] };
});

function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

const countText = (count) => count.toLocaleString("en");
const pointsText = (points) => (points % 1 ? `${Math.floor(points) || ""}½` : `${points}`);
const reasonText = (game) =>
  game.reason.replace("four", connect === 4 ? "four" : connect).replaceAll("-", " ");
const nameCell = (tag, entry, ...before) =>
  make(tag, { className: "name", title: names[entry] }, ...before, names[entry]);

// The address

function address() {
  const [view, query] = location.hash.slice(1).split("?");
  return { view, settings: Object.fromEntries(new URLSearchParams(query)) };
}

function gamesLink(settings) {
  const given = Object.entries(settings).filter(([, value]) => value !== "");
  return `#games?${new URLSearchParams(given)}`;
}

function showView() {
  const { view, settings } = address();
  const shown = ["cross", "games"].includes(view) ? view : "standings";
  for (const link of document.querySelectorAll("nav a")) {
    // Each link ends in "?", or the browser would scroll to the section of that name.
    const section = find(link.hash.slice(0, -1));
    link.ariaCurrent = section.id === shown;
    section.hidden = section.id !== shown;
  }
  if (shown === "cross" && !find("#cross tr")) drawCrossTable();
  if (shown === "games") showGames(settings);
}

// The cross table

function drawCrossTable() {
  const points = names.map(() => new Float64Array(names.length));
  for (const { x, o, xPoints } of games) {
    points[x][o] += xPoints;
    points[o][x] += 1 - xPoints;
  }
  const cell = (entry, rival) => {
    const [won, lost] = [points[entry][rival], points[rival][entry]];
    if (won + lost === 0) return make("td");
    const element = make("td", {}, pointsText(won));
    element.dataset.lead = Math.sign(won - lost);
    return element;
  };
  const row = (_, entry) => {
    const heading = nameCell("th", entry, make("span", { className: "muted" }, entry + 1));
    return make("tr", {}, heading, ...names.map((_, rival) => cell(entry, rival)));
  };
  const headings = names.map((name, entry) => make("th", { title: name }, entry + 1));
  const table = find("#cross table");
  table.style.setProperty("--entries", names.length);
  table.append(
    make("thead", {}, make("tr", {}, make("th"), ...headings)),
    make("tbody", {}, ...names.map(row)),
  );

  // One listener serves all the cells, of which there may be 40,000.
  const onCell = (type, act) =>
    table.addEventListener(type, ({ target }) => {
      if (target.dataset.lead) act(target, target.parentNode.sectionRowIndex, target.cellIndex - 1);
    });
  onCell("click", (_, entry, rival) => location.assign(gamesLink({ entry, rival })));
  onCell("mouseover", (target, entry, rival) => {
    const score = `${pointsText(points[entry][rival])}–${pointsText(points[rival][entry])}`;
    target.title = `${names[entry]} ${score} ${names[rival]}`;
  });
}

// The list of games

const filter = (name) => find(`#filters [name=${name}]`);

function showGames({ entry = "", rival = "", forfeits = "", game: wanted }) {
  filter("entry").value = entry;
  filter("rival").value = rival;
  filter("forfeits").checked = Boolean(forfeits);
  const is = (chosen, player) => chosen === "" || Number(chosen) === player;
  // With an entry chosen, "forfeits only" means its own.
  const listed = games.filter(({ x, o, xPoints, forfeit }) => {
    const sides = forfeits ? [xPoints ? [o, x] : [x, o]] : [[x, o], [o, x]];
    return (forfeit || !forfeits) && sides.some(([a, b]) => is(entry, a) && is(rival, b));
  });
  const place = Math.max(0, listed.findIndex((game) => game.number === Number(wanted)));
  const start = place - (place % GAMES_A_PAGE);
  const page = listed.slice(start, start + GAMES_A_PAGE);
  const link = (game) => gamesLink({ entry, rival, forfeits, game: game.number });

  const hadFocus = find("#list").contains(document.activeElement);
  find("#list").replaceChildren(...page.map((g) => gameRow(g, link(g), g === listed[place])));
  if (hadFocus) find("#list [aria-current=true] a")?.focus({ preventScroll: true });
  find("#shown").textContent = listed.length
    ? `${countText(start + 1)}–${countText(start + page.length)} of ${countText(listed.length)}`
    : "No games match.";
  for (const [button, way] of [[find("#earlier"), -1], [find("#later"), 1]]) {
    const first = listed[start + way * GAMES_A_PAGE];
    button.disabled = !first;
    button.onclick = () => location.replace(link(first));
  }
  find("#replay").hidden = !listed.length;
  if (listed.length) showReplay(listed[place]);
}

function gameRow(game, href, current) {
  const onclick = () => location.replace(href);
  return make(
    "tr",
    { ariaCurrent: current, onclick },
    make("td", { className: "number" }, make("a", { href }, countText(game.number))),
    nameCell("td", game.x),
    nameCell("td", game.o),
    make("td", {}, `${pointsText(game.xPoints)}–${pointsText(1 - game.xPoints)}`),
    make("td", { className: game.forfeit ? "bad" : "muted" }, reasonText(game)),
  );
}

// The replay

let replayed;

function showReplay(game) {
  replayed = game;
  const [x, o] = [names[game.x], names[game.o]];
  const [winner, loser] = game.xPoints ? [x, o] : [o, x];
  const outcome = game.xPoints === 0.5 ? "Drawn." : `${winner} wins.`;
  Object.assign(find("#x-name"), { textContent: x, title: x });
  Object.assign(find("#o-name"), { textContent: o, title: o });
  Object.assign(find("#ending"), {
    textContent: game.forfeit ? `${loser} forfeits: ${reasonText(game)}.` : outcome,
    className: game.forfeit ? "bad" : "",
  });
  Object.assign(find("#detail"), { textContent: game.detail, hidden: !game.detail });
  find("#ply").max = game.moves.length;
  showPly(game.moves.length);
}

function showPly(wanted) {
  const slider = find("#ply");
  slider.value = wanted; // which keeps it in range
  const ply = slider.valueAsNumber;
  const moves = replayed.moves.slice(0, ply);
  const columns = Array.from({ length: width }, () => []);
  for (const [index, move] of moves.entries()) {
    columns[move - 1].push({ side: "XO"[index % 2], last: index === ply - 1 });
  }
  markLines(columns);
  const board = find("#board");
  board.replaceChildren();
  for (let row = height - 1; row >= 0; row--) {
    board.append(...columns.map((column) => stone(column[row] ?? {})));
  }
  board.append(...columns.map((_, index) => make("small", {}, index + 1)));
  board.ariaLabel = `The board after the moves ${moves.join(" ")}`;
  find("#position").textContent = `Move ${ply} of ${slider.max}`;
  find("#moves").textContent = moves.join(separator);
  find("#back").disabled = ply === 0;
  find("#forward").disabled = ply === replayed.moves.length;
}

function stone({ side = "", last, won }) {
  const classes = ["stone", side.toLowerCase(), last && "last", won && "won"];
  return make("span", { className: classes.filter(Boolean).join(" ") }, side);
}

function markLines(columns) {
  for (const [column, stones] of columns.entries()) {
    for (const [row, { side }] of stones.entries()) {
      for (const [across, up] of [[1, 0], [0, 1], [1, 1], [1, -1]]) {
        const cellAt = (_, step) => columns[column + step * across]?.[row + step * up];
        const line = Array.from({ length: connect }, cellAt);
        if (line.every((cell) => cell?.side === side)) for (const cell of line) cell.won = true;
      }
    }
  }
}

// Wiring

find("#board").style.setProperty("--columns", width);
find("#board").style.setProperty("--rows", height);
find("#board").classList.toggle("wide", Math.max(width, height) > 10);

const step = (plies) => showPly(find("#ply").valueAsNumber + plies);
find("#back").onclick = () => step(-1);
find("#forward").onclick = () => step(1);
find("#ply").oninput = () => step(0);
addEventListener("keydown", (event) => {
  const plies = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  const taken = event.altKey || event.metaKey || event.target.matches("select, #ply");
  if (plies && !taken && find("#replay").checkVisibility()) step(plies);
});

const alphabetical = [...names.keys()].sort((a, b) => names[a].localeCompare(names[b]));
for (const select of [filter("entry"), filter("rival")]) {
  select.append(...alphabetical.map((entry) => new Option(names[entry], entry)));
}
find("#filters").onchange = () => {
  const [entry, rival] = [filter("entry").value, filter("rival").value];
  location.assign(gamesLink({ entry, rival, forfeits: filter("forfeits").checked ? 1 : "" }));
};

addEventListener("hashchange", showView);
find("nav").hidden = false;
showView();
