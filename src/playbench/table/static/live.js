// Real time: keys and touch buttons, and starting and pausing the clock.

import { button, byId, complain, el, refill, series } from "./dom.js";

const ARROWS = { up: "ArrowUp", down: "ArrowDown", left: "ArrowLeft", right: "ArrowRight" };
const SYMBOLS = { Comma: ",", Period: ".", Slash: "/", Semicolon: ";", ArrowUp: "↑", ArrowDown: "↓", ArrowLeft: "←", ArrowRight: "→" };
const keyName = (code) => SYMBOLS[code] ?? code.replace(/^(Key|Digit)/, "").replace("Numpad", "Num ");

export class Live {
  constructor(page) {
    // `held` lists what is down, oldest first. A seat's newest one counts.
    Object.assign(this, { page, held: [], question: 0 });
    document.addEventListener("keydown", (event) => this.keyDown(event));
    document.addEventListener("keyup", (event) => this.release((each) => each.source === event.code));
    for (const name of ["pointerup", "pointercancel"]) {
      document.addEventListener(name, (event) => this.release((each) => each.source === event.pointerId));
    }
    addEventListener("blur", () => this.release(() => true));
    document.addEventListener("visibilitychange", () => document.hidden && this.pause());
  }

  // By seat: each control's name and keys. Someone alone at a keyboard gets the arrows too.
  get controls() {
    const { room, screen } = this.page;
    if (!room?.real_time) return [];
    const alone = screen.people.length === 1;
    const withSpare = ({ name, keys }, at) => {
      const spare = alone && (ARROWS[name] ?? (keys.length ? null : `Digit${at + 1}`));
      return { name, keys: [...new Set(spare ? [...keys, spare] : keys)] };
    };
    return screen.people.map((seat) => [seat, (room.controls[seat] ?? []).map(withSpare)]);
  }

  get ready() {
    return this.page.screen.people.every((seat) => this.page.room.ready.includes(seat));
  }

  pause() {
    if (this.controls.length && this.ready) this.page.link.tell({ type: "ready", ready: false });
  }

  toggle() {
    for (const [seat] of this.controls) this.send(seat); // a key may have come up while offline
    return this.page.link.ask("ready", { ready: !this.ready });
  }

  keyDown(event) {
    if (!this.controls.length || event.ctrlKey || event.metaKey || document.querySelector("dialog[open]")) return;
    const bound = this.controls.flatMap(([seat, controls]) =>
      controls.filter(({ keys }) => keys.includes(event.code)).map(({ name }) => [seat, name]));
    const pauses = !bound.length && event.code === "Space";
    if (bound.length || pauses) {
      event.preventDefault();
      // A dialog hands the focus back to its button, which Space would press again.
      document.activeElement.blur();
    }
    if (event.repeat) return;
    if (pauses) this.toggle().catch(complain);
    for (const [seat, name] of bound) this.press(seat, name, event.code);
  }

  press(seat, name, source) {
    this.held.push({ seat, name, source });
    this.send(seat);
  }

  release(test) {
    const seats = new Set(this.held.filter(test).map((each) => each.seat));
    this.held = this.held.filter((each) => !test(each));
    if (this.controls.length) for (const seat of seats) this.send(seat);
  }

  send(seat) {
    const control = this.held.findLast((each) => each.seat === seat)?.name ?? null;
    this.page.link.tell({ type: "hold", seat, control, question: this.question });
  }

  draw() {
    const { room } = this.page;
    const waitedFor = room.seats.filter((seat, at) => !seat.bot && !room.ready.includes(at)).map((seat) => seat.name);
    const pad = ([seat, controls]) => el("div.row", el("b", room.seats[seat].name), controls.map(({ name, keys }) => {
      const onpointerdown = (event) => this.press(seat, name, event.pointerId);
      const oncontextmenu = (event) => event.preventDefault();
      return el("button.button", { tabIndex: -1, onpointerdown, oncontextmenu }, name, keys.map((key) => el("kbd", keyName(key))));
    }));
    refill(byId("controls"), [room.real_time, this.controls, waitedFor], () => room.real_time && [
      this.controls.map(pad),
      el("div.row",
        this.controls.length > 0 && button([this.ready ? "Pause" : "Play", el("kbd", "Space")], () => this.toggle(), this.ready ? "" : "main"),
        el("span.faint", waitedFor.length ? (this.ready ? `Waiting for ${series(waitedFor)} to press Play` : "Paused") : ""),
      ),
    ]);
  }
}
