// Sizes cards and boards so that the whole table is in sight, where the window allows.

const WIDE = matchMedia("(min-width: 821px)");
const SLACK = 70; // pixels to spare before things grow again, so that they seldom change size
const CARDS = [0.72, 1.15];
const PHONE_CARDS = [0.8, 1];
const PHONE_BAR = 120; // pixels; the bar's true height would resize the cards at each question
const LEAST_BOARD = 360; // pixels; the page scrolls sooner than shrink a board further

const shown = (element) => element?.offsetHeight ?? 0;

// A spread that has wrapped keeps a margin for the cards that overhang each row.
function wrapSpreads(play) {
  const spreads = [...play.querySelectorAll(".pb-spread")];
  spreads.forEach((spread) => spread.classList.remove("pb-wrapped"));
  const drop = (each) => each.lastChild.offsetTop - each.firstChild.offsetTop;
  const wrapped = spreads.filter(
    (each) => each.firstChild && drop(each) > shown(each.firstChild) / 2,
  );
  const covered = spreads.map(({ children: [first, second] }) => {
    return (
      Boolean(second) &&
      second.offsetTop - first.offsetTop < 20 &&
      second.offsetLeft - first.offsetLeft < first.offsetWidth * 0.75
    );
  });
  spreads.forEach((spread, at) => spread.classList.toggle("pb-covered", covered[at]));
  wrapped.forEach((spread) => spread.classList.add("pb-wrapped"));
}

function hollowHolds(play) {
  const hollow = play.querySelector(".pb-nesting .pb-hollow");
  if (!hollow) return true;
  return [...hollow.children].reduce((sum, line) => sum + shown(line) + 8, 0) <= shown(hollow);
}

// The height that is left over, or less than 0 if the table is too tall.
function spare(play) {
  const height = (selector) => shown(play.querySelector(selector));
  const lines = [...play.querySelector(".pb-middle").children];
  const boxes = lines.map((line) => line.getBoundingClientRect());
  const middle = Math.max(0, ...boxes.flatMap((a) => boxes.map((b) => a.bottom - b.top))) + 12;
  const above = getComputedStyle(play.querySelector(".pb-rivals")).flexDirection === "row";
  const used = middle + above * height(".pb-rivals") + height(".pb-near") + height(".pb-ask");
  return shown(play.nextSibling) - used - 36;
}

function largest(play, property, [low, high], room = spare) {
  const fits = (value) => {
    play.style.setProperty(property, value.toFixed(3));
    return room(play) >= 0;
  };
  if (fits(high)) return true;
  for (let step = 0; step < 6; step += 1) {
    const middle = Math.sqrt(low * high);
    if (fits(middle)) low = middle;
    else high = middle;
  }
  return fits(low);
}

function fitBoards(play, boards) {
  const tallest = Math.max(...boards.map((each) => each.dataset.size.split(" ")[1]));
  const least = Math.min(0.7, LEAST_BOARD / Math.sqrt(boards.length) / tallest);
  const size = () => {
    play.style.setProperty("--k", 0.86);
    if (largest(play, "--scale", [least, 1.7]) || largest(play, "--k", [CARDS[0], 0.86])) return;
    largest(play, "--scale", [least * 0.8, least]);
  };
  // The decks lie inside a ring if they can, even if their cards must shrink for it.
  play.classList.add("pb-nesting");
  size();
  for (const card of [12, 10.5, 9, 7.5, 6]) {
    play.style.setProperty("--nested", `${card}px`);
    if (hollowHolds(play)) return;
  }
  play.classList.remove("pb-nesting");
  size();
}

// Rows go side by side sooner than let their cards become too small to read.
function fitCards(play) {
  play.classList.remove("pb-abreast");
  if (largest(play, "--k", [1, CARDS[1]])) return;
  play.classList.add("pb-abreast");
  largest(play, "--k", CARDS);
}

// A phone may scroll, but the player's own seat should show above the question.
function fitPhone(play) {
  const scrolled = scrollY;
  play.className = "pb-play";
  play.removeAttribute("style");
  if (play.querySelector(".pb-hollow")) {
    play.classList.add("pb-nesting");
    play.style.setProperty("--nested", "9px");
    play.classList.toggle("pb-nesting", hollowHolds(play));
  }
  const own = play.querySelector(".pb-mine") ?? play.querySelector(".pb-middle");
  const height = document.documentElement.clientHeight - PHONE_BAR;
  const room = () => height - own.getBoundingClientRect().bottom - scrollY;
  if (room() < 0) {
    play.classList.add("pb-flowing");
    largest(play, "--k", PHONE_CARDS, room);
  }
  if (scrollY !== scrolled) scrollTo(0, scrolled); // a size that was tried made the page shorter
}

function packSeats(play) {
  const seats = play.querySelector(".pb-rivals");
  if (seats.scrollHeight > seats.clientHeight + 8) play.classList.add("pb-packed");
}

export function fit(play, afresh) {
  if (!play.firstChild) return;
  if (!WIDE.matches) fitPhone(play);
  else {
    if (afresh) play.classList.remove("pb-packed");
    packSeats(play);
    const [left, before] = [spare(play), play.leftOver ?? 0];
    const roomier = left > SLACK && left > before + SLACK;
    if (afresh || roomier || left < Math.min(0, before) || !hollowHolds(play)) {
      const boards = [...play.querySelectorAll(".pb-middle [data-size]")];
      if (boards.length) fitBoards(play, boards);
      else fitCards(play);
      packSeats(play);
      play.leftOver = spare(play);
    }
  }
  wrapSpreads(play);
}
