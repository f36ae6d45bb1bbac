// The log. A frame brings only its end, so earlier lines are kept here.

import { make } from "./patch.js";

const MAX_LINES = 600;

function order(a, b) {
  const [[turnA, lineA], [turnB, lineB]] = [a, b].map((key) => key.split(".").map(Number));
  return turnA - turnB || lineA - lineB;
}

export class Log {
  constructor() {
    this.element = make("aside", "pb-story");
    this.status = make("h2");
    this.list = make("ol", "pb-log");
    this.list.setAttribute("aria-label", "What happened");
    this.list.setAttribute("aria-live", "polite");
    this.list.tabIndex = 0;
    this.element.append(this.status, this.list);
    this.rows = [];
  }

  clear() {
    this.rows = [];
    this.list.replaceChildren();
    this.status.textContent = "";
  }

  toEnd() {
    this.list.scrollTop = this.list.scrollHeight;
  }

  // Returns the card moves that are new since the last frame.
  show({ log, status, colours }) {
    const { list, rows } = this;
    const following = list.scrollHeight - list.scrollTop - list.clientHeight < 60;
    this.status.textContent = status;
    let at = log.length ? rows.findIndex(([key]) => order(key, log[0][0]) >= 0) : 0;
    if (at < 0) at = rows.length;
    let same = 0;
    while (same < log.length && rows[at + same]?.[3] === log[same][3]) same += 1;
    const dropped = rows.splice(at + same);
    dropped.forEach(() => list.lastChild.remove());
    const fresh = log.slice(same);
    if (fresh.length)
      for (const old of list.querySelectorAll(".pb-fresh")) old.classList.remove("pb-fresh");
    for (const row of fresh) {
      const [, kind, seat, text] = row;
      const line = make(
        "li",
        `pb-${kind}-line ${fresh.length < log.length ? "pb-fresh" : ""}`,
        text,
      );
      if (seat !== null) line.style.setProperty("--c", colours[seat]);
      list.append(line);
      rows.push(row);
    }
    rows.splice(0, Math.max(0, rows.length - MAX_LINES)).forEach(() => list.firstChild.remove());
    if (following) this.toEnd();
    return fresh
      .filter((row) => row.length > 4)
      .map(([key, , , , from, to, count, card]) => {
        const flown = dropped.find((row) => row[0] === key && row[5] === to)?.[6] ?? 0;
        return [from, to, count - flown, card];
      })
      .filter((move) => move[2] > 0);
  }
}
