// Keeps the words on boards legible. Those that come out too small are written again at the
// smallest legible size if there is room, and are otherwise left off until the board is zoomed.

import { centreOf, widthOf } from "./patch.js";

const SMALLEST = 11; // pixels
const LINE = 11.5;
const MOST_GROWTH = 2.6; // of words that were given no room of their own
const SHORT = 3; // letters
const ICON = /^\p{Extended_Pictographic}\S* /u;
const PAWN = 0.36; // the scale of a board below which its pawns stop shrinking

const scaleOf = (element) => {
  const { a, b } = element.getScreenCTM();
  return Math.hypot(a, b);
};

// As much of a text as fits. A word is cut short only if three letters are left.
function wrap(text, rows, fits) {
  const bare = (words) => words.replace(/[.,:]$/, "");
  const cut = (words, mark) => {
    const letters = [...bare(words)];
    while (letters.length > 3 && !fits(letters.join("") + mark)) letters.pop();
    return fits(letters.join("") + mark) ? letters.join("").trimEnd() + mark : "";
  };
  const short = (word) => [word, bare(word)].find(fits) ?? (cut(word, ".") || cut(word, ""));
  const lines = [];
  for (const word of rows ? text.split(/\s+/) : []) {
    if (lines.length && fits(`${lines.at(-1)} ${word}`)) lines.push(`${lines.pop()} ${word}`);
    else if (lines.length === rows) return [...lines.slice(0, -1), cut(lines.at(-1), "…")];
    else if (short(word)) lines.push(short(word));
    else return lines;
  }
  return lines;
}

function standIn(model, words, x, y, size, weight) {
  const text = model.cloneNode();
  text.removeAttribute("data-fine");
  const attributes = { x, y: y + size * 0.35, "font-size": size, "data-stand-in": "" };
  for (const [name, value] of Object.entries(attributes)) text.setAttribute(name, value);
  if (weight) text.setAttribute("font-weight", weight);
  text.textContent = words;
  model.parentNode.append(text);
}

// Whether a label this wide is clear of the others that have outgrown their places.
function claim(element, width, taken) {
  const layer = element.closest("[data-piece], .pb-marks > g, svg");
  const [x, y] = centreOf(element);
  const meets = (other) =>
    other.layer === layer &&
    Math.abs(other.x - x) < (other.width + width) / 2 &&
    Math.abs(other.y - y) < SMALLEST - 2;
  return !taken.some(meets) && taken.push({ x, y, width, layer });
}

// Each of these three only measures, and returns what to write, so that the page is laid out once.
function rewrapped(room, scale, spacing, taken) {
  const [x, y, width, height] = room.dataset.room.split(" ").map(Number);
  const [model, size] = [room.firstChild, (SMALLEST + 0.05) / scale];
  const words = [...room.children].map((line) => line.textContent).join(" ");
  const rows = Math.floor((height * scale + 2) / LINE) || Number(height * scale >= 6.5);
  // In bold, a few letters would run into those on the next space.
  const weight = words.length > SHORT || /\p{L}{2}/u.test(words) ? 400 : 700;
  const wide = (line) => (widthOf(line, weight) + spacing * line.length) * SMALLEST;
  const fits = (line) => wide(line) <= width * scale;
  let lines = wrap(words, rows, fits);
  if (lines.join(" ") !== words) lines = wrap(words.replace(ICON, ""), rows, fits);
  // Numbers along a crowded track are better given at every other space than not at all.
  if (words.length <= SHORT && "alone" in room.dataset) {
    const gap = /\d/.test(words) ? 5 : 1;
    const near = rows && wide(words) < 2 * width * scale;
    lines =
      near && claim(room.parentNode.querySelector("rect"), wide(words) + gap, taken) ? [words] : [];
  }
  return () => {
    if (lines.length && "alone" in room.dataset) {
      room.parentNode.querySelectorAll("text").forEach((text) => (text.dataset.fine = ""));
    }
    lines.forEach((line, row) => {
      standIn(model, line, x, y + ((row - (lines.length - 1) / 2) * LINE) / scale, size, weight);
    });
  };
}

function grown(text, size, taken) {
  const growth = (SMALLEST + 0.05) / size;
  const width = text.getBoundingClientRect().width * growth;
  if (growth > MOST_GROWTH || !claim(text, width, taken)) return () => {};
  const [x, y, own] = ["x", "y", "font-size"].map((name) => Number(text.getAttribute(name)));
  // It stays on the board.
  const [[middle], board] = [centreOf(text), text.ownerSVGElement.getBoundingClientRect()];
  const inside = Math.max(board.left + width / 2, Math.min(middle, board.right - width / 2));
  const shift = ((inside - middle) * own) / size;
  return () => standIn(text, text.textContent, x + shift, y - own * 0.35, own * growth);
}

function mended(picture) {
  const spacing = picture.closest(".pb-board:not(.pb-scene)") ? -0.035 : 0; // as in boards.css
  const [fine, taken, alone, writes] = [[], [], new Set(), []];
  for (const text of picture.querySelectorAll("text")) {
    const scale = scaleOf(text);
    const size = text.getAttribute("font-size") * scale;
    const room = text.parentNode;
    if (size >= SMALLEST) continue;
    fine.push(text);
    if (!room.dataset.room) writes.push(grown(text, size, taken));
    else if (text === room.firstChild && !alone.has(room.parentNode.closest("g:has(> title)"))) {
      if ("alone" in room.dataset) alone.add(room.parentNode);
      writes.push(rewrapped(room, scale, spacing, taken));
    }
  }
  return () => {
    fine.forEach((text) => (text.dataset.fine = ""));
    writes.forEach((write) => write());
  };
}

// Puts the pictures back as they were drawn.
export function asDrawn(root) {
  root.querySelectorAll("[data-stand-in]").forEach((text) => text.remove());
  root.querySelectorAll("[data-fine]").forEach((text) => delete text.dataset.fine);
}

export function makeLegible(root) {
  asDrawn(root);
  const pictures = [...root.querySelectorAll(".pb-window > svg, .pb-waiting svg")].filter(
    (picture) => picture.getBoundingClientRect().width,
  );
  const tracks = pictures.filter((picture) => picture.closest("[data-ways]"));
  const growths = tracks.map((picture) => Math.min(1.8, Math.max(1, PAWN / scaleOf(picture))));
  tracks.forEach((picture, at) => picture.style.setProperty("--pawn", growths[at].toFixed(2)));
  pictures.map(mended).forEach((write) => write());
}
