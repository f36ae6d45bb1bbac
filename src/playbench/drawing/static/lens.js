// Shows a card large: under the mouse, on keyboard focus, or when a finger taps or rests on it.
// A finger also gets the words of a space or a piece, which a mouse gets as a tooltip.

import { centreOf, make } from "./patch.js";

const PAUSE = 350;
const ADRIFT = 40; // pixels
const TITLED = "g:has(> title)";
const shows = (element) => element.checkVisibility?.({ visibilityProperty: true }) ?? true;
const wordsIn = (text) => text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];

// The card, piece or space that an element stands for. A place that glows lies over its space.
export function sourceOf(element) {
  if (!element.matches(".pb-places > *")) return element.closest(`[data-face], ${TITLED}`);
  const [x, y] = centreOf(element);
  return [...element.closest("svg").querySelectorAll(`:scope > ${TITLED}`)].find((space) => {
    const box = space.querySelector("rect, path, circle")?.getBoundingClientRect();
    return box && Math.hypot(box.x + box.width / 2 - x, box.y + box.height / 2 - y) < 2;
  });
}

// What a card or a space says beyond its name.
export function smallPrint(source) {
  if (source?.matches(TITLED)) return source.firstChild.textContent.replace(/^.*?([.!?] |$)/s, "");
  const parts = [...(source?.querySelectorAll(".pb-text, .pb-facts > span") ?? [])];
  const plain = (node) =>
    node.alt ?? node.data ?? ([...node.childNodes].map(plain).join("") || " ");
  return parts.map(plain).join(" · ");
}

// Whether a card or a space says something that is not on show.
export function isAbridged(source) {
  if (!source || source.matches("[data-piece], .pb-marks > *")) return false;
  if (source.matches("[data-face]")) {
    return ![...source.querySelectorAll(".pb-text, .pb-facts > span")].every(shows);
  }
  const texts = [...source.querySelectorAll("text:not([data-fine])")];
  const shown = new Set(texts.flatMap((text) => wordsIn(text.textContent)));
  return wordsIn(source.firstChild.textContent).some((word) => !shown.has(word));
}

export class Lens {
  constructor(root, table) {
    Object.assign(this, { table, element: make("div", "pb-zoom") });
    root.addEventListener("pointerdown", (event) => {
      this.hide();
      this.rested = false;
      this.byFinger = event.pointerType === "touch";
      if (this.byFinger) this.soon(event.target.closest("[data-face]"), true);
    });
    root.addEventListener("pointerup", () => this.byFinger && clearTimeout(this.timer));
    root.addEventListener("pointercancel", () => {
      this.offer?.dropped();
      this.hide();
    });
    root.addEventListener("pointerover", ({ pointerType, target }) => {
      if (pointerType !== "touch") this.soon(target.closest("[data-face]"));
    });
    root.addEventListener("pointerout", (event) => event.pointerType === "touch" || this.hide());
    root.addEventListener("focusin", ({ target }) => {
      if (target.matches(".pb-card:focus-visible")) this.soon(target);
    });
    root.addEventListener("focusout", () => this.byFinger || this.hide());
    root.addEventListener("contextmenu", (event) => this.byFinger && event.preventDefault());
    root.addEventListener("scroll", () => this.check(), { capture: true, passive: true });
    // A long press reads a card, and must not also play it.
    root.addEventListener("click", (event) => this.rested && event.stopPropagation(), true);
    this.element.addEventListener("click", () => this.drop());
  }

  hide() {
    clearTimeout(this.timer);
    this.element.remove();
    this.source = null;
  }

  drop() {
    if (this.source) this.offer?.dropped();
    this.hide();
  }

  // After a frame or a scroll, which may have moved the card or put another in its place.
  check() {
    const { source, at, words } = this;
    if (!source) return;
    const [x, y] = centreOf(source);
    if (this.wordsOf(source) !== words || Math.hypot(x - at[0], y - at[1]) > ADRIFT) this.drop();
  }

  wordsOf(source) {
    if (source.matches("[data-face]")) return source.textContent;
    return source.matches(TITLED)
      ? source.firstChild.textContent
      : source.getAttribute("aria-label");
  }

  soon(source, byFinger = false) {
    this.hide();
    if (!source?.querySelector(".pb-text, .pb-title, .pb-facts, title")) return;
    this.timer = setTimeout(() => {
      this.rested = byFinger;
      this.show(source, byFinger);
    }, PAUSE);
  }

  // With an `offer`, it has a button to `choose` with, and says if it is `dropped` instead.
  show(source, byFinger = true, offer = null) {
    const lens = this.element;
    if (!source?.isConnected) return;
    Object.assign(this, { source, offer, words: this.wordsOf(source), at: centreOf(source) });
    if (source.matches("[data-face]")) {
      const copy = source.cloneNode(true);
      copy.classList.remove("pb-lit", "pb-chosen", "pb-aimed");
      for (const name of ["data-t", "data-picked", "tabindex", "role"]) copy.removeAttribute(name);
      lens.replaceChildren(copy);
    } else lens.replaceChildren(make("p", "pb-tip", this.words.replaceAll("**", "")));
    if (offer) {
      const button = Object.assign(make("button", "", "Choose"), { type: "button" });
      button.addEventListener("click", offer.choose);
      lens.append(button);
    }
    lens.classList.toggle("pb-tapped", byFinger);
    lens.setAttribute("aria-hidden", !offer);
    this.table.append(lens);
    const [box, own] = [source.getBoundingClientRect(), lens.getBoundingClientRect()];
    // Clear of the thing itself and of the places beside it, where the next tap may land.
    const gap = source.closest("svg") ? 40 : 12;
    let [left, top] = [box.left + (box.width - own.width) / 2, box.top - own.height - gap];
    if (top < 6) top = box.bottom + gap;
    if (top + own.height > innerHeight - 6) {
      left = box.left > innerWidth - box.right ? box.left - own.width - 8 : box.right + 8;
    }
    lens.style.left = `${Math.max(6, Math.min(left, innerWidth - own.width - 6))}px`;
    lens.style.top = `${Math.max(6, Math.min(top, innerHeight - own.height - 6))}px`;
  }
}
