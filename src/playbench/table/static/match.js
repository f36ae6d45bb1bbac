// The page of one match. It passes the server's messages to the parts that show them.

import { button, byId, complain, el, fill, refill, spaced, toast } from "./dom.js";
import { Link } from "./link.js";
import { Live } from "./live.js";
import { noteMatch, openMatch, recall, takeTokens, tokensOf } from "./memory.js";
import { tools, transcript } from "./menu.js";
import { notices } from "./notices.js";
import { openReview } from "./review.js";
import { Screen } from "./screen.js";
import { WaitingRoom } from "./seating.js";
import { Stepping } from "./stepping.js";

const REVIEW_DELAY = 2500; // milliseconds in which to take in the ending

class Page {
  constructor(id) {
    takeTokens(id);
    Object.assign(this, { id, room: null, offline: false, stepping: null });
    this.screen = new Screen(this);
    this.live = new Live(this);
    const tokens = () => [...tokensOf(id), recall("host")].filter(Boolean);
    this.link = new Link(id, tokens, (message) => this.hear(message));
    // The table fits itself into whatever height the strips above and below it leave.
    const strips = [byId("chrome"), byId("controls")];
    const fit = () => document.body.style.setProperty("--pb-chrome", `${strips[0].offsetHeight + strips[1].offsetHeight}px`);
    const observer = new ResizeObserver(() => requestAnimationFrame(fit));
    for (const strip of strips) observer.observe(strip);
  }

  hear(message) {
    if ("question" in message) this.live.question = message.question;
    switch (message.type) {
      case "scenes": return this.screen.table.showScenes(message.scenes);
      case "frame": return this.stepping || this.screen.receive(message);
      case "still": return this.stepping?.show(message);
      case "refused": return toast(message.reason);
      case "room": return this.enter(message);
      case "shut":
        byId("panel").drawn = null;
        return fill(byId("panel"), el("section.paper.stack", el("p", message.reason), el("a", { href: "/" }, "Go to the games")));
      case "online":
      case "offline":
        this.offline = message.type === "offline";
        this.screen.reset();
        return this.room && this.draw();
    }
  }

  enter(room) {
    const before = this.room;
    this.room = room;
    const { id, title, seats, status, origin, ending, created } = room;
    noteMatch(id, { summary: { id, title, seats, status, origin, ending, created } });
    if (status === "over" && before?.status === "playing") this.reviewDue = true;
    const query = new URLSearchParams(location.search);
    const flagged = query.has("turn") && { turn: Number(query.get("turn")), answers: Number(query.get("answers")) };
    if (!before && status === "over" && (origin === "example" || flagged)) this.startStepping(flagged || {});
    this.draw();
  }

  startStepping(moment) {
    this.screen.reset();
    this.stepping = new Stepping(this, moment);
    this.draw();
  }

  stopStepping() {
    this.stepping.close();
    this.stepping = null;
    this.screen.table.clear();
    return this.screen.look(this.room.mine.length === 1 ? this.room.mine[0] : null);
  }

  async playAgain() {
    if (!this.room.rematch) await this.link.ask("rematch");
    openMatch({ match: this.room.rematch, tokens: tokensOf(this.id) });
  }

  afterwards() {
    const { room } = this;
    const review = (seat) => {
      const done = room.reviewed.includes(seat);
      const words = room.mine.length > 1 ? `${room.seats[seat].name}’s review` : "your review";
      return button(`${done ? "Change" : "Write"} ${words}`, () => openReview(this, seat), done ? "" : "main");
    };
    const joins = room.rematch && !room.owner;
    return [
      room.stopped && el("b", "The match was ended early."),
      room.mine.map(review),
      !room.problem && button("Step through", () => this.startStepping({})),
      (room.owner || room.rematch) && button(joins ? "Join the rematch" : "Play again", () => this.playAgain(), joins ? "main" : ""),
    ];
  }

  drawBar() {
    const { room, screen, stepping } = this;
    if (stepping) refill(byId("bar"), "stepping", () => stepping.parts);
    else if (room.status === "over") refill(byId("bar"), [room.reviewed, room.rematch, room.problem], () => this.afterwards());
    else if (screen.shared) refill(byId("bar"), [screen.people, screen.shown?.seat, screen.shown?.hides], () => screen.seatButtons());
    else refill(byId("bar"), null, () => []);
  }

  drawPanel() {
    const { room } = this;
    if (room.status === "waiting") {
      this.waitingRoom ??= new WaitingRoom(this);
      this.waitingRoom.draw();
      return refill(byId("panel"), "waiting", () => this.waitingRoom.element);
    }
    // Without rules that run there is no table to draw, but the transcript needs none.
    const readOnly = Boolean(room.problem) && byId("table").hidden;
    refill(byId("panel"), readOnly, () => {
      if (!readOnly) return [];
      const sheet = el("section.paper.stack", el("h2", room.ending ?? "The match so far"));
      transcript(this.link).then((lines) => sheet.append(lines), complain);
      return sheet;
    });
  }

  offerReview() {
    const seat = this.room.mine[0];
    if (!this.reviewDue || seat === undefined) return;
    this.reviewDue = false;
    const busy = () => this.stepping || this.room.reviewed.includes(seat) || document.querySelector("dialog[open]");
    setTimeout(() => busy() || openReview(this, seat).catch(complain), REVIEW_DELAY);
  }

  draw() {
    const { room, screen } = this;
    const options = Object.entries(room.options).map(([name, value]) => `${spaced(name)} ${value}`);
    const watchers = room.spectators && `${room.spectators} watching`;
    const facts = [room.version !== "standard" && room.version, ...options, room.origin !== "example" && watchers];
    fill(byId("title"), room.title, el("small", facts.filter(Boolean).join(" · ")));
    const myMove = room.status === "playing" && !room.real_time && screen.shown?.waiting.some((seat) => screen.people.includes(seat));
    document.title = `${myMove ? "Your move · " : ""}${room.title} · Playbench`;
    refill(byId("tools"), [room.mine, room.status], () => tools(this));
    refill(byId("notices"), [room, this.offline], () => notices(this));
    this.drawBar();
    this.drawPanel();
    screen.drawCover();
    this.live.draw();
    this.offerReview();
  }
}

new Page(location.pathname.split("/").at(-1));
