// The lobby: the games, and the matches that this browser can go back to.

import { api } from "./api.js";
import { button, byId, complain, dialog, el, fill, form, labelled, refill, select, series, showRulebook, when } from "./dom.js";
import { openMatch, recall, remember, takeTokens } from "./memory.js";
import { PACES, seatFields, settingFields } from "./setting.js";

const SHOWN_MATCHES = 4;
const MORE_MATCHES = 200; // asked of the server at a time
const REFRESH = 3000; // milliseconds between looks for a saved rules file

function newMatch(game) {
  const seats = seatFields([
    ["auto", "A bot"],
    ["random", "Bot: random moves"],
    ["search", "Bot: thinks ahead"],
    ["trained", "Bot: learns the game first"],
    ...game.strategies.map((name) => [name, `Bot: ${name}`]),
  ]);
  const setting = settingFields(game, seats.resize);
  const pace = select(PACES, recall("pace", "normal"));
  async function start() {
    remember("pace", pace.value);
    return openMatch(await api("matches", { ...setting.read(), seats: seats.read(), pace: pace.value }));
  }
  const basics = el("div.columns", setting.basics, labelled("Bots’ pace", pace));
  dialog(game.title, form(start, "Start", el("p.faint", game.blurb), game.warning && el("pre.mistake", game.warning), basics, seats.element, setting.options));
}

function playerCount({ seats, best_seats: best }) {
  const span = seats.length > 1 && seats.at(-1) - seats[0] === seats.length - 1;
  return `${span ? `${seats[0]}–${seats.at(-1)}` : seats.join(" or ")} player${seats.at(-1) > 1 ? "s" : ""}${best && seats.length > 1 ? `, best with ${best}` : ""}`;
}

function box(game) {
  const rules = async () => showRulebook(game.title, await api(`games/${encodeURIComponent(game.id)}/rulebook`));
  const made = el("article.paper.game", { "data-game": game.id }, el("h3", game.title));
  made.style.setProperty("--hue", [...game.id].reduce((hue, letter) => (hue * 31 + letter.charCodeAt()) % 360, 7));
  if (game.mistake) {
    made.append(el("pre.mistake", game.mistake), el("p.faint", "Fix it and save, and the game comes back by itself."));
    return made;
  }
  const facts = playerCount(game) + (game.versions.length > 1 ? ` · ${game.versions.length} versions` : "");
  if (game.warning) made.append(el("pre.mistake", game.warning));
  made.append(el("p.blurb", game.blurb), el("div.row",
    el("span.faint.grow", facts),
    game.rulebook && button("Rules", rules, "", { "aria-label": `Rules of ${game.title}` }),
    button("Play", () => newMatch(game), "main", { "aria-label": `Play ${game.title}` }),
  ));
  return made;
}

function matchList({ matches, more, warnings = [] }, open, showOlder) {
  const row = (match) => el("li", el("a", { href: `/match/${match.id}` },
    el("b", match.title),
    el("span.faint", series(match.seats.map((seat) => seat.name || "a free seat"))),
    match.status !== "over" ? el("span.open", match.status === "waiting" ? "Waiting for players" : "Under way")
      : el("span.faint", match.origin === "example" ? "An example game" : match.ending),
    el("time.faint", when(new Date(match.created * 1000))),
  ));
  const [first, rest] = [matches.slice(0, SHOWN_MATCHES), matches.slice(SHOWN_MATCHES)];
  return [
    warnings.map((warning) => el("p.mistake", warning)),
    el("ul.matches", first.map(row)),
    rest.length > 0 && el("details", { open },
      el("summary.faint", `${more ? "Over " : ""}${rest.length} more`),
      el("ul.matches", rest.map(row)),
      more && el("p", button("Show older matches", showOlder)),
    ),
  ];
}

async function knownMatches(limit) {
  const all = recall("host") && (await api(`matches?limit=${limit}`).catch(() => null));
  refill(byId("tools"), Boolean(all), () => all && el("a.button", { href: "/reviews" }, "Reviews"));
  const mine = Object.values(recall("matches", {})).map((each) => each.summary).filter(Boolean);
  return all ? { ...all, host: true } : { matches: mine.sort((a, b) => b.created - a.created) };
}

async function main() {
  takeTokens();
  const [history, own, library] = [el("section"), el("section"), el("div.shelf")];
  const search = el("input.field", { type: "search", placeholder: "Find a game", "aria-label": "Find a game" });
  // A table that was started for some games shows only those. Its host can unfold the rest.
  const folded = el("details", { ontoggle: () => refresh().catch(complain) }, el("summary", "The library"), el("p", search), library);
  let [games, named, host] = [[], [], false];
  let limit = MORE_MATCHES;

  function drawGames() {
    const wanted = search.value.trim().toLowerCase();
    const rest = games.filter((game) => !named.includes(game.id));
    const found = rest.filter((game) => `${game.title} ${game.blurb}`.toLowerCase().includes(wanted));
    const yours = games.filter((game) => named.includes(game.id));
    refill(own, [yours, host], () => yours.length > 0
      && [el("div.heading", el("h2", host ? "Your games" : "At this table")), el("div.shelf", yours.map(box))]);
    refill(library, [found, rest.length], () => (found.length ? found.map(box)
      : el("p.faint", rest.length ? "No game in the library matches." : "Taking the games off the shelf…")));
  }

  async function refresh() {
    const whole = folded.open;
    const [listed, known] = await Promise.all([api(whole ? "games" : "games?named=true"), knownMatches(limit)]);
    if (whole !== folded.open) return;
    ({ games, named } = listed);
    host = Boolean(known.host);
    folded.hidden = !host;
    drawGames();
    const open = Boolean(history.querySelector("details[open]"));
    refill(history, known, () => (known.matches.length > 0 || known.warnings?.length > 0)
      && [el("div.heading", el("h2", "Matches")), matchList(known, open, showOlder)]);
  }

  function showOlder() {
    limit += MORE_MATCHES;
    return refresh();
  }

  search.oninput = drawGames;
  await refresh();
  fill(byId("main"), own, history, named.length ? folded : [el("div.heading", el("h2", "The library"), search), library]);
  setInterval(() => document.hidden || refresh().catch(() => {}), REFRESH);
}

main().catch((error) => fill(byId("main"), el("p", error.message)));
