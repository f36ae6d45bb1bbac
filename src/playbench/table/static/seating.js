// The waiting room, and the invitation that fills it.

import { askFirst, button, complain, dialog, el, form, labelled, toast } from "./dom.js";
import { noteMatch, recall, remember } from "./memory.js";

function linkField(words, link) {
  const field = el("input.field.grow", { readOnly: true, onfocus: () => field.select() });
  link.then((reply) => (field.value = reply.link), complain);
  async function copy({ target }) {
    field.select();
    // The clipboard is closed to pages that come over plain HTTP from another machine.
    await (navigator.clipboard?.writeText(field.value) ?? document.execCommand("copy"));
    target.textContent = "Copied";
  }
  return labelled(words, el("div.row", field, button("Copy", copy)));
}

// Each offer is where a link leads and the words above it. The first is also a QR code.
export function invitation({ room, link }, ...offers) {
  const image = el("img", { alt: "The link as a QR code" });
  const links = offers.map(([to]) => link.ask("link", { to }));
  links[0].then((reply) => (image.src = reply.image), () => {});
  return el("div.invitation", image, el("div.stack",
    offers.map(([, words], at) => linkField(words, links[at])),
    !room.reachable && el("p.faint", "Links work only on this computer. To let in phones on your network, start Playbench with ", el("code", "--host 0.0.0.0"), "."),
  ));
}

const nameField = (value) => el("input.field", { maxLength: 40, value, autocomplete: "nickname" });

function askName(title, verb, value, act) {
  const name = Object.assign(nameField(value), { required: true, autofocus: true });
  async function send() {
    await act(name.value.trim());
    box.close();
  }
  const box = dialog(title, form(send, verb, labelled("Name", name)));
}

async function sit({ room, link }, seat, name) {
  const { token } = await link.ask("sit", { seat, name });
  noteMatch(room.id, { tokens: [token] });
  remember("name", name);
}

export function takeSeat(page, seat) {
  askName(`Play in place of ${page.room.seats[seat].name}`, "Sit down", recall("name", ""), (name) => sit(page, seat, name));
}

export class WaitingRoom {
  constructor(page) {
    this.page = page;
    this.name = nameField(recall("name", ""));
    this.naming = labelled("Your name", this.name);
    this.list = el("ol.seats");
    this.name.onkeydown = (event) => event.key === "Enter" && this.list.querySelector(".main")?.click();
    this.heading = el("h2");
    const offers = page.room.invited ? [["join", "Invite friends to play"], ["watch", "Or only to watch"]] : [["watch", "Invite friends to watch"]];
    const cancel = () => askFirst("Cancel this match?", "Its links will stop working.", "Cancel the match", () => page.link.ask("cancel"));
    this.element = el("div.stack",
      el("section.paper.stack", this.heading, this.naming, this.list,
        page.room.owner && el("div.row.end", button("Cancel the match…", cancel, "danger"))),
      el("section.paper", invitation(page, ...offers)),
    );
  }

  sit(seat) {
    const name = this.name.value.trim();
    if (name) return sit(this.page, seat, name);
    this.name.focus();
    toast("Type your name first.");
  }

  rename(seat) {
    const { room, link } = this.page;
    askName("Change the name", "Rename", room.seats[seat].name, (name) => link.ask("rename", { seat, name }));
  }

  draw() {
    const { room, link } = this.page;
    const joining = room.invited && !room.mine.length;
    this.naming.hidden = !joining;
    this.heading.textContent = joining ? `Take a seat at ${room.title}` : "Waiting for players";
    const state = (seat, at) => (room.mine.includes(at) ? "at this screen" : seat.bot ? "" : room.present.includes(at) ? "here" : "away");
    const row = (seat, at) => el("li.row",
      el("span.pawn", at + 1),
      seat.name ? el("span.grow", el("b", seat.name), " ", el("span.faint", state(seat, at))) : el("span.grow.faint", "Free"),
      room.mine.includes(at) && [button("Rename", () => this.rename(at)), button("Leave", () => link.ask("free", { seat: at }))],
      seat.name && room.owner && !room.mine.includes(at) && button("Free the seat", () => link.ask("free", { seat: at })),
      !seat.name && room.owner && button("Seat a bot", () => link.ask("bot", { seat: at })),
      !seat.name && joining && button("Sit here", () => this.sit(at), "main"),
    );
    this.list.replaceChildren(...room.seats.map(row));
  }
}
