// The index's search and filters. Without this script, the page's links lead to the same lists.
"use strict";

const PAGE_LENGTH = 48;
const FILTERS = ["kind", "machine", "result"];
const form = document.getElementById("search");
const results = document.getElementById("results");
const list = results.querySelector("ul");
const moreButton = results.querySelector("button");

let entries = null;
let requested = false;
let matches = [];

// The data is a script that calls this function, because a page from file:// may not fetch.
function searchData(rows) {
  entries = rows;
  search();
}

function requestData() {
  if (requested) return;
  requested = true;
  const script = document.createElement("script");
  script.src = `${form.dataset.catalogue}search-data.js`;
  document.head.append(script);
}

function search() {
  const query = new URLSearchParams([...new FormData(form)].filter(([, value]) => value.trim()));
  const isSearching = query.toString() !== "";
  history.replaceState(null, "", isSearching ? `#${query}` : location.pathname);
  if (isSearching && entries === null) return requestData();
  results.hidden = !isSearching;
  document.getElementById("overview").hidden = isSearching;
  if (!isSearching) return;

  const words = (query.get("q") ?? "").toLowerCase().split(/\s+/);
  matches = entries.filter((entry) => {
    const text = `${entry.title} ${entry.label}`.toLowerCase();
    const passes = (filter) => !query.has(filter) || entry[filter] === query.get(filter);
    return FILTERS.every(passes) && words.every((word) => text.includes(word));
  });
  const count = matches.length;
  results.querySelector("h2").textContent = count === 1 ? "1 file" : `${count.toLocaleString("en")} files`;
  list.replaceChildren();
  showMore();
}

function showMore() {
  const shown = list.children.length;
  list.append(...matches.slice(shown, shown + PAGE_LENGTH).map(card));
  moreButton.hidden = list.children.length === matches.length;
}

function card(entry) {
  const item = results.querySelector("template").content.cloneNode(true);
  item.querySelector("a").href = form.dataset.catalogue + entry.page;
  if (entry.picture) item.querySelector("img").src = `./${entry.picture}`;
  else item.querySelector(".lcd").remove();
  item.querySelector("strong").textContent = entry.title;
  item.querySelector(".facts").textContent = FILTERS.map((name) => entry[name]).filter(Boolean).join(" · ");
  item.querySelector(".path").textContent = entry.label.slice(entry.label.indexOf("/") + 1);
  return item;
}

for (const [name, value] of new URLSearchParams(location.hash.slice(1))) {
  if (name === "q" || FILTERS.includes(name)) form.elements[name].value = value;
}
form.hidden = false;
form.addEventListener("input", search);
form.addEventListener("submit", (event) => event.preventDefault());
moreButton.addEventListener("click", showMore);
search();
