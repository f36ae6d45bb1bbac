// Lets a person answer by clicking things on the table, or the buttons under it.

import { nearest, step } from "./aiming.js";
import { fill, steady } from "./buttons.js";
import { lieOf, tryOut } from "./laying.js";
import { isAbridged, sourceOf } from "./lens.js";
import { carried, narrow, optionWords } from "./narrowing.js";
import { inSight, reveal, scrollBack } from "./scrolling.js";

const MAX_TAB_STOPS = 16; // beyond this, the table is one stop and the arrows move within it
const FINGER = 24; // pixels
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const COARSE = matchMedia("(pointer: coarse)");

export class Chooser {
  constructor(root, lens, onAnswer) {
    Object.assign(this, { root, lens, onAnswer, chosen: [] });
    this.choices = { options: [], targets: [] };
    root.addEventListener("click", (event) => this.click(event));
    // Not every browser says on the click itself what made it.
    root.addEventListener(
      "pointerdown",
      (event) => (this.byFinger = event.pointerType === "touch"),
    );
    document.addEventListener("keydown", (event) => this.press(event));
  }

  show(choices) {
    const key = JSON.stringify(choices);
    const same = key === this.key && !this.answered;
    if (!same)
      Object.assign(this, { chosen: carried(this.chosen, this.choices, choices), listing: false });
    Object.assign(this, { key, choices, answered: false, isNew: !same });
    this.light(same);
  }

  // Once a frame has been laid out.
  settle() {
    if (!this.isNew) return;
    scrollBack(this.root);
    this.bringIntoView();
  }

  // Nobody taps a card to read it if they think that the tap would play it.
  advise() {
    const hint = this.root.querySelector(".pb-hint");
    const lit = [...this.root.querySelectorAll(".pb-felt .pb-lit, .pb-spread .pb-lit")];
    const reads = (each) => isAbridged(sourceOf(each)) && this.needsTwoTaps(each);
    if (!hint?.dataset.usual || !COARSE.matches) return;
    const twice = lit.every((each) => this.needsTwoTaps(each));
    hint.textContent = hint.dataset[lit.every(reads) ? "reading" : twice ? "twice" : "usual"];
  }

  // On a small screen the things to pick may lie out of sight. One of each is enough.
  bringIntoView() {
    const lit = [...this.root.querySelectorAll(".pb-felt .pb-lit")];
    const inBar = [...this.root.querySelectorAll(".pb-tiles > .pb-lit")].map((e) => e.dataset.t);
    const sought = lit.filter((each) => !inBar.includes(each.dataset.t));
    const seen = new Set(sought.filter(inSight).map((each) => each.dataset.t));
    if (sought.some((each) => !seen.has(each.dataset.t))) reveal(sought);
    // With nothing to pick there, it is the player's own pawn that they look for.
    const seat = this.root.querySelector(".pb-mine")?.dataset.seat;
    const pawns = [...this.root.querySelectorAll(`.pb-middle [data-piece^="${seat} "]`)];
    const lost = pawns.length === 1 && !pawns[0].closest(".pb-zoomed") && !inSight(pawns[0]);
    if (lost && !lit.some((each) => each.closest(".pb-common"))) reveal(pawns);
  }

  // Nothing more can be chosen until the next frame, or the same one after a refusal.
  answer(index) {
    Object.assign(this, { answered: true, chosen: [] });
    this.light();
    this.onAnswer(index);
  }

  choose(target) {
    if (target < 0) return this.answer(-1 - target);
    this.chosen.push(target);
    const link = this.linkAfter(this.chosen);
    if (link !== undefined) return this.choose(link);
    const { fitting } = narrow(this.choices, this.chosen);
    // A lone option is given at once, unless it would spend a card that was never clicked.
    const unseen = (t) => this.choices.targets[t][0] !== "word" && !this.chosen.includes(t);
    if (fitting.length === 1 && !this.choices.options[fitting[0]].some(unseen)) {
      this.answer(fitting[0]);
    } else {
      this.light();
      this.bringIntoView();
    }
  }

  // A word that every fitting option has next, such as "for" in a swap, needs no click.
  linkAfter(chosen) {
    const { fitting, whole, next } = narrow(this.choices, chosen);
    const [only, ...others] = next.keys();
    const sole = chosen.length && fitting.length > 1 && !whole.length && !others.length;
    return sole && this.choices.targets[only]?.[0] === "word" ? only : undefined;
  }

  // Options name the first of several equal cards, and the second only along with it.
  // So whichever is clicked first stands for the first.
  twinOf(element, next) {
    const target = Number(element.dataset.t);
    if (!element.matches("[data-face]") || this.chosen.includes(target)) return undefined;
    return [...element.parentNode.querySelectorAll("[data-face]")].find((each) => {
      const other = Number(each.dataset.t);
      const follows = (option) => !option.includes(target) || option.includes(other);
      const equal = next.has(other) && other < target && each.innerHTML === element.innerHTML;
      return equal && this.choices.options.every(follows);
    });
  }

