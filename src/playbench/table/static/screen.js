// Shows frames, takes answers, and keeps a cover between people who share the screen.

import { mount } from "/drawing/table.js";
import { button, byId, complain, el, refill } from "./dom.js";

const DOUBLE_CLICK = 500; // milliseconds
const PATIENCE = 15_000; // for an answer's reply: longer than the rules may take
const HANDOVER = 700; // for a move to play out before the table turns to the next person

export class Screen {
  constructor(page) {
    Object.assign(this, { page, shown: null, answeredAt: 0 });
    this.table = mount(byId("table"), { onAnswer: (option) => this.answer(option) });
    // The next question can arrive between the two halves of a double click.
    const second = (event) => event.detail > 1 && Date.now() - this.answeredAt < DOUBLE_CLICK;
    byId("table").addEventListener("click", (event) => second(event) && event.stopPropagation(), true);
  }

  get shared() {
    const { room } = this.page;
    return room.status === "playing" && !room.real_time && this.people.length > 1;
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

  receive(message) {
    if (this.wanted !== undefined && message.seat !== this.wanted) return;
    byId("table").hidden = false;
    this.table.show(message.frame);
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
    if (!this.shared) return;
    const stays = next === undefined || waiting.includes(seat) || this.peeked === question;
    if (stays) return;
    if (hides) this.cover();
    else this.turning = setTimeout(() => this.look(next).catch(complain), seat === null ? 0 : HANDOVER);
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
    const next = this.shared && hides && seat === null ? this.people.find((each) => waiting.includes(each)) : undefined;
    if (next === undefined) return refill(byId("cover"), null, () => []);
    refill(byId("cover"), next, () => {
      const go = button(`I am ${name(next)}`, () => this.uncover(next), "main");
      const others = this.people.filter((each) => each !== next);
      queueMicrotask(() => document.querySelector("dialog[open]") || go.focus({ preventScroll: true }));
      return el("section.paper.stack",
        el("h2", `Pass the screen to ${name(next)}`),
        el("p.faint", "Everyone else, look away."),
        go,
        el("div.row", others.map((each) => button(`Let ${name(each)} look first`, () => this.uncover(each)))),
      );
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
