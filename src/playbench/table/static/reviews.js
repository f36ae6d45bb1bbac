// The host's page of reviews and flags, by game and by the version of its rules.

import { api, request } from "./api.js";
import { askFirst, button, byId, dialog, el, fill, form, labelled, select, spaced, when } from "./dom.js";
import { takeTokens } from "./memory.js";
import { reviewFields } from "./review.js";
import { settingFields } from "./setting.js";

const OUTCOMES = [["won", "Won"], ["shared", "Shared the win"], ["lost", "Did not win"], ["unfinished", "Unfinished"]];
const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

function reviewCard(review, questions) {
  const facts = [
    review.seat === null ? counted(review.players, "player") : `Seat ${review.seat + 1} of ${review.players}`,
    new Map(OUTCOMES).get(review.outcome)?.toLowerCase(),
    review.minutes !== null && (review.minutes < 1 ? "under a minute" : `${Math.round(review.minutes)} min`),
    when(new Date(review.created)),
  ];
  const options = Object.entries(review.options).map(([name, value]) => `${spaced(name)} ${value}`);
  return el("article.paper.stack",
    el("div.row", el("h3.grow", review.name || "Anonymous"), review.again && el("span.score", `Again: ${review.again} of 5`)),
    el("p.faint", { title: options.join(", ") }, facts.filter(Boolean).join(" · "), " · ",
      review.match ? el("a", { href: `/match/${review.match}` }, "the match") : "on paper"),
    el("dl", Object.entries(questions).filter(([name]) => review[name]).map(([name, words]) => [el("dt", words), el("dd.written", review[name])])),
    corrections(review),
  );
}

function flagCard(flags) {
  const line = (flag) => [
    el("dt", `${flag.name}, `, el("a", { href: `/match/${flag.match}?turn=${flag.turn}&answers=${flag.answers}` }, `turn ${flag.turn}`)),
    el("dd.written", flag.note || "(no note)"),
  ];
  return el("article.paper.stack", el("h3", "Flagged moments"), el("dl", flags.map(line)));
}

async function download(name) {
  const href = URL.createObjectURL(await (await request(name)).blob());
  el("a", { href, download: name }).click();
}

// A new review, or an `old` one to correct. That keeps its rules unless its game is changed.
async function paperReview(old) {
  const games = (await api("games")).games.filter((each) => !each.mistake);
  const { fields, read } = await reviewFields(old);
  const game = select(games.map((each) => [each.id, each.title]), old?.game, { onchange: () => chooseGame() });
  const number = (value, step = 1) => el("input.field", { type: "number", min: step === 1 ? 1 : 0, step, value: value ?? "" });
  const name = el("input.field", { maxLength: 40, value: old?.name ?? "" });
  const [seat, minutes] = [number(old && old.seat !== null ? old.seat + 1 : null), number(old?.minutes, "any")];
  const outcome = select([["", "Not recorded"], ...OUTCOMES], old?.outcome ?? "");
  let [setting, touched] = [null, !old];
  const part = el("div.stack", { oninput: () => (touched = true) });
  function chooseGame(earlier) {
    setting = settingFields(games[game.selectedIndex], undefined, earlier);
    fill(part, el("div.columns", labelled("Game", game), setting.basics), setting.options);
  }
  async function save(filled) {
    const about = { name: name.value, seat: seat.value ? seat.value - 1 : null, outcome: outcome.value || null, minutes: Number(minutes.value) || null };
    const [played, review] = [touched ? { ...setting.read(), players: setting.players() } : null, { ...read(filled), ...about }];
    await (old ? api(`reviews/${old.id}`, { setting: played, review }, "PUT") : api("reviews", { ...played, review }));
    box.close();
    await main();
  }
  if (!old || game.value === old.game) chooseGame(old);
  const who = el("div.columns", labelled("Name", name), labelled("Seat", seat), labelled("Result", outcome), labelled("Minutes played", minutes));
  const box = dialog("A review from paper", form(save, "Save review", part, who, fields));
}

function corrections(review) {
  async function remove() {
    await api(`reviews/${review.id}`, undefined, "DELETE");
    await main();
  }
  const warning = review.match ? "It cannot be brought back, even by importing a file again. The match and its flags stay." : "It cannot be brought back.";
  return el("div.row.end",
    !review.match && button("Correct", () => paperReview(review)),
    button("Delete…", () => askFirst("Delete this review?", warning, "Delete it", remove), "danger"),
  );
}

async function main() {
  const [{ reviews, flags, warnings }, { games }, { questions }] = await Promise.all(["reviews", "games?named=true", "questions"].map((path) => api(path)));
  // The library is slow to load, and most tables are for one game.
  if ([...reviews, ...flags].some(({ game }) => !games.some(({ id }) => id === game))) games.push(...(await api("games")).games);
  const groups = new Map();
  for (const each of [...reviews, ...flags].sort((a, b) => b.created.localeCompare(a.created))) {
    const key = JSON.stringify([each.game, each.version, each.fingerprint]);
    groups.set(key, [...(groups.get(key) ?? []), each]);
  }
  const section = (things) => {
    const [{ game, version, fingerprint }] = things;
    const now = games.find((each) => each.id === game);
    const [flagged, written] = [true, false].map((is) => things.filter((each) => "note" in each === is));
    const age = now?.fingerprint ? (now.fingerprint === fingerprint ? " (current)" : " (since changed)") : "";
    return [
      el("div.heading", el("h2", `${now?.title ?? game} · ${version}`), el("span.faint", `${counted(written.length, "review")} · rules ${fingerprint.slice(0, 8)}${age}`)),
      el("div.reviews", written.map((review) => reviewCard(review, questions)), flagged.length > 0 && flagCard(flagged.reverse())),
    ];
  };
  const empty = el("p.faint", "No reviews yet. Players are asked for one when a match ends.");
  const damage = warnings.map((warning) => el("p.mistake", warning));
  const exports = el("div.row.end",
    reviews.length > 0 && button("Export reviews as CSV", () => download("reviews.csv")),
    flags.length > 0 && button("Export flags as CSV", () => download("flags.csv")),
  );
  fill(byId("main"), damage, exports, groups.size || damage.length ? [...groups.values()].map(section) : empty);
  fill(byId("tools"), button("Add from paper", () => paperReview()));
}

takeTokens();
main().catch((error) => fill(byId("main"), el("p", error.message)));
