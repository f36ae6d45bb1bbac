// The host's page of reviews and flags, by game and by the version of its rules.

import { api, request } from "./api.js";
import { button, byId, dialog, el, fill, form, labelled, select, spaced, when } from "./dom.js";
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
  );
}

function flagCard(flags) {
  const line = (flag) => [
    el("dt", `${flag.name}, `, el("a", { href: `/match/${flag.match}?turn=${flag.turn}&answers=${flag.answers}` }, `turn ${flag.turn}`)),
    el("dd.written", flag.note || "(no note)"),
  ];
  return el("article.paper.stack", el("h3", "Flagged moments"), el("dl", flags.map(line)));
}

async function download() {
  const href = URL.createObjectURL(await (await request("reviews.csv")).blob());
  el("a", { href, download: "reviews.csv" }).click();
}

async function addPaperReview(games) {
  const { fields, read } = await reviewFields();
  const game = select(games.map((each) => [each.id, each.title]), null, { onchange: chooseGame });
  const [name, seat, minutes] = [{ maxLength: 40 }, { type: "number", min: 1 }, { type: "number", min: 1 }].map((each) => el("input.field", each));
  const outcome = select([["", "Not recorded"], ...OUTCOMES], "");
  const part = el("div.stack");
  let setting;
  function chooseGame() {
    setting = settingFields(games[game.selectedIndex]);
    fill(part, el("div.columns", labelled("Game", game), setting.basics), setting.options);
  }
  async function save(filled) {
    const about = { name: name.value, seat: seat.value ? seat.value - 1 : null, outcome: outcome.value || null, minutes: Number(minutes.value) || null };
    await api("reviews", { ...setting.read(), players: setting.players(), review: { ...read(filled), ...about } });
    box.close();
    await main();
  }
  chooseGame();
  const who = el("div.columns", labelled("Name", name), labelled("Seat", seat), labelled("Result", outcome), labelled("Minutes played", minutes));
  const box = dialog("A review from paper", form(save, "Save review", part, who, fields));
}

async function main() {
  const [{ reviews, flags, warnings }, { games }, { questions }] = await Promise.all(["reviews", "games", "questions"].map((path) => api(path)));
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
  fill(byId("main"), damage, groups.size || damage.length ? [...groups.values()].map(section) : empty);
  const playable = games.filter((game) => !game.mistake);
  fill(byId("tools"), button("Add from paper", () => addPaperReview(playable)), reviews.length > 0 && button("Export CSV", download));
}

takeTokens();
main().catch((error) => fill(byId("main"), el("p", error.message)));
