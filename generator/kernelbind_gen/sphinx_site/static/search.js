// Puts the names that match a query before Sphinx's hits in the text. NAMES is from name_index.py.
const MOST_NAMES = 60;
const WEIGHTS = { page: 12, class: 8, function: 6, method: 5, property: 3, exception: -4, extension: -8, attribute: -12 };
const VERSION = /(?<![\w.])v?(\d+)(?:\.(\d+))?(?:\.\d+)?(?![\w.])/i;
const ABOUT_VERSIONS = "what is new added deprecated in since";
const STATUS = /(?<![\w.-])(-?)(0x[0-9a-f]+|\d+)(?![\w.])/i;
const VERBS = new Set(["create", "get", "and"]);

function wordsOf(text) {
  const spaced = text.replace(/([a-z0-9])([A-Z])/g, "$1 $2").toLowerCase();
  return spaced.split(/[^a-z0-9]+/).filter(Boolean).map((word) => word.replace(/(?<=...)s$/, ""));
}

function hasAll(text, words) {
  const own = wordsOf(text.toLowerCase());
  return words.every((word) => own.includes(word));
}

// "1.15" finds that version of every API, "OpenCL 2.0" or "cl 2.0" that of one, and "OpenCL 2" all of 2.x.
function scoreOfVersion(name, page, query) {
  const [, major, minor] = query.match(VERSION) ?? [], own = name.split(" ").pop().split(".");
  if (major !== own[0] || (minor ?? own[1]) !== own[1]) return 0;
  const others = wordsOf(query.replace(VERSION, "").toLowerCase());
  const fits = hasAll(`${name} ${page} ${ABOUT_VERSIONS}`, others);
  if (minor === undefined) return fits && others.length ? 305 : 0;
  return fits ? 320 : 140;
}

// A status may be decimal or hexadecimal, and stand in a message such as "failed with -54".
function scoreOfStatus(name, status, query) {
  const asked = query.replace("\u2212", "-").match(STATUS);
  if (!asked || Number(asked[2]) !== Math.abs(status)) return 0;
  const home = name.split(".")[0], others = wordsOf(asked.input.replace(STATUS, ""));
  const isAlone = hasAll(`${home} error status code`, others), hasSign = Boolean(asked[1]) === status < 0;
  if (!hasSign) return isAlone && !asked[1] ? 120 : 0;
  // A small number among other words, as in "image 2", is seldom a status.
  return isAlone || status < 0 || status > 255 ? 310 + others.includes(home) : 0;
}

// Exact names come first, then names that have all the words and few others.
function scoreOf([name, cNames, kind, page, , , status], query, words) {
  if (kind === "version") return scoreOfVersion(name, page, query);
  const isHistory = kind === "page" && page.endsWith("/version-history");
  if (isHistory && !hasAll(name.split(" by ")[0], words) && hasAll(`${name} history ${ABOUT_VERSIONS}`, words))
    return 215;
  const asStatus = status === null ? 0 : scoreOfStatus(name, status, query);
  if (asStatus) return asStatus;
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
      const about = [name && cName, summary].filter(Boolean).join(": ");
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
