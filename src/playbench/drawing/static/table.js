// The table: shows the frames that playbench.drawing makes, and reports what is chosen.

import { Painter } from "./canvas.js";
import { Chooser } from "./choosing.js";
import { fit } from "./fit.js";
import { Log } from "./log.js";
import { animate, snapshot } from "./motion.js";
import { make, patch } from "./patch.js";
import { addZoom } from "./zoom.js";

export function mount(element, { onAnswer = () => {} } = {}) {
  const table = make("div", "pb-table");
  const play = make("div", "pb-play");
  const overlay = make("div", "pb-overlay");
  overlay.setAttribute("aria-hidden", "true");
  const log = new Log();
  table.append(play, log.element, overlay);
  element.replaceChildren(table);
  const hideZoom = addZoom(play, overlay);
  const chooser = new Chooser(play, onAnswer);
  const painter = new Painter(play);
  let last = null;
  const resized = () => {
    fit(play, true);
    log.toEnd();
  };
  addEventListener("resize", resized);
  // The log is as tall as the room that the page leaves for the table.
  new ResizeObserver(() => requestAnimationFrame(resized)).observe(log.element);

  function clear() {
    last = null;
    hideZoom();
    log.clear();
    play.replaceChildren();
    overlay.replaceChildren();
    chooser.show({ options: [], targets: [] });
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
    patch(play, frame.html);
    chooser.show(frame.choices);
    const moves = log.show(frame, play.querySelector(".pb-news"));
    fit(play, !last);
    chooser.bringIntoView();
    if (before) animate(play, overlay, before, moves);
    startClock(frame.status !== last?.status || frame.log.at(-1)?.[0] !== last?.log.at(-1)?.[0]);
    painter.framed({ seats: frame.colours, named: frame.named ?? {} });
    last = frame;
  }

  return { show, clear, showScenes: (scenes) => painter.show(scenes) };
}
