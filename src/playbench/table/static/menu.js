// The buttons at the top of a table, and what they open.

import { button, complain, dialog, el, labelled, select, showRulebook } from "./dom.js";
import { openFlag } from "./review.js";
import { invitation } from "./seating.js";
import { PACES } from "./setting.js";

export async function transcript(link) {
  const { lines } = await link.ask("log");
  return el("ol.transcript", lines.map((line) => el(/^(Turn \d+:|Setup$)/.test(line) ? "li.turn" : "li", line)));
}

export function confirmEnd({ link }) {
  async function end() {
    await link.ask("end");
    box.close();
  }
  const box = dialog("End the match now?", el("div.stack",
    el("p", "Nobody wins. Everyone can then review it, and step through it with all cards showing."),
    el("p.error"),
    el("div.row.end", button("End the match", end, "main")),
  ));
}

function openMenu(page) {
  const { room, link } = page;
  const then = (act) => async () => {
    await act();
    box.close();
  };
  const runs = room.owner && room.status === "playing";
  const pace = select(PACES, room.pace, { onchange: () => link.ask("pace", { pace: pace.value }).catch(complain) });
  const away = room.seats.flatMap((seat, at) => (seat.bot || !seat.name || room.present.includes(at) ? [] : [at]));
  const seatLink = (seat) => button(`Move ${room.seats[seat].name} to another device`, then(() =>
    dialog(`${room.seats[seat].name}’s seat`, invitation(page, [seat, "Whoever has this link sees this seat’s cards"]))));
  const facts = [`Version ${room.version}`, `rules ${room.fingerprint.slice(0, 8)}`, room.seed && `seed ${room.seed}`];
  const box = dialog("This match", el("div.stack",
    room.status !== "waiting" && invitation(page, ["watch", "Invite friends to watch"]),
    runs && labelled("Bots’ pace", pace),
    el("div.row",
      room.status !== "waiting" && room.origin !== "example" && button("Whole log", then(async () => dialog("The whole log", await transcript(link)))),
      room.status !== "over" && [...room.mine, ...(room.host ? away : [])].map(seatLink),
      runs && away.map((seat) => button(`Let a bot play for ${room.seats[seat].name}`, then(() => link.ask("bot", { seat })))),
      runs && button("End the match…", then(() => confirmEnd(page)), "danger"),
    ),
    el("p.error"),
    el("p.faint", facts.filter(Boolean).join(" · ")),
  ));
}

export function tools(page) {
  const { room, link, live } = page;
  const pausing = (act) => () => {
    live.pause();
    return act();
  };
  return [
    button("Rules", pausing(async () => showRulebook(room.title, (await link.ask("rulebook")).html))),
    room.mine.length > 0 && room.status === "playing" && button("Flag", pausing(() => openFlag(page)), "", { title: "Flag this moment for the host" }),
    button("Menu", pausing(() => openMenu(page))),
  ];
}
