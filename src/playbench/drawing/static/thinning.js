// Ways to make the table smaller without making its words smaller. A card can be brief, which
// leaves its name and cost. A seat can be folded, which leaves its piles' names and counts.

const MOST_PINNED = 5;
const IN_PLAY = "[data-t], [data-picked]";
const GROUPS = ".pb-pile:not(.pb-supply *), .pb-supply, .pb-revealed, .pb-said > .pb-spread";
const MARKS = ["pb-brief", "pb-tiny", "pb-folded", "pb-one-line", "pb-pinned", "pb-latest-only"];
const DICE = ".pb-tray:not(.pb-revealed), .pb-counter:has(.pb-dice)";

const idle = (element) => !element.querySelector(IN_PLAY);
const faces = (group) => group.querySelectorAll("[data-face]").length;
const isHand = (group) => group.matches(".pb-hand");
const isHeap = (group) => group.querySelector(".pb-under");

// Returns a function that sets or lifts these marks.
function mark(play, name, selector, test = () => true) {
  const marked = [...play.querySelectorAll(`:is(${selector}):not(.${name})`)].filter(test);
  const set = (on) => marked.forEach((each) => each.classList.toggle(name, on));
  set(true);
  return marked.length ? set : null;
}

const brief = (where, test) => (play) => mark(play, "pb-brief", `${where} :is(${GROUPS})`, test);
const fold = (where, test) => (play) =>
  mark(play, "pb-folded", `${where} .pb-things > *`, (each) => idle(each) && test(each));

export const STEPS = {
  heaps: brief(".pb-felt", (group) => idle(group) && isHeap(group)),
  ownPiles: brief(".pb-near", (group) => idle(group) && !isHand(group) && faces(group) > 1),
  ownCards: brief(".pb-near", (group) => idle(group) && !isHand(group)),
  ownBacks: fold(".pb-near", (each) => !isHand(each) && each.matches(".pb-pile:has(.pb-stack)")),
  rows: brief(".pb-middle", (group) => idle(group) && faces(group) > 1),
  singles: brief(".pb-middle", (group) => idle(group) && faces(group) === 1),
  decks: (play) =>
    mark(play, "pb-folded", ".pb-middle .pb-pile:has(> .pb-stack > .pb-back)", (pile) => {
      return idle(pile) && !pile.matches(".pb-supply *, :has(.pb-under, .pb-values)");
    }),
  hollow: brief(".pb-hollow", idle),
  choices: brief(".pb-middle", (group) => faces(group) > 1),
  shown: brief(".pb-ask"),
  // Such as the coins left to spend this turn. A few of them stay in view while the rest scrolls.
  numbers: (play) =>
    mark(play, "pb-pinned", ".pb-middle > .pb-line > .pb-counters:has(> .pb-number)", (row) => {
      return (
        row.children.length <= MOST_PINNED && !row.querySelector("ul, table, .pb-dice, .pb-store")
      );
    }),
  oldDice: (play) => mark(play, "pb-latest-only", ".pb-tray:has([data-earlier])"),
  // So do the dice, for as long as the news tells of them.
  dice: (play) => {
    if (!play.querySelector(".pb-news :is(.pb-roll-line, .pb-throw-line, .pb-pick-line)")) return null;
    const rows = [...play.querySelectorAll(`.pb-middle > .pb-line > :is(${DICE})`)];
    const last = rows.filter(idle).at(-1);
    const above = play.querySelector(".pb-pinned")?.offsetHeight ?? 0;
    play.style.setProperty("--above", `${above}px`);
    return last ? mark(play, "pb-pinned", DICE, (row) => row === last) : null;
  },
  hand: brief(".pb-near"),
  idleHand: brief(".pb-near", idle),
  ownThings: fold(".pb-near", (each) => !isHand(each)),
  smallHand: (play) => mark(play, "pb-tiny", ".pb-near .pb-brief"),
  rivals: fold(".pb-rivals", () => true),
  rivalsLines: (play) =>
    mark(play, "pb-one-line", ".pb-rivals .pb-seat", (seat) => {
      return !seat.querySelector(`:is(.pb-things, .pb-counters) :is(${IN_PLAY})`);
    }),
};

// Undoes every step, but for what is brief however much room there is: the cards of rivals,
// and of any group with more than its `most`.
export function unthin(play, most) {
  for (const name of MARKS) {
    play.querySelectorAll(`.${name}`).forEach((each) => each.classList.remove(name));
  }
  brief(".pb-rivals")(play);
  brief("", (group) => faces(group) > most(group))(play);
}

// The seats that the player has opened stay open from frame to frame.
export class Seats {
  constructor(play, onChange) {
    Object.assign(this, { play, opened: new Set() });
    // Not what is clicked in a seat to choose it or to read it.
    play.addEventListener("click", ({ target }) => {
      const seat = target.closest(".pb-foldable");
      const busy = target.closest("[data-t], .pb-card, .pb-board, .pb-under, .pb-sort");
      const wanted =
        target.closest(".pb-unfold") || !(busy || seat?.querySelector("header.pb-lit"));
      if (!seat || !wanted) return;
      if (!this.opened.delete(seat.dataset.seat)) this.opened.add(seat.dataset.seat);
      onChange(seat);
    });
  }

  clear() {
    this.opened.clear();
  }

  show() {
    const seats = [...this.play.querySelectorAll(".pb-seat")];
    const cut = (seat) => seat.matches(".pb-one-line") && seat.scrollHeight > seat.clientHeight + 8;
    const hides = seats.map(
      (seat) => !!seat.querySelector(".pb-folded:not(.pb-bare)") || cut(seat),
    );
    seats.forEach((seat, at) => {
      // What a rival won with is open until the player folds it.
      const won = seat.matches(".pb-rivals .pb-winner");
      const open = hides[at] && this.opened.has(seat.dataset.seat) !== won;
      const name = seat.querySelector("header b").textContent;
      seat.classList.toggle("pb-foldable", hides[at]);
      seat.classList.toggle("pb-opened", open);
      seat.lastChild.setAttribute("aria-expanded", open);
      seat.lastChild.setAttribute("aria-label", `All that ${name} has`);
      if (!open) return;
      seat.classList.remove("pb-one-line");
      seat.querySelectorAll(".pb-folded").forEach((each) => each.classList.remove("pb-folded"));
    });
  }
}
