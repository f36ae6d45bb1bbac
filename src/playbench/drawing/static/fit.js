// The table is one screen high. The player's seat and the question are always on it, and the
// shared part scrolls if it must. This sizes and thins things so that it seldom must.

import { pinnedHeight } from "./scrolling.js";
import { STEPS, unthin } from "./thinning.js";

const SMALL = matchMedia("(max-width: 820px), (max-height: 500px)"); // as in sizes.css
const SLACK = 70; // pixels to spare before things grow again, so that they seldom change size
const OVERHANG = 4; // pixels by which a badge or a leaning card may stick out of a part that fits
const CARDS = [0.72, 1.15];
const LEAST_BOARD = 360; // pixels; the table scrolls sooner than shrink a board further
// Of a phone's table, what the player's seat may keep while the rest scrolls: for piles, for a hand.
const [OWN_SHARE, HAND_SHARE] = [0.25, 0.3];
const OWN_ORDER = ["ownPiles", "ownCards", "ownBacks", "hand", "ownThings", "smallHand"];
// What a player most needs to read is the first to be shown in full again, so it is last here.
const NEEDED = ["rows", "singles", "hand"];
const [NEWS_LINE, MORE_NEWS] = [16, 6]; // pixels, as in log.css, and lines
const WIDE_ORDER = [
  "heaps",
  "ownPiles",
  "rivals",
  "rows",
  "ownCards",
  "singles",
  "hand",
  "choices",
];

const height = (play, selector) => play.querySelector(selector)?.offsetHeight ?? 0;
const overflow = (box) => box.scrollHeight - box.clientHeight - OVERHANG;
const isAside = (play) => getComputedStyle(play.querySelector(".pb-rivals")).position !== "static";

// Takes steps until `done`, and returns the name of each that it took, with a way to undo it.
function thin(play, names, done) {
  const taken = [];
  for (const name of names) {
    if (done()) break;
    const set = STEPS[name](play);
    if (set) taken.push([name, set]);
  }
  return taken;
}

// A late step may have made an earlier one needless. Returns those that are still needed.
function giveBack(taken, done) {
  if (!done()) return taken;
  const needed = ([, set]) => {
    set(false);
    if (done()) return false;
    set(true);
    return true;
  };
  return [...taken].reverse().filter(needed).reverse();
}

function markCovered(play) {
  const spreads = [...play.querySelectorAll(".pb-spread")];
  const covered = spreads.map(({ children: [first, second] }) => {
    return (
      Boolean(second) &&
      second.offsetTop - first.offsetTop < 20 &&
      second.offsetLeft - first.offsetLeft < first.offsetWidth * 0.75
    );
  });
  spreads.forEach((spread, at) => spread.classList.toggle("pb-covered", covered[at]));
}

// The height that is left over, or less than 0 if the table is too tall.
function spare(play) {
  const [shared, near] = [play.querySelector(".pb-common"), play.querySelector(".pb-near")];
  const { paddingTop, rowGap } = getComputedStyle(shared);
  const rivals = isAside(play) ? 0 : height(play, ".pb-rivals");
  const used = height(play, ".pb-middle") + (rivals && rivals + parseFloat(rowGap));
  const left = shared.clientHeight - 2 * parseFloat(paddingTop) - used;
  return overflow(near) > 0 ? Math.min(left, 0) - overflow(near) : left;
}

function largest(play, property, [low, high]) {
  const fits = (value) => {
    play.style.setProperty(property, value.toFixed(3));
    return spare(play) >= 0;
  };
  if (fits(high)) return true;
  if (!fits(low)) return false;
  for (let step = 0; step < 6; step += 1) {
    const middle = Math.sqrt(low * high);
    if (fits(middle)) low = middle;
    else high = middle;
  }
  return fits(low);
}

// Thins the table until it fits, and returns the steps that this needed.
function thinToFit(play, names) {
  const fits = () => spare(play) >= 0;
  return giveBack(thin(play, names, fits), fits);
}

function sizeBoards(play, boards) {
  const tallest = Math.max(...boards.map((each) => each.dataset.size.split(" ")[1]));
  const least = Math.min(0.7, LEAST_BOARD / Math.sqrt(boards.length) / tallest);
  play.style.setProperty("--k", 0.86);
  if (largest(play, "--scale", [least, 1.7]) || largest(play, "--k", [CARDS[0], 0.86])) return [];
  play.style.setProperty("--scale", least * 0.8);
  const steps = thinToFit(play, WIDE_ORDER);
  largest(play, "--scale", [least * 0.8, 1.7]);
  return steps;
}

// The decks lie inside a ring, even if their cards must shrink for it.
function fitHollow(play, sizes) {
  const hollow = play.querySelector(".pb-hollow");
  const holds = () => overflow(hollow) <= 0;
  for (const card of hollow ? sizes : []) {
    play.style.setProperty("--nested", `${card}px`);
    if (holds()) return [];
  }
  return hollow ? giveBack(thin(play, ["heaps", "oldDice", "hollow", "decks"], holds), holds) : [];
}

// Rows go side by side sooner than let their cards become small.
function sizeCards(play) {
  play.classList.remove("pb-abreast");
  if (largest(play, "--k", [1, CARDS[1]])) return [];
  play.classList.add("pb-abreast");
  if (largest(play, "--k", CARDS)) return [];
  const steps = thinToFit(play, WIDE_ORDER);
  largest(play, "--k", CARDS);
  return steps;
}

