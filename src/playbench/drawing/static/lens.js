// Shows a card large: under the mouse, on keyboard focus, or when a finger taps or rests on it.
// A finger also gets the words of a space or a piece, which a mouse gets as a tooltip.

import { centreOf, make } from "./patch.js";

const PAUSE = 350;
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
  if (source?.matches(TITLED)) return source.firstChild.textContent.split(". ").slice(1).join(". ");
  const parts = [...(source?.querySelectorAll(".pb-text, .pb-facts > span") ?? [])];
  const plain = (node) => node.alt ?? node.data ?? ([...node.childNodes].map(plain).join("") || " ");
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
  constructor(root, overlay) {
    Object.assign(this, { overlay, element: make("div", "pb-zoom") });
    root.addEventListener("pointerdown", (event) => {
      this.hide();
      this.rested = false;
      this.byFinger = event.pointerType === "touch";
      if (this.byFinger) this.soon(event.target.closest("[data-face]"), true);
    });
    root.addEventListener("pointerup", () => this.byFinger && clearTimeout(this.timer));
    root.addEventListener("pointercancel", () => clearTimeout(this.timer));
    root.addEventListener("pointerover", ({ pointerType, target }) => {
      if (pointerType !== "touch") this.soon(target.closest("[data-face]"));
    });
    root.addEventListener("pointerout", (event) => event.pointerType === "touch" || this.hide());
    root.addEventListener("focusin", ({ target }) => {
      if (target.matches(":focus-visible")) this.soon(sourceOf(target));
    });
    root.addEventListener("focusout", () => this.byFinger || this.hide());
    root.addEventListener("contextmenu", (event) => this.byFinger && event.preventDefault());
    root.addEventListener("scroll", () => this.hide(), { capture: true, passive: true });
    // A long press reads a card, and must not also play it.
    root.addEventListener("click", (event) => this.rested && event.stopPropagation(), true);
    this.element.addEventListener("click", () => this.hide());
  }

  hide() {
    clearTimeout(this.timer);
    this.element.remove();
    this.source = null;
  }

  // After a frame, which may have put another card where this one was.
  check() {
    if (!this.source?.isConnected || this.wordsOf(this.source) !== this.words) this.hide();
  }

  wordsOf(source) {
    return (source.matches("g") ? source.firstChild : source).textContent;
  }

  soon(source, byFinger = false) {
    this.hide();
    if (!source?.querySelector(".pb-text, .pb-title, .pb-facts, title")) return;
    this.timer = setTimeout(() => {
      this.rested = byFinger;
      this.show(source, byFinger);
    }, PAUSE);
  }

  // With `choose`, it has a button that says `label`.
  show(source, byFinger = true, label = "", choose = null) {
    const lens = this.element;
    if (!source?.isConnected) return;
    Object.assign(this, { source, words: this.wordsOf(source) });
    if (source.matches("[data-face]")) {
      const copy = source.cloneNode(true);
      copy.classList.remove("pb-lit", "pb-chosen", "pb-aimed");
      for (const name of ["data-t", "data-picked", "tabindex", "role"]) copy.removeAttribute(name);
      lens.replaceChildren(copy);
    } else lens.replaceChildren(make("p", "pb-tip", this.words.replaceAll("**", "")));
    if (choose) {
      const button = Object.assign(make("button", "", label), { type: "button", tabIndex: -1 });
      button.addEventListener("click", choose);
      lens.append(button);
    }
    lens.classList.toggle("pb-tapped", byFinger);
    this.overlay.append(lens);
    const [box, own] = [source.getBoundingClientRect(), lens.getBoundingClientRect()];
    // Never over the thing itself, or a second tap on that would land here.
    let [left, top] = [box.left + (box.width - own.width) / 2, box.top - own.height - 14];
    if (top < 6) top = box.bottom + 10;
    if (top + own.height > innerHeight - 6) {
      left = box.left > innerWidth - box.right ? box.left - own.width - 8 : box.right + 8;
    }
    lens.style.left = `${Math.max(6, Math.min(left, innerWidth - own.width - 6))}px`;
    lens.style.top = `${Math.max(6, Math.min(top, innerHeight - own.height - 6))}px`;
  }
}
