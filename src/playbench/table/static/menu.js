// The buttons at the top of a table, and what they open.

import { askFirst, button, complain, dialog, el, labelled, select, showRulebook } from "./dom.js";
import { openFlag, READER } from "./review.js";
import { invitation } from "./seating.js";
import { PACES } from "./setting.js";
import { site } from "./transport.js";

export async function transcript(link) {
  const { lines } = await link.ask("log");
  return el("ol.transcript", lines.map((line) => el(/^(Turn \d+:|Setup$)/.test(line) ? "li.turn" : "li", line)));
}

export const showWholeLog = async (link) => dialog("The whole log", await transcript(link));

export function confirmEnd({ link }) {
  const words = "Nobody wins. Everyone can then review it, and step through it with all cards showing.";
  askFirst("End the match now?", words, "End the match", () => link.ask("end"));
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
  const absent = [...away, ...room.lent.filter((seat) => !room.present.includes(seat))];
  async function offer() {
    await link.ask("offer");
    dialog("A seat for a friend", invitation(page, ["join", "Whoever opens this can play in place of a bot"]));
  }
  const seatLink = (seat) => button(`Move ${room.seats[seat].name} to another device`, then(() =>
    dialog(`${room.seats[seat].name}’s seat`, invitation(page, [seat, "Open this on the other device. The seat and its cards move there."]))));
  const facts = [`Version ${room.version}`, `rules ${room.fingerprint.slice(0, 8)}`, room.seed && `seed ${room.seed}`];
  const box = dialog("This match", el("div.stack",
    !site && room.status !== "waiting" && invitation(page, ["watch", "Invite friends to watch"]),
    runs && labelled("Bots’ pace", pace),
    el("div.row",
      room.status !== "waiting" && room.origin !== "example" && button("Whole log", then(() => showWholeLog(link))),
      !site && [...room.mine, ...(room.host ? absent : [])].map(seatLink),
      !site && runs && room.seats.some((seat) => seat.bot) && button("Give a bot’s seat to a friend", then(offer)),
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
    button("Rules", pausing(async () => showRulebook(room.title, await link.ask("rulebook")))),
    room.mine.length > 0 && room.status !== "waiting" && button("Flag", pausing(() => openFlag(page)), "", { title: `Flag this moment for ${READER}` }),
    button("Menu", pausing(() => openMenu(page))),
  ];
}
