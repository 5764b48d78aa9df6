// Keeps the marks as they are typed, and saves them as the CSV file that `grade --written` reads.

const { file, headings, questions, rows } = JSON.parse(document.getElementById("data").textContent);
const inputs = [...document.querySelectorAll("input")];
const placeOf = (key, question) => `fourply.written.v1 ${key} ${question}`;
const byPlace = new Map(inputs.map((i) => [placeOf(i.dataset.key, i.dataset.question), i]));
const markIn = (input) => input.value.trim().replace(",", ".");
let isUnsaved = false;

/** A browser may refuse storage to a file. The warning on leaving then has to do. */
function withStorage(use) {
  try {
    use(localStorage);
  } catch {}
}

function check() {
  for (const input of inputs) {
    const mark = markIn(input);
    const fits = /^(\d+(\.\d+)?)?$/.test(mark) && Number(mark) <= Number(input.dataset.most);
    input.setCustomValidity(fits ? "" : `Type a number from 0 to ${input.dataset.most}.`);
  }
  const done = inputs.filter((input) => markIn(input) && input.validity.valid).length;
  const progress = document.getElementById("progress");
  if (progress) progress.textContent = `${done} of ${inputs.length} marked`;
}

function save() {
  if (!inputs.every((input) => input.reportValidity())) return;
  const marksOf = (key) =>
    questions.map((question) => byPlace.get(placeOf(key, question))).map((i) => (i ? markIn(i) : ""));
  const table = [[...headings, ...questions], ...rows.map((row) => [...row, ...marksOf(row[1])])];
  const lines = table.map((row) => row.map((cell) => `"${cell.replaceAll('"', '""')}"`).join(","));
  const content = new Blob([`\ufeff${lines.join("\r\n")}\r\n`], { type: "text/csv" });
  const link = { href: URL.createObjectURL(content), download: file };
  Object.assign(document.createElement("a"), link).click();
  isUnsaved = false;
}

for (const [place, input] of byPlace) {
  // What was typed over a mark is dropped once the page comes with another.
  withStorage((storage) => {
    const [over, typed] = JSON.parse(storage.getItem(place)) ?? [];
    if (over === input.defaultValue) input.value = typed;
  });
  input.addEventListener("input", () => {
    isUnsaved = true;
    withStorage((storage) => storage.setItem(place, JSON.stringify([input.defaultValue, input.value])));
    check();
  });
}
document.getElementById("save")?.addEventListener("click", save);
addEventListener("beforeunload", (event) => isUnsaved && event.preventDefault());
check();
