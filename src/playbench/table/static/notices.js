// What a guest should know about the match, in strips above the table.

import { button, el, series } from "./dom.js";
import { confirmEnd } from "./menu.js";

export function notices(page) {
  const { room, link, offline } = page;
  const playing = room.status === "playing";
  const away = room.seats.filter((seat, at) => !seat.bot && !room.present.includes(at)).map((seat) => seat.name);
  const found = [];
  const note = (...parts) => found.push(el("div.notice", parts));
  const warn = (...parts) => found.push(el("div.notice.bad", parts));
  if (offline) warn("The connection is down. Trying again… Your seat and every move so far are kept.");
  else if (playing && away.length && !room.problem) note(`${series(away)} ${away.length > 1 ? "are" : "is"} away.`);
  if (room.problem) {
    warn(
      `This match ${playing ? "cannot go on" : "cannot be drawn"}, and is read-only. ${room.problem}`,
      room.owner && button("Try again", () => link.ask("retry")),
      room.owner && playing && button("End the match…", () => confirmEnd(page)),
      room.detail ? el("pre.mistake", room.detail) : " The host’s terminal has the details.",
    );
  } else if (room.rules_changed && !room.rules_mistake) {
    note("The rules have changed since this match began. It keeps the old ones, and new matches use the new.");
  }
  if (room.rules_mistake && room.owner) {
    warn("The newest rules have a mistake, so no new match can start.", el("pre.mistake", room.rules_mistake));
  }
  for (const seat of playing ? room.mine.filter((each) => room.seats[each].bot) : []) {
    note(`A bot is playing for ${room.seats[seat].name}.`, button("Take the seat back", () => link.ask("resume", { seat })));
  }
  if (room.training) note("The bots are learning this game. It takes some seconds, the first time only.");
  return found;
}