  take(element) {
    const first = this.twinOf(element, narrow(this.choices, this.chosen).next);
    if (first) [first.dataset.t, element.dataset.t] = [element.dataset.t, first.dataset.t];
    this.choose(Number(element.dataset.t));
  }

  back() {
    do this.chosen.pop();
    while (this.linkAfter(this.chosen) !== undefined);
    this.light();
    this.bringIntoView();
  }

  light(keepButtons = false) {
    if (keepButtons) this.aimed?.classList.add("pb-aimed");
    else this.aim(null);
    const state = narrow(this.answered ? { options: [] } : this.choices, this.chosen);
    const lit = [];
    for (const element of this.root.querySelectorAll("[data-t], [tabindex]")) {
      if (element.closest(".pb-buttons")) continue;
      const target = Number(element.dataset.t ?? NaN);
      const open = () => state.next.has(target) || Boolean(this.twinOf(element, state.next));
      const on = target < 0 ? state.fitting.includes(-1 - target) : open();
      element.classList.toggle("pb-lit", on);
      element.classList.toggle("pb-chosen", this.chosen.includes(target));
      if (!on) {
        element.removeAttribute("tabindex");
        continue;
      }
      lit.push(element);
      element.setAttribute("role", "button");
      const words = target < 0 ? optionWords(this.choices, -1 - target) : this.words(target);
      element.setAttribute("aria-label", words);
    }
    lit.forEach((each, at) =>
      each.setAttribute("tabindex", at && lit.length > MAX_TAB_STOPS ? -1 : 0),
    );
    const lone = state.fitting.length === 1;
    tryOut(this.root, lone && lieOf(this.root, state.fitting[0]));
    const bar = this.root.querySelector(".pb-buttons");
    if (!this.chosen.length) this.barHeight = null;
    else this.barHeight ??= bar?.parentNode.offsetHeight;
    if (bar && !(keepButtons && bar.firstChild)) fill(this, bar, state, lit);
    if (bar) steady(bar.parentNode, this.barHeight);
    if (this.byKeyboard && !this.root.contains(document.activeElement)) {
      if (document.activeElement === document.body) this.root.querySelector(".pb-lit")?.focus();
    }
  }

  words(target) {
    return this.choices.targets[target][1];
  }

  // Marks what a second tap will choose, and shows all that it says.
  aim(element) {
    if (this.aimed) this.lens.hide();
    this.aimed?.classList.remove("pb-aimed");
    this.aimed = element;
    if (!element) return;
    element.classList.add("pb-aimed");
    this.lens.show(sourceOf(element) ?? element, true, {
      choose: () => this.aimed === element && this.take(element),
      dropped: () => this.aim(null),
    });
  }

  // A move cannot be taken back. A finger easily misses a small place, and cannot point at a card
  // to read it. Against the clock, a player knows the cards and has no time for two taps.
  needsTwoTaps(element) {
    const { width, height } = element.getBoundingClientRect();
    const hurried = this.root.querySelector(".pb-hurried");
    return Math.max(width, height) < FINGER || (!hurried && isAbridged(sourceOf(element)));
  }

  click(event) {
    if (event.detail) this.byKeyboard = false;
    if (event.target.closest(".pb-felt button, .pb-under")) return;
    const seat = event.target.closest(".pb-seat")?.querySelector("header.pb-lit");
    const element = event.target.closest(".pb-lit[data-t]") ?? nearest(event) ?? seat;
    const first = element && this.byFinger && element !== this.aimed && this.needsTwoTaps(element);
    this.aim(first ? element : null);
    if (first) return;
    if (element) this.take(element);
    else if (event.target.closest(".pb-chosen")) this.back();
    else if (this.byFinger) this.lens.show(sourceOf(event.target));
  }

  press(event) {
    const focus = document.activeElement;
    const elsewhere = focus !== document.body && !this.root.contains(focus);
    if (elsewhere || focus.matches("input") || event.ctrlKey || event.metaKey || event.altKey)
      return;
    const lit = [...this.root.querySelectorAll(".pb-lit")];
    if (!lit.length) return;
    this.byKeyboard = true;
    if (event.key === "Escape" && this.chosen.length) this.back();
    else if (event.key in ARROWS) step(lit, focus, ARROWS[event.key]);
    else if ((event.key === "Enter" || event.key === " ") && focus.matches(".pb-lit[data-t]")) {
      if (!event.repeat) this.take(focus);
    } else return;
    event.preventDefault();
  }
}
