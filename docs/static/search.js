// Puts the names that match a query before Sphinx's hits in the text. NAMES is from name_index.py.
const MOST_NAMES = 60;
const WEIGHTS = { page: 12, class: 8, function: 6, method: 5, property: 3, exception: -4, attribute: -12 };
const VERBS = new Set(["create", "get", "and"]);

function wordsOf(text) {
  const spaced = text.replace(/([a-z0-9])([A-Z])/g, "$1 $2").toLowerCase();
  return spaced.split(/[^a-z0-9]+/).filter(Boolean).map((word) => word.replace(/(?<=...)s$/, ""));
}

// Exact names come first, then names that have all the words and few others.
function scoreOf([name, cNames, kind], query, words) {
  const lower = query.toLowerCase(), weight = WEIGHTS[kind] ?? 0;
  const isName = /[._A-Z]/.test(query), isMinor = kind === "attribute";
  if (kind !== "page") {
    if (name === query || (isName && cNames.includes(query))) return 300 + weight;
    if (isName && `.${name}`.endsWith(`.${query}`)) return 250 + weight;
    if (name.toLowerCase() === lower) return 240 + weight;
    if (!isMinor && cNames.some((each) => each.toLowerCase() === lower)) return 240 + weight;
  }
  const own = wordsOf(kind === "page" ? name : name.split(".").pop());
  const others = own.filter((word) => !words.includes(word) && !VERBS.has(word)).length;
  if (words.every((word) => own.includes(word))) return 200 + weight - 4 * others;
  const all = wordsOf(name);
  if (words.every((word) => all.includes(word)) && words.some((word) => own.includes(word)))
    return 170 + weight - 4 * others;
  const isPart = [name, ...cNames].some((each) => each.toLowerCase().includes(lower));
  return isPart ? 130 + weight - 4 * others : 0;
}

function namesFor(text) {
  const query = text.trim().replace(/^kernelbind\./, "").replace(/\(\)$/, ""), words = wordsOf(query);
  const scored = words.length ? NAMES.map((entry) => [scoreOf(entry, query, words), entry]) : [];
  return scored
    .filter(([score]) => score)
    .sort(([a], [b]) => b - a)
    .slice(0, MOST_NAMES)
    .map(([score, [name, cNames, kind, page, anchor, summary]]) => {
      const cName = cNames.find((each) => each.toLowerCase() === query.toLowerCase()) ?? cNames[0];
      const place = page.startsWith("reference/") ? `topic of ${page.split("/")[1]}` : "guide";
      const about = kind === "page" ? place : [name && cName, summary].filter(Boolean).join(": ");
      return [page, name || cName, anchor && `#${anchor}`, about || kind, score, "", "object"];
    });
}

// This runs before Sphinx starts the search. It shows its results from the last to the first.
document.addEventListener("readystatechange", () => {
  const searchText = Search._performSearch;
  Search._performSearch = (query, ...rest) => {
    const names = namesFor(query), pages = new Set(names.filter((hit) => !hit[2]).map((hit) => hit[0]));
    const isNew = ([page, , anchor, , , , kind]) => kind === "text" ? !pages.has(page) : kind === "title" && anchor;
    return [...searchText(query, ...rest).filter(isNew), ...names.reverse()];
  };
}, { once: true });
