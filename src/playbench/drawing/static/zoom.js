// Shows a card large: under the mouse, on keyboard focus, or under a finger that rests on it.
// A finger also gets the words of a space or a piece, which a mouse gets as a tooltip.

import { make } from "./patch.js";

const PAUSE = 350;

export function addZoom(root, overlay) {
  const lens = make("div", "pb-zoom");
  let timer;
  let pressed = false;
  const hide = () => {
    clearTimeout(timer);
    lens.remove();
  };
  const show = (card) => {
    if (!card.isConnected) return;
    if (card.matches("[data-face]")) {
      const copy = card.cloneNode(true);
      copy.classList.remove("pb-lit", "pb-chosen");
      for (const name of ["data-t", "data-picked", "tabindex"]) copy.removeAttribute(name);
      lens.replaceChildren(copy);
    } else if (card.matches("g"))
      lens.replaceChildren(make("p", "pb-tip", card.firstChild.textContent));
    else return;
    overlay.append(lens);
    const [box, own] = [card.getBoundingClientRect(), lens.getBoundingClientRect()];
    const left = box.left + (box.width - own.width) / 2;
    const top = box.top > own.height + 16 ? box.top - own.height - 10 : box.bottom + 10;
    lens.style.left = `${Math.max(6, Math.min(left, innerWidth - own.width - 6))}px`;
    lens.style.top = `${Math.max(6, Math.min(top, innerHeight - own.height - 6))}px`;
  };
  const soon = (event) => {
    hide();
    pressed = false;
    const touch = event.pointerType === "touch";
    const card = event.target.closest(touch ? "[data-face], g:has(> title)" : "[data-face]");
    if (!card?.querySelector(".pb-text, .pb-title, .pb-facts, title")) return;
    const open = () => {
      pressed = touch;
      show(card);
    };
    timer = setTimeout(open, touch && !card.matches(".pb-lit") ? 0 : PAUSE);
  };
  root.addEventListener("pointerover", soon);
  root.addEventListener(
    "focusin",
    (event) => event.target.matches(":focus-visible") && soon(event),
  );
  root.addEventListener("focusout", hide);
  root.addEventListener("pointerout", (event) => (pressed ? null : hide()));
  root.addEventListener("contextmenu", (event) => pressed && event.preventDefault());
  // A long press reads a card, and must not also play it.
  root.addEventListener(
    "click",
    (event) => {
      if (pressed && event.target.closest(".pb-card.pb-lit")) event.stopPropagation();
      else if (!pressed) hide();
    },
    true,
  );
  addEventListener("scroll", hide, { passive: true });
  return hide;
}
