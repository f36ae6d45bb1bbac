// The hint and the buttons in the question's bar, for whatever cannot be clicked on the table.

import { lieOf, tryOut } from "./laying.js";
import { smallPrint, sourceOf } from "./lens.js";
import { optionWords } from "./narrowing.js";
import { make } from "./patch.js";

const MAX_BUTTONS = 120; // beyond this, a search box narrows them
const NOUNS = { card: "card", place: "place", piece: "piece", word: "choice" };

// Each entry is a button's words, what it does, the small print of its card or space, and
// the picture of its tile.
function entriesOf(chooser, { fitting, whole, next }, lit) {
  const drawings = new Map(lit.map((element) => [Number(element.dataset.t), element]).reverse());
  const about = (index) => {
    const found = chooser.choices.options[index].flatMap((target) => drawings.get(target) ?? []);
    // Not the text of one card of a pair, when the other is chosen already.
    const picked = chooser.chosen.some((target) => chooser.choices.targets[target][0] === "card");
    return found.length === 1 && !picked ? smallPrint(sourceOf(found[0])) : "";
  };
  const full = (index) => [
    optionWords(chooser.choices, index),
    () => chooser.answer(index),
    () => about(index),
    lieOf(chooser.root, index),
  ];
  const helped = new Set(
    lit.filter((each) => each.closest(".pb-helps")).map((each) => Number(each.dataset.t)),
  );
  const hasButton = (index) => {
    const [only, ...more] = chooser.choices.options[index];
    return helped.has(-1 - index) || (helped.has(only) && !more.length);
  };
  if (fitting.length === 1 && chooser.chosen.length) return fitting.map(full);
  if (chooser.listing) return fitting.filter((index) => !hasButton(index)).map(full);
  const given = new Set(whole);
  const isPlayer = (target) => chooser.choices.targets[target][0] === "player";
  const entries = whole.map(full);
  for (const [target, leads] of next) {
    // A rival's seat may lie out of sight, and does not look like a button.
    const drawn = drawings.has(target) && !(isPlayer(target) && !helped.has(target));
    if (drawn || leads.every((index) => drawings.has(-1 - index))) continue;
    const onward = [`${chooser.words(target)}…`, () => chooser.choose(target)];
    if (leads.length > 1) entries.push(onward);
    else if (!given.has(leads[0])) entries.push(full(leads[0]));
    if (leads.length === 1) given.add(leads[0]);
  }
  return entries;
}

function nounOf(chooser, element) {
  if (element.matches(".pb-dice > *")) return "die";
  if (element.matches(".pb-waiting > *")) return "piece";
  if (element.matches(".pb-edge, :has(> .pb-edge)")) return "line";
  if (chooser.root.querySelector(`.pb-tiles > [data-t="${element.dataset.t}"]`)) return "tile";
  return NOUNS[chooser.choices.targets[element.dataset.t]?.[0] ?? "word"];
}

export function fill(chooser, bar, state, lit) {
  bar.replaceChildren();
  bar.classList.toggle("pb-listing", Boolean(chooser.listing && state.fitting.length));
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
      const caption = chooser.listing ? words : lone && "Lay it here";
      if (caption) made.append(make("span", "", caption));
      for (const name of ["pointerenter", "focus"])
        made.addEventListener(name, () => tryOut(chooser.root, lie));
    }
    made.type = "button";
    made.addEventListener("click", act);
    return made;
  };
  const entries = entriesOf(chooser, state, lit);
  const inHelps = lit.filter((each) => each.closest(".pb-helps"));
  const onTable = lit.filter(
    (each) => !inHelps.includes(each) && chooser.choices.targets[each.dataset.t]?.[0] !== "player",
  );
  const kinds = [...new Set(onTable.map((each) => nounOf(chooser, each)))].join(" or ");
  const wordy = chooser.chosen.every((target) => chooser.choices.targets[target][0] === "word");
  const sofar = chooser.chosen.map((target) => chooser.words(target)).join(wordy ? " " : ", ");
  const turning = [...state.next.keys()].some((t) => chooser.choices.targets[t][0] === "turn");
  const hint = onTable.length
    ? `Pick a ${chooser.root.querySelector(".pb-plenty") ? "" : "glowing "}${kinds}`
    : turning && !lone
      ? "Pick which way it lies"
      : "";
  if (sofar || hint)
    bar.append(make("span", "pb-hint", [sofar, hint].filter(Boolean).join(" → ")));
  if (hint && !sofar) {
    const reading = `Tap a ${kinds} to read or pick it`;
    const twice = `Tap a ${kinds}, and again to pick it`;
    Object.assign(bar.firstChild.dataset, { usual: hint, reading, twice });
  }
  const list = make("div", "pb-list");
  const relist = (search = "") => {
    const found = entries.filter(([words]) => words.toLowerCase().includes(search));
    found.sort(([a], [b]) => (b.toLowerCase() === search) - (a.toLowerCase() === search));
    list.replaceChildren(
      ...found.slice(0, MAX_BUTTONS).map((entry) => button("pb-lit", ...entry)),
    );
    if (found.length > MAX_BUTTONS) list.append(`and ${found.length - MAX_BUTTONS} more`);
  };
  if (entries.length > MAX_BUTTONS / 3) {
    const box = Object.assign(make("input"), { type: "search", placeholder: "Find a choice" });
    box.setAttribute("aria-label", box.placeholder);
    box.addEventListener("input", () => relist(box.value.trim().toLowerCase()));
    bar.append(box);
  }
  relist();
  bar.append(list);
  if (chooser.chosen.length) bar.append(button("pb-quiet", "Back", () => chooser.back()));
  const inBar = entries.length + inHelps.length;
  if (onTable.length || chooser.listing || inBar < state.fitting.length) {
    const toggle = () => {
      chooser.listing = !chooser.listing;
      chooser.light();
    };
    bar.append(button("pb-quiet", chooser.listing ? "Hide list" : "List choices", toggle));
  }
}

// In the middle of a choice the bar keeps its height, or the hand would move under the finger.
// The news makes room for the buttons that come.
export function steady(bar, height) {
  bar.classList.remove("pb-picking");
  bar.style.minHeight = height ? `${height}px` : "";
  if (height && bar.offsetHeight > height) bar.classList.add("pb-picking");
}
