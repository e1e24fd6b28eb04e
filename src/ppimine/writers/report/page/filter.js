"use strict";
const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const [search, summary, reset] = all("#search, #status, #reset");
const plain = (text) => text.normalize("NFKC").toLowerCase();
const ends = (element) => element.dataset.nodes.split(" ");
const rows = all("tbody tr").map((row) => ({
  row,
  items: all("li", row).map((item) => {
    const parts = [row.cells[0], ...all("h3", item.closest(".stance")), item];
    return { item, text: plain(parts.map((part) => part.textContent).join(" ")) };
  }),
}));
let chosen = null;

function isChosen(row) {
  if (!chosen) return true;
  const node = chosen.dataset.node;
  return node ? ends(row).includes(node) : chosen.getAttribute("href") === `#${row.id}`;
}

function update() {
  const words = plain(search.value).split(/\s+/).filter(Boolean);
  for (const { row, items } of rows) {
    for (const { item, text } of items) item.hidden = !words.every((word) => text.includes(word));
    for (const part of all(".stance", row)) part.hidden = all("li", part).every((x) => x.hidden);
    row.hidden = !isChosen(row) || items.every(({ item }) => item.hidden);
  }
  const shown = rows.map(({ row }) => row).filter((row) => !row.hidden);
  const lit = new Set(shown.flatMap((row) => [`#${row.id}`, ...ends(row)]));
  for (const shape of all("#picture a")) {
    shape.classList.toggle("faded", !lit.has(shape.dataset.node ?? shape.getAttribute("href")));
    shape.classList.toggle("chosen", shape === chosen);
  }
  const reasons = [chosen?.querySelector("title").textContent, words.length && `“${search.value}”`];
  const counts = `${shown.length.toLocaleString("en")} of ${rows.length.toLocaleString("en")}`;
  reset.hidden = !chosen && !words.length;
  summary.textContent = reset.hidden ? "" : `${counts} for ${reasons.filter(Boolean).join(" and ")}`;
}

function choose(shape) {
  chosen = shape;
  search.value = "";
  update();
}

document.getElementById("picture").addEventListener("click", (event) => {
  event.preventDefault();
  choose(event.target.closest("a"));
  if (chosen) document.getElementById("evidence").scrollIntoView();
});
reset.addEventListener("click", () => choose(null));
search.addEventListener("input", () => {
  update();
  const table = document.getElementById("evidence");
  if (table.getBoundingClientRect().top < 0) table.scrollIntoView();
});
search.hidden = false;
