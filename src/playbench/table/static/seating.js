// The waiting room, and the invitation that fills it.

import { button, complain, el, labelled, toast } from "./dom.js";
import { noteMatch, recall, remember } from "./memory.js";

export function linkField(words, room, tokens) {
  const value = `${room.address ?? location.origin}/match/${room.id}#${tokens.join("&")}`;
  const field = el("input.field.grow", { value, readOnly: true, onfocus: () => field.select() });
  async function copy({ target }) {
    field.select();
    // The clipboard is closed to pages that come over plain HTTP from another machine.
    await (navigator.clipboard?.writeText(value) ?? document.execCommand("copy"));
    target.textContent = "Copied";
  }
  return labelled(words, el("div.row", field, button("Copy", copy)));
}

export function invitation({ room, link }) {
  const seats = room.status === "waiting" && room.invite;
  const image = el("img", { alt: "The link as a QR code" });
  link.ask("qr").then((reply) => (image.src = reply.image), complain);
  return el("div.invitation", image, el("div.stack",
    seats && linkField("Invite friends to play", room, [room.invite]),
    linkField(seats ? "Or only to watch" : "Invite friends to watch", room, [room.watch]),
    !room.address && el("p.faint", "These links work only on this computer. To let in phones on your network, start Playbench with --host 0.0.0.0."),
  ));
}

export class WaitingRoom {
  constructor(page) {
    this.page = page;
    this.name = el("input.field", { maxLength: 40, value: recall("name", ""), autocomplete: "nickname" });
    this.naming = labelled("Your name", this.name);
    this.list = el("ol.seats");
    this.name.onkeydown = (event) => event.key === "Enter" && this.list.querySelector(".main")?.click();
    this.heading = el("h2");
    this.element = el("div.stack", el("section.paper.stack", this.heading, this.naming, this.list), el("section.paper", invitation(page)));
  }

  async sit(seat) {
    const { room, link } = this.page;
    const name = this.name.value.trim();
    if (!name) {
      this.name.focus();
      return toast("Type your name first.");
    }
    const { token } = await link.ask("sit", { seat, name });
    noteMatch(room.id, { tokens: [token] });
    remember("name", name);
  }

  draw() {
    const { room, link } = this.page;
    const joining = Boolean(room.invite) && !room.mine.length;
    this.naming.hidden = !joining;
    this.heading.textContent = joining ? `Take a seat at ${room.title}` : "Waiting for players";
    const state = (seat, at) => (room.mine.includes(at) ? "at this screen" : seat.bot ? "" : room.present.includes(at) ? "here" : "away");
    const row = (seat, at) => el("li.row",
      el("span.pawn", at + 1),
      seat.name ? el("span.grow", el("b", seat.name), " ", el("span.faint", state(seat, at))) : el("span.grow.faint", "Free"),
      !seat.name && room.owner && button("Seat a bot", () => link.ask("bot", { seat: at })),
      !seat.name && joining && button("Sit here", () => this.sit(at), "main"),
    );
    this.list.replaceChildren(...room.seats.map(row));
  }
}
