// Lets a person answer by clicking things on the table, with buttons for whatever is not on it.

import { nearest, step } from "./aiming.js";
import { lieOf, tryOut } from "./laying.js";
import { isAbridged, smallPrint, sourceOf } from "./lens.js";
import { carried, narrow, optionWords } from "./narrowing.js";
import { make } from "./patch.js";
import { inSight, reveal, scrollBack } from "./scrolling.js";

const MAX_BUTTONS = 120; // beyond this, a search box narrows them
const MAX_TAB_STOPS = 16; // beyond this, the table is one stop and the arrows move within it
const FINGER = 24; // pixels
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const COARSE = matchMedia("(pointer: coarse)");
const NOUNS = { card: "card", place: "place", piece: "piece", word: "choice" };

// In the middle of a choice the bar keeps its height, or the hand would move under the finger.
// The news makes room for the buttons that come.
function steady(bar, height) {
  bar.classList.remove("pb-picking");
  bar.style.minHeight = height ? `${height}px` : "";
  if (height && bar.offsetHeight > height) bar.classList.add("pb-picking");
}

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
    this.chosen.pop();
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
    if (bar && !(keepButtons && bar.firstChild)) this.fill(bar, state, lit);
    if (bar) steady(bar.parentNode, this.barHeight);
    if (this.byKeyboard && !this.root.contains(document.activeElement)) {
      if (document.activeElement === document.body) this.root.querySelector(".pb-lit")?.focus();
    }
  }

  words(target) {
    return this.choices.targets[target][1];
  }

  // Each entry is a button's words, what it does, the small print of its card or space, and
  // the picture of its tile.
  entries({ fitting, whole, next }, lit) {
    const drawings = new Map(lit.map((element) => [Number(element.dataset.t), element]).reverse());
    const about = (index) => {
      const found = this.choices.options[index].flatMap((target) => drawings.get(target) ?? []);
      return found.length === 1 ? smallPrint(sourceOf(found[0])) : "";
    };
    const full = (index) => [
      optionWords(this.choices, index),
      () => this.answer(index),
      () => about(index),
      lieOf(this.root, index),
    ];
    const helped = new Set(
      lit.filter((each) => each.closest(".pb-helps")).map((each) => Number(each.dataset.t)),
    );
    const hasButton = (index) => {
      const [only, ...more] = this.choices.options[index];
      return helped.has(-1 - index) || (helped.has(only) && !more.length);
    };
    if (fitting.length === 1 && this.chosen.length) return fitting.map(full);
    if (this.listing) return fitting.filter((index) => !hasButton(index)).map(full);
    const given = new Set(whole);
    const isPlayer = (target) => this.choices.targets[target][0] === "player";
    const entries = whole.map(full);
    for (const [target, leads] of next) {
      // A rival's seat may lie out of sight, and does not look like a button.
      const drawn = drawings.has(target) && !(isPlayer(target) && !helped.has(target));
      if (drawn || leads.every((index) => drawings.has(-1 - index))) continue;
      if (leads.length > 1) entries.push([`${this.words(target)}…`, () => this.choose(target)]);
      else if (!given.has(leads[0])) entries.push(full(leads[0]));
      if (leads.length === 1) given.add(leads[0]);
    }
    return entries;
  }

  nounOf(element) {
    if (element.matches(".pb-dice > *")) return "die";
    if (element.matches(".pb-waiting > *")) return "piece";
    if (element.matches(".pb-edge, :has(> .pb-edge)")) return "line";
    if (this.root.querySelector(`.pb-tiles > [data-t="${element.dataset.t}"]`)) return "tile";
    return NOUNS[this.choices.targets[element.dataset.t]?.[0] ?? "word"];
  }

  fill(bar, state, lit) {
    bar.replaceChildren();
    if (!state.fitting.length) return;
    const lone = state.fitting.length === 1;
    const button = (className, words, act, about = () => "", lie = null) => {
      const made = make("button", className, words);
      const small = lie ? "" : about();
      if (small) made.append(" ", make("small", "", small));
      if (lie) {
        made.classList.add("pb-lie");
        made.setAttribute("aria-label", words);
        made.replaceChildren(lie.cloneNode(true));
        if (this.listing || lone) made.append(make("span", "", this.listing ? words : "Lay it here"));
        for (const name of ["pointerenter", "focus"])
          made.addEventListener(name, () => tryOut(this.root, lie));
      }
      made.type = "button";
      made.addEventListener("click", act);
      return made;
    };
    const entries = this.entries(state, lit);
    const inHelps = lit.filter((each) => each.closest(".pb-helps"));
    const onTable = lit.filter(
      (each) => !inHelps.includes(each) && this.choices.targets[each.dataset.t]?.[0] !== "player",
    );
    const kinds = new Set(onTable.map((each) => this.nounOf(each)));
    const sofar = this.chosen.map((target) => this.words(target)).join(", ");
    const turning = [...state.next.keys()].some((t) => this.choices.targets[t][0] === "turn");
    const hint = onTable.length
      ? `Pick a ${this.root.querySelector(".pb-plenty") ? "" : "glowing "}${[...kinds].join(" or ")}`
      : turning && !lone
        ? "Pick which way it lies"
        : "";
    if (sofar || hint)
      bar.append(make("span", "pb-hint", [sofar, hint].filter(Boolean).join(" → ")));
    if (hint && !sofar) {
      const reading = `Tap a ${[...kinds].join(" or ")} to read or pick it`;
      const twice = `Tap a ${[...kinds].join(" or ")}, and again to pick it`;
      Object.assign(bar.firstChild.dataset, { usual: hint, reading, twice });
    }
    const list = make("div", "pb-list");
    const relist = () => {
      const found = entries.filter(([words]) => words.toLowerCase().includes(this.search));
      found.sort(
        ([a], [b]) => (b.toLowerCase() === this.search) - (a.toLowerCase() === this.search),
      );
      list.replaceChildren(
        ...found.slice(0, MAX_BUTTONS).map((entry) => button("pb-lit", ...entry)),
      );
      if (found.length > MAX_BUTTONS) list.append(`and ${found.length - MAX_BUTTONS} more`);
    };
    this.search = "";
    if (entries.length > MAX_BUTTONS / 3) {
      const box = Object.assign(make("input"), { type: "search", placeholder: "Find a choice" });
      box.setAttribute("aria-label", box.placeholder);
      box.addEventListener("input", () => {
        this.search = box.value.trim().toLowerCase();
        relist();
      });
      bar.append(box);
    }
    relist();
    bar.append(list);
    if (this.chosen.length) bar.append(button("pb-quiet", "Back", () => this.back()));
    const inBar = entries.length + inHelps.length;
    if (onTable.length || this.listing || inBar < state.fitting.length) {
      const toggle = () => {
        this.listing = !this.listing;
        this.light();
      };
      bar.append(button("pb-quiet", this.listing ? "Hide list" : "List choices", toggle));
    }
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
