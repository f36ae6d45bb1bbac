// Zooms boards by buttons, by a pinch and by the wheel with Ctrl, and pans them by dragging.
// A zoomed board is a large picture in a small window, so a finger pans it by scrolling.

import { makeLegible } from "./legible.js";
import { centreOf, make } from "./patch.js";
import { inSight } from "./scrolling.js";

const STEP = 1.6;
const MOST_SPACE = 1.5; // pixels to a unit of a board, where a space is 100 units
const DRAG = 6; // pixels; a shorter move of the mouse is a click
const TOOLS = [
  ["+", "Zoom in", STEP],
  ["−", "Zoom out", 1 / STEP],
  ["⤢", "Show the whole board", 0],
];

const keyOf = ({ dataset }) => dataset.board ?? `scene ${dataset.scene}`;
const boardAt = (event) => event.target.closest(".pb-window")?.closest(".pb-board");
const windowOf = (board) => board.querySelector(".pb-window");

export class Panner {
  // `onZoom` is called when a board may have changed its size.
  constructor(root, onZoom) {
    Object.assign(this, { root, onZoom, zooms: new Map() });
    const active = { passive: false };
    root.addEventListener("wheel", (event) => this.wheel(event), active);
    for (const name of ["touchstart", "touchmove"]) {
      root.addEventListener(name, (event) => this.pinch(event), active);
    }
    root.addEventListener("pointerdown", (event) => this.grab(event));
    addEventListener("pointermove", (event) => this.drag(event));
    addEventListener("pointerup", () => (this.held = null));
    // A drag or a pinch may end on a choice, and must not make it.
    root.addEventListener(
      "click",
      (event) => this.moved && event.detail && event.stopImmediatePropagation(),
      true,
    );
  }

  clear() {
    this.zooms.clear();
  }

  // After a frame, which shows every board whole.
  show() {
    for (const board of this.root.querySelectorAll(".pb-board")) {
      const tools = board.querySelector(":scope > .pb-tools");
      if (!tools.firstChild) tools.append(...TOOLS.map((tool) => this.button(...tool)));
      if (this.zooms.has(keyOf(board))) this.size(board, this.zooms.get(keyOf(board)));
    }
  }

  button(sign, words, factor) {
    const button = Object.assign(make("button", "", sign), { type: "button", title: words });
    button.setAttribute("aria-label", words);
    button.addEventListener("click", () => {
      const board = button.closest(".pb-board");
      this.zoom(board, factor, this.focusOf(board));
    });
    return button;
  }

  // The buttons zoom on what matters in sight, since the middle of a ring is empty.
  focusOf(board) {
    const view = windowOf(board);
    const own = `[data-piece^="${this.root.querySelector(".pb-mine")?.dataset.seat} "]`;
    const find = (selector) => [...view.querySelectorAll(selector)].filter(inSight);
    const spaces = board.matches("[data-ways]") ? [find("[data-piece]"), find("g > rect")] : [];
    const found = [find(".pb-lit"), find(own), ...spaces].find((each) => each.length) ?? [view];
    const [x, y] = centreOf(view);
    const far = (point) => Math.hypot(point[0] - x, point[1] - y);
    return found.map(centreOf).sort((a, b) => far(a) - far(b))[0];
  }

  size(board, zoom) {
    board.classList.remove("pb-zoomed");
    if (zoom === 1) return;
    const { width, height } = windowOf(board).getBoundingClientRect();
    board.style.setProperty("--zoomed", `${width * zoom}px`);
    board.style.setProperty("--fitted", `${height}px`);
    board.classList.add("pb-zoomed");
  }

  // The point of the board that is under x and y stays there.
  zoom(board, factor, [x, y]) {
    const [view, key] = [windowOf(board), keyOf(board)];
    const [before, was] = [view.firstChild.getBoundingClientRect(), this.zooms.get(key) ?? 1];
    const most = Math.max(3, (MOST_SPACE * board.dataset.size.split(" ")[0] * was) / before.width);
    const zoom = was * factor < 1.005 ? 1 : Math.min(most, was * factor);
    if (zoom === 1) this.zooms.delete(key);
    else this.zooms.set(key, zoom);
    this.size(board, zoom);
    const after = view.firstChild.getBoundingClientRect();
    const growth = after.width / before.width;
    view.scrollBy(
      after.left + (x - before.left) * growth - x,
      after.top + (y - before.top) * growth - y,
    );
    makeLegible(view);
    this.onZoom();
  }

  wheel(event) {
    const board = boardAt(event);
    if (!board || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    const pixels = Math.max(-40, Math.min(40, event.deltaY * (event.deltaMode ? 16 : 1)));
    this.zoom(board, Math.exp(-pixels / 120), [event.clientX, event.clientY]);
  }

  pinch(event) {
    const [a, b] = event.touches;
    if (event.type === "touchstart") this.pinched = b && { board: boardAt(a) ?? boardAt(b) };
    if (!b || !this.pinched?.board?.isConnected) return;
    if (event.cancelable) event.preventDefault();
    const { board, gap: last, middle: from } = this.pinched;
    const gap = Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);
    const middle = [(a.clientX + b.clientX) / 2, (a.clientY + b.clientY) / 2];
    if (last) {
      windowOf(board).scrollBy(from[0] - middle[0], from[1] - middle[1]);
      this.zoom(board, gap / last, middle);
    }
    Object.assign(this, { pinched: { board, gap, middle }, moved: true });
  }

  grab(event) {
    if (!event.isPrimary) return;
    const board = event.button === 0 && boardAt(event);
    this.moved = false;
    this.held = board && { view: windowOf(board), at: [event.clientX, event.clientY] };
  }

  drag({ clientX, clientY, pointerType, isPrimary }) {
    if (!this.held || !isPrimary) return;
    const [dx, dy] = [this.held.at[0] - clientX, this.held.at[1] - clientY];
    this.moved ||= Math.hypot(dx, dy) > DRAG * (pointerType === "touch" ? 2 : 1);
    if (!this.moved || pointerType === "touch") return;
    this.held.view.scrollBy(dx, dy);
    this.held.at = [clientX, clientY];
  }
}