// The table with `steps` taken, and with whatever the seats beside a board need to fit there.
function thinWide(play, steps) {
  const [rivals, near] = [play.querySelector(".pb-rivals"), play.querySelector(".pb-near")];
  const wordy = ":has(.pb-text, .pb-title):not(:has([data-t], .pb-stack), .pb-hand)";
  unthin(play, (group) => (group.matches(wordy) ? 7 : 24));
  steps.forEach(([name]) => STEPS[name](play));
  if (!isAside(play)) return;
  if (play.querySelector(".pb-beside")) thin(play, OWN_ORDER, () => overflow(near) <= 0);
  thin(play, ["rivals"], () => overflow(rivals) <= 0);
}

function fitWide(play, afresh) {
  thinWide(play, play.steps ?? []);
  const [left, before] = [spare(play), play.leftOver ?? 0];
  const roomier = left > SLACK && left > before + SLACK;
  const hollow = play.querySelector(".pb-hollow");
  if (afresh || roomier || left < Math.min(0, before) || (hollow && overflow(hollow) > 0)) {
    const boards = [...play.querySelectorAll(".pb-middle [data-size]")];
    thinWide(play, []);
    play.steps = boards.length ? sizeBoards(play, boards) : sizeCards(play);
    play.steps.push(...fitHollow(play, [12, 10.5, 9, 7.5, 6]));
    const near = play.querySelector(".pb-near:not(.pb-beside *)");
    if (near) play.steps.push(...thin(play, OWN_ORDER, () => overflow(near) <= 0));
    thinWide(play, play.steps);
    play.leftOver = spare(play);
  }
}

function fitSmall(play) {
  const [shared, near] = [play.querySelector(".pb-common"), play.querySelector(".pb-near")];
  const [across, board] = [shared.clientWidth - 16, play.querySelector(".pb-with-board")];
  const sideways = getComputedStyle(play).display === "grid";
  const taken = [];
  const take = (names, done) => taken.push(...thin(play, names, done));
  const fits = () => spare(play) >= 0;
  const within = (share) => () =>
    overflow(near) <= 0 && (sideways || near.offsetHeight <= share * play.offsetHeight || fits());
  const rows = (group) => (group.matches(".pb-near .pb-hand, .pb-ask *") && !sideways ? 2 : 1);
  play.className = "pb-play";
  play.style.removeProperty("--more-news");
  unthin(play, (group) => rows(group) * Math.floor(across / (group.querySelector(".pb-named") ? 88 : 72)));
  thin(play, ["shown"], () => overflow(play.querySelector(".pb-ask")) <= 0);
  if (!fits()) play.classList.add("pb-flowing");
  take(
    ["heaps", ...(sideways ? [] : ["ownBacks", "ownPiles"]), "rivals", "rows", "decks", "numbers"],
    fits,
  );
  take(["ownPiles", "ownCards"], within(OWN_SHARE));
  take(["hand"], within(HAND_SHARE));
  if (play.querySelector(".pb-middle .pb-card[data-t]")) take(["ownCards", "idleHand"], fits);
  if (!board) take(["rivalsLines", "singles"], fits);
  take(["ownBacks", "ownThings", "smallHand"], within(HAND_SHARE));
  taken.sort(([a], [b]) => NEEDED.indexOf(a) - NEEDED.indexOf(b));
  giveBack(
    taken,
    () => fits() && !play.querySelector(".pb-one-line .pb-things > :not(.pb-folded)"),
  );
  // However many they are, cards that can be picked are shown in full if there is room.
  for (const group of play.querySelectorAll(".pb-middle .pb-brief:has([data-t])")) {
    group.classList.remove("pb-brief");
    group.classList.toggle("pb-brief", !fits());
  }
  if (isAside(play)) thin(play, ["rivals"], () => overflow(play.querySelector(".pb-rivals")) <= 0);
  if (overflow(near) > 0 || shared.clientHeight < 200) play.classList.add("pb-cramped");
  // A board is whole on the screen, and keeps its size while the question's bar changes a little.
  const sizeBoard = () => {
    const room = shared.clientHeight - pinnedHeight(shared) - 12;
    if (!(room >= play.room && room < play.room + SLACK)) play.room = room;
    play.style.setProperty("--room", `${play.room}px`);
  };
  sizeBoard();
  if (!fits() && STEPS.dice(play)) sizeBoard();
  fitHollow(play, [7.5]);
  const hollow = play.querySelector(".pb-hollow:has([data-t])");
  if (hollow && overflow(hollow) > 0) play.classList.add("pb-spilt");
  const lines = sideways ? 0 : Math.min(MORE_NEWS, Math.floor(spare(play) / NEWS_LINE));
  if (lines > 0) play.style.setProperty("--more-news", `${lines * NEWS_LINE}px`);
}

export function fit(play, afresh) {
  if (!play.firstChild || !play.offsetHeight) return; // it is fitted again when it shows
  play.querySelectorAll(".pb-zoomed, .pb-opened").forEach((each) => {
    each.classList.remove("pb-zoomed", "pb-opened");
  });
  if (afresh) {
    Object.assign(play, { className: "pb-play", room: NaN, steps: [] });
    play.removeAttribute("style");
  }
  if (SMALL.matches) fitSmall(play);
  else fitWide(play, afresh);
  markCovered(play);
}
