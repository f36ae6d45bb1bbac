// Finds the choice that a click or an arrow key means.

import { centreOf } from "./patch.js";

// An edge is thin, so a click on the board takes the nearest one within reach of a finger.
export function nearest(event) {
  let [best, reach] = [null, 24];
  for (const each of event.target.closest("svg")?.querySelectorAll(".pb-lit") ?? []) {
    const [x, y] = centreOf(each);
    const far = Math.hypot(x - event.clientX, y - event.clientY);
    if (far < reach) [best, reach] = [each, far];
  }
  return best;
}

export function step(lit, from, [dx, dy]) {
  if (!lit.includes(from)) return lit[0].focus();
  const [x, y] = centreOf(from);
  let [best, least] = [from, Infinity];
  for (const each of lit) {
    const [ex, ey] = centreOf(each);
    const ahead = (ex - x) * dx + (ey - y) * dy;
    const cost = ahead + 1.5 * Math.abs((ex - x) * dy - (ey - y) * dx);
    if (ahead > 2 && cost < least) [best, least] = [each, cost];
  }
  best.focus();
}
