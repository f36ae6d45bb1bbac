// Sizes cards and boards so that the whole table is in sight, where the window allows.

const WIDE = matchMedia("(min-width: 821px)");
const SLACK = 70; // pixels to spare before things grow again, so that they seldom change size
const CARDS = [0.72, 1.15];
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
  wrapped.forEach((spread) => spread.classList.add("pb-wrapped"));
}

function nest(play) {
  const hollow = play.querySelector(".pb-hollow");
  if (!hollow) return;
  hollow.classList.toggle("pb-inside", WIDE.matches);
  const needed = [...hollow.children].reduce((sum, line) => sum + shown(line) + 8, 0);
  if (needed > shown(hollow)) hollow.classList.remove("pb-inside");
}

// The height that is left over, or less than 0 if the table is too tall.
function spare(play) {
  nest(play);
  const height = (selector) => shown(play.querySelector(selector));
  const lines = [...play.querySelector(".pb-middle").children];
  const middle = lines.reduce((sum, line) => sum + shown(line) + 12, 0);
  const above = getComputedStyle(play.querySelector(".pb-rivals")).flexDirection === "row";
  const used = middle + above * height(".pb-rivals") + height(".pb-near") + height(".pb-ask");
  return shown(play.nextSibling) - used - 36;
}

function largest(play, property, [low, high]) {
  const fits = (value) => {
    play.style.setProperty(property, value.toFixed(3));
    return spare(play) >= 0;
  };
  if (fits(high)) return true;
  for (let step = 0; step < 6; step += 1) {
    const middle = Math.sqrt(low * high);
    if (fits(middle)) low = middle;
    else high = middle;
  }
  return fits(low);
}

export function fit(play, afresh) {
  if (!play.firstChild) return;
  const boards = [...play.querySelectorAll(".pb-middle [data-size]")];
  if (!WIDE.matches) {
    play.removeAttribute("style");
    nest(play);
  } else {
    const left = spare(play);
    const roomier = left > SLACK && left > (play.leftOver ?? 0) + SLACK;
    if (afresh || roomier || left < Math.min(0, play.leftOver ?? 0)) {
      if (boards.length) {
        const tallest = Math.max(...boards.map((each) => each.dataset.size.split(" ")[1]));
        play.style.setProperty("--k", 0.86);
        const scales = [Math.min(0.7, LEAST_BOARD / Math.sqrt(boards.length) / tallest), 1.7];
        if (!largest(play, "--scale", scales)) largest(play, "--k", [CARDS[0], 0.86]);
      } else largest(play, "--k", CARDS);
      play.leftOver = spare(play);
    }
  }
  wrapSpreads(play);
}
