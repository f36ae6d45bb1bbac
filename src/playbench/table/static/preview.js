// Shows the cards, and asks again and again whether they have been redrawn.
import { byId, el, fill } from "./dom.js";

const POLL = 400; // milliseconds
let page = { edition: 0, decks: [] };
let known = null; // the pictures of the edition before, so that new ones can glow

const counted = (count, thing) => `${count} ${thing}${count === 1 ? "" : "s"}`;
const total = (cards) => cards.reduce((sum, card) => sum + card.count, 0);

function figure(card, sides, ...caption) {
  const pictures = sides.map((side) =>
    el("img", { src: `/cards/${card[side]}.png`, alt: `${card.name}, ${side}` }),
  );
  const fresh = known && sides.some((side) => !known.has(card[side]));
  const made = el(
    `figure.${card.shape}${fresh ? ".fresh" : ""}`,
    el("div.sides", pictures),
    el("figcaption", caption),
  );
  made.style.setProperty("--mm", card.width);
  return made;
}

function deck({ name, cards }) {
  const wanted = byId("find").value.trim().toLowerCase();
  const shown = cards.filter((card) => `${name} ${card.name}`.toLowerCase().includes(wanted));
  const shared = new Map(shown.filter((card) => !card.own_back).map((card) => [card.back, card]));
  const fronts = shown.map((card) => {
    const sides = card.own_back ? ["front", "back"] : ["front"];
    return figure(card, sides, `× ${card.count}`, card.warnings.map((told) => el("b", told)));
  });
  const backs = [...shared.values()].map((card) => figure(card, ["back"], "Back"));
  const heading = el("h2", name, el("small", counted(total(cards), "card")));
  return shown.length > 0 && el("section", heading, el("div.cards", fronts, backs));
}

function showDecks() {
  const decks = page.decks.map(deck).filter(Boolean);
  fill(byId("decks"), decks, page.decks.length > 0 && !decks.length && el("p", "No card has that name."));
  known = new Set(page.decks.flatMap(({ cards }) => cards.flatMap((card) => [card.front, card.back])));
}

function show() {
  const list = (name, items) => el(name, items.map((item) => el("li", item)));
  document.title = `${page.title} · Playbench`;
  fill(byId("title"), page.title, el("small", "redrawn whenever you save"));
  fill(
    byId("told"),
    page.warnings.length > 0 && list("ul.warnings", page.warnings),
    page.notices.length > 0 &&
      el("details.faint", el("summary", "What was assumed"), list("ul", page.notices)),
  );
  showDecks();
}

async function follow() {
  let trouble;
  try {
    const reply = await fetch(`/cards?seen=${page.edition}`);
    if (reply.status === 200) {
      page = await reply.json();
      show();
    }
    trouble = page.error;
  } catch {
    trouble = "The preview has stopped. Run playbench preview again.";
    page.edition = 0; // the next one counts from the start
  }
  if (byId("error").textContent !== (trouble ?? "")) fill(byId("error"), trouble);
  byId("error").hidden = !trouble;
  setTimeout(follow, POLL);
}

byId("find").addEventListener("input", showDecks);
follow();
