// The table: shows the frames that playbench.drawing makes, and reports what is chosen.

import { Painter } from "./canvas.js";
import { Chooser } from "./choosing.js";
import { fit } from "./fit.js";
import { asDrawn, makeLegible } from "./legible.js";
import { Lens } from "./lens.js";
import { Log } from "./log.js";
import { animate, snapshot } from "./motion.js";
import { Panner } from "./panning.js";
import { dress, make, patch } from "./patch.js";
import { Cues, keepScroll, reveal } from "./scrolling.js";
import { Seats } from "./thinning.js";

// A small screen has room only for the log's heading, until the player asks for the rest.
function addLogButton(log) {
  const button = Object.assign(make("button", "pb-log-button"), { type: "button" });
  const open = (is) => {
    button.textContent = is ? "Close" : "Log";
    button.setAttribute("aria-expanded", is);
    log.toEnd();
  };
  button.addEventListener("click", () => open(button.textContent === "Log"));
  log.element.append(button);
  open(false);
  return () => open(false);
}

// A large hand comes sorted, and each card knows where it is really held.
function orderHands(play, sorted) {
  for (const button of play.querySelectorAll(".pb-sort")) {
    button.setAttribute("aria-pressed", sorted);
    const hand = button.previousSibling;
    if (!sorted) hand.append(...[...hand.children].sort((a, b) => a.dataset.held - b.dataset.held));
  }
}

export function mount(element, { onAnswer = () => {}, onWholeLog } = {}) {
  const table = make("div", "pb-table");
  const play = make("div", "pb-play");
  const overlay = make("div", "pb-overlay");
  overlay.setAttribute("aria-hidden", "true");
  const log = new Log(onWholeLog);
  table.append(play, log.element, overlay);
  element.replaceChildren(table);
  const closeLog = addLogButton(log);
  const cues = new Cues(play, table);
  const panner = new Panner(play, () => cues.soon());
  const lens = new Lens(play, table);
  const chooser = new Chooser(play, lens, onAnswer);
  const seats = new Seats(play, (seat) => {
    arrange();
    reveal([seat]);
  });
  const painter = new Painter(play);
  let [last, sorted, barHeight] = [null, true, 0];
  const resized = () => {
    arrange(true);
    log.toEnd();
  };
  new ResizeObserver(() => requestAnimationFrame(resized)).observe(table);
  // The bar also changes between frames, as when it lists the choices.
  const bar = new ResizeObserver(() =>
    requestAnimationFrame(() => play.lastChild?.offsetHeight === barHeight || arrange()),
  );
  play.addEventListener("click", ({ target }) => {
    if (target.matches(".pb-under *:not(summary)")) target.closest("details").open = false;
    if (!target.matches(".pb-sort")) return;
    sorted = !sorted;
    show(last);
  });

  function arrange(afresh = false, scrollAgain = keepScroll(play)) {
    fit(play, afresh);
    log.news.settle();
    seats.show();
    panner.show();
    makeLegible(play);
    const before = play.lastChild?.offsetHeight;
    chooser.advise();
    if (play.lastChild?.offsetHeight > before) return arrange(false, scrollAgain);
    scrollAgain();
    cues.show();
    lens.check();
    barHeight = play.lastChild?.offsetHeight;
  }

  function clear() {
    last = null;
    bar.disconnect();
    lens.hide();
    seats.clear();
    panner.clear();
    closeLog();
    log.clear();
    play.replaceChildren();
    overlay.replaceChildren();
    chooser.show({ options: [], targets: [] });
    cues.show();
  }

  function startClock(isNew) {
    const clock = play.querySelector(".pb-clock");
    if (!clock || (!isNew && clock.getAnimations().length)) return;
    clock.getAnimations().forEach((running) => running.cancel());
    clock.animate(
      { scale: ["1 1", "0 1"] },
      { duration: clock.dataset.seconds * 1000, fill: "both" },
    );
  }

  function show(frame) {
    // One seat's log and cards must never linger on another's screen.
    if (last && last.seat !== frame.seat) clear();
    const before = last && snapshot(play);
    const scrollAgain = keepScroll(play);
    asDrawn(play);
    patch(play, frame.html);
    if (!last) bar.observe(play.lastChild);
    orderHands(play, sorted);
    dress(play);
    chooser.show(frame.choices);
    const moves = log.show(frame, play.querySelector(".pb-news"));
    arrange(!last, scrollAgain);
    const crowded = play.matches(".pb-flowing, :has(.pb-with-board, .pb-result)") || log.news.isCut;
    if (crowded && !frame.opening && log.putBlurbAway()) arrange(false, scrollAgain);
    chooser.settle();
    if (before) animate(play, overlay, before, moves);
    startClock(frame.status !== last?.status || frame.log.at(-1)?.[0] !== last?.log.at(-1)?.[0]);
    painter.framed({ seats: frame.colours, named: frame.named ?? {} });
    last = frame;
  }

  return { show, clear, showScenes: (scenes) => painter.show(scenes) };
}
