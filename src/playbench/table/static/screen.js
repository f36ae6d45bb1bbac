// Shows frames, takes answers, and keeps a cover between people who share the screen.

import { mount } from "../drawing/table.js";
import { button, byId, complain, el, refill } from "./dom.js";
import { showWholeLog } from "./menu.js";

const DOUBLE_CLICK = 500; // milliseconds
const COVER_DELAY = 600; // before the cover can be lifted, so that a second tap does not
const PATIENCE = 15_000; // for an answer's reply: longer than the rules may take
const HANDOVER = 700; // for a move to play out before the table turns to the next person

export class Screen {
  constructor(page) {
    Object.assign(this, { page, shown: null, answeredAt: 0 });
    const onWholeLog = () => showWholeLog(page.link).catch(complain);
    this.table = mount(byId("table"), { onAnswer: (option) => this.answer(option), onWholeLog });
    // The next question can arrive between the two halves of a double click.
    const second = (event) => event.detail > 1 && Date.now() - this.answeredAt < DOUBLE_CLICK;
    byId("table").addEventListener("click", (event) => second(event) && event.stopPropagation(), true);
  }

  get shared() {
    const { room } = this.page;
    return room.status === "playing" && !room.real_time && this.people.length > 1;
  }

  // The one person who is left at a screen that was shared, until it has turned to them.
  get heir() {
    const { people } = this;
    const lone = this.page.room.status === "playing" && people.length === 1;
    return lone && this.shown && this.shown.seat !== people[0] ? people[0] : undefined;
  }

  get people() {
    const { room } = this.page;
    return room.mine.filter((seat) => !room.seats[seat].bot);
  }

  answer(option) {
    const asked = this.shown;
    const { seat, question, frame } = asked;
    Object.assign(this, { answeredAt: Date.now(), peeked: null });
    this.page.link.ask("answer", { seat, question, option }, PATIENCE).catch((error) => {
      complain(error);
      // A newer frame has lit the choices already, and a cover must keep the cards hidden.
      if (this.shown === asked) this.table.show(frame);
    });
  }

  // After a new connection, the server chooses whose view to send.
  reset() {
    clearTimeout(this.turning);
    this.wanted = undefined;
  }

  // Nothing of a seat stays on a screen that has lost it.
  follow({ mine }) {
    if (Number.isInteger(this.wanted) && !mine.includes(this.wanted)) this.reset();
    if (!Number.isInteger(this.shown?.seat) || mine.includes(this.shown.seat)) return;
    this.table.clear();
    this.shown = { ...this.shown, seat: null };
  }

  receive(message) {
    const { room } = this.page;
    if (this.wanted !== undefined && message.seat !== this.wanted) return;
    if (message.seat !== null && !room.mine.includes(message.seat)) return;
    byId("table").hidden = false;
    this.table.show({ ...message.frame, live: true, beat: room.real_time ? 0 : room.beat * 1000 });
    this.shown = message;
    this.handOver();
    this.page.draw();
  }

  look(seat) {
    this.reset();
    this.wanted = seat;
    return this.page.link.ask("look", { seat });
  }

  handOver() {
    const { seat, waiting, hides, question } = this.shown;
    const next = this.people.find((each) => waiting.includes(each));
    clearTimeout(this.turning);
    if (this.heir !== undefined) return hides ? this.cover() : this.look(this.heir).catch(complain);
    if (!this.shared || waiting.includes(seat) || this.peeked === question) return;
    if (hides) this.cover();
    else if (next !== undefined) this.turning = setTimeout(() => this.look(next).catch(complain), seat === null ? 0 : HANDOVER);
  }

  cover() {
    if (this.shown.seat === null) return;
    this.table.clear();
    this.shown = { ...this.shown, seat: null };
    this.look(null).catch(complain);
  }

  uncover(seat) {
    this.peeked = this.shown.question;
    return this.look(seat);
  }

  drawCover() {
    const { seat, waiting, hides } = this.shown ?? {};
    const name = (each) => this.page.room.seats[each].name;
    const due = () => (this.shared ? this.people.find((each) => waiting.includes(each)) : this.heir);
    const next = hides && seat === null ? due() : undefined;
    if (next === undefined) return refill(byId("cover"), null, () => []);
    refill(byId("cover"), next, () => {
      const lift = (words, each, style) => button(words, () => this.uncover(each), style, { disabled: true });
      const others = this.people.filter((each) => each !== next);
      const sheet = el("section.paper.stack", { tabIndex: -1 },
        el("h2", `Pass the screen to ${name(next)}`),
        el("p.faint", "Everyone else, look away."),
        lift(`I am ${name(next)}`, next, "main"),
        el("div.row", others.map((each) => lift(`Let ${name(each)} look first`, each))),
      );
      const ready = () => sheet.querySelectorAll("button").forEach((each) => (each.disabled = false));
      setTimeout(ready, Math.max(0, this.answeredAt + COVER_DELAY - Date.now()));
      // Tab reaches the button from here. With the focus on it, a second Enter would lift the cover.
      queueMicrotask(() => document.querySelector("dialog[open]") || sheet.focus({ preventScroll: true }));
      return sheet;
    });
  }

  // Lets those at one screen change seats at any time, as they must in a race.
  seatButtons() {
    const { seat, hides } = this.shown ?? {};
    const tab = (each) => button(this.page.room.seats[each].name, () => this.uncover(each), "", { "aria-pressed": each === seat });
    const cover = () => {
      this.cover();
      this.page.draw();
    };
    return [el("span.faint", "Showing"), this.people.map(tab), hides && button("Cover", cover, "", { "aria-pressed": seat === null })];
  }
}
