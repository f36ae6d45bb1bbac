// Movement between two frames. Cards fly from pile to pile and have no identity of their own.

import { centreOf, dress, make, parse } from "./patch.js";
import { inSight } from "./scrolling.js";

const HOP = 130; // milliseconds a space
const FLIGHT = 480;
const calm = matchMedia("(prefers-reduced-motion: reduce)");

function spotOf(element) {
  const { e, f } = element.transform.baseVal.getItem(0).matrix;
  return [e, f];
}

function keyed(root, name) {
  const found = new Map();
  for (const each of root.querySelectorAll(`[data-${name}]`)) {
    const figure = each.closest("figure")?.dataset;
    found.set(`${figure?.board ?? figure?.scene}/${each.dataset[name]}`, each);
  }
  return found;
}

// What `animate` compares the next frame with.
export function snapshot(root) {
  const read = (name, value) =>
    new Map([...keyed(root, name)].map(([k, each]) => [k, value(each)]));
  return {
    pieces: read("piece", (each) => ({ at: Number(each.dataset.at), spot: spotOf(each) })),
    counts: read("count", (each) => Number(each.dataset.value)),
    news: read("new", (each) => each.classList.contains("pb-latest")),
    paths: keyed(root, "path"),
  };
}

// The spaces between two, by the shortest way forwards or else backwards.
function between(ways, from, to) {
  const search = (start, goal) => {
    const routes = new Map([[start, []]]);
    for (const [here, route] of routes) {
      if (here === goal) return route.slice(0, -1);
      for (const step of ways[here].slice(2)) {
        if (!routes.has(step)) routes.set(step, [...route, step]);
      }
    }
    return null;
  };
  const [on, back] = [search(from, to), search(to, from)?.reverse()];
  const route = on && !(back && back.length < 4 && back.length < on.length) ? on : back;
  return (route ?? []).map((place) => ways[place].slice(0, 2));
}

function travel(element, spots, duration, easing = "ease-in-out") {
  const frames = spots.map(([x, y]) => ({ transform: `translate(${x}px, ${y}px)` }));
  element.animate(frames, { duration, easing });
}

function walk(piece, was) {
  const spot = spotOf(piece);
  if (String(spot) === String(was.spot)) return;
  const ways = piece.closest("figure").dataset.ways;
  const via = ways ? between(JSON.parse(ways), was.at, Number(piece.dataset.at)) : [];
  travel(piece, [was.spot, ...via, spot], Math.min(1300, 250 + HOP * via.length));
}

function float(root, counter, change) {
  const note = make("b", `pb-change ${change > 0 ? "pb-up" : ""}`);
  note.textContent = (change > 0 ? "+" : "−") + Number(Math.abs(change).toPrecision(6));
  const box = counter.getBoundingClientRect();
  if (!inSight(counter)) return;
  Object.assign(note.style, { left: `${box.right - 14}px`, top: `${box.top - 8}px` });
  root.append(note);
  const frames = { translate: ["0 0", "0 -8px", "0 -20px"], opacity: [1, 1, 0] };
  note.animate(frames, 1500).onfinish = () => note.remove();
}

function fly(root, overlay, [from, to, count, html], delay) {
  const end = (id) => {
    const pile = [...root.querySelectorAll("[data-pile]")].find((each) => each.dataset.pile === id);
    const seat = root.querySelector(`[data-seat="${parseInt(id)}"]`);
    const card = pile?.querySelector(".pb-card:last-child");
    return [card, pile].find((each) => each?.offsetParent) ?? seat;
  };
  const ends = [end(from), end(to)];
  if (ends.includes(null)) return;
  const frames = ends
    .map(centreOf)
    .map(([x, y]) => ({ left: `${x}px`, top: `${y}px`, opacity: 1 }));
  const ghost = make("div", "pb-flying");
  ghost.append(parse(html));
  if (count > 1) ghost.firstChild.dataset.copies = count;
  dress(ghost);
  overlay.append(ghost);
  const timing = { duration: FLIGHT, delay, easing: "ease-in-out" };
  ghost.animate(frames, timing).onfinish = () => ghost.remove();
}

export function animate(root, overlay, before, moves) {
  const news = [...keyed(root, "new")];
  const fresh = news.filter(([key]) => !before.news.has(key));
  // The latest marks stay lit until others come, so a glance finds the last move.
  const marked = fresh.filter(([, each]) => each.closest("svg"));
  const latest = marked.length ? marked : news.filter(([key]) => before.news.get(key));
  if (latest.length <= 8) latest.forEach(([, each]) => each.classList.add("pb-latest"));
  if (calm.matches || document.hidden) return;
  for (const [, each] of fresh.slice(0, 40)) {
    if (each.closest("svg")) each.animate({ opacity: [0, 1] }, 350);
    else
      each.animate(
        { rotate: ["-300deg", "0deg"], scale: [0.3, 1] },
        { duration: 400, easing: "ease-out" },
      );
  }
  for (const [key, piece] of keyed(root, "piece")) {
    if (before.pieces.has(key)) walk(piece, before.pieces.get(key));
  }
  for (const [key, shape] of keyed(root, "path")) {
    if (before.paths.has(key)) continue;
    const path = shape.dataset.path.split(" ").map((point) => point.split(","));
    travel(shape, [...path, spotOf(shape)], Math.min(1400, 500 + 90 * path.length), "ease-out");
  }
  for (const [key, counter] of keyed(root, "count")) {
    const change = Number(counter.dataset.value) - (before.counts.get(key) ?? NaN);
    if (change) float(overlay, counter, change);
  }
  moves.forEach((move, at) => fly(root, overlay, move, at * Math.min(220, 700 / moves.length)));
}
