// The log. A frame brings only its end, so earlier lines are kept here.

import { News } from "./news.js";
import { make } from "./patch.js";

const MAX_LINES = 600;
const MAX_BEATS = 8; // a longer run of lines comes faster, so the story never lags far behind
const MAX_PACED = 30; // more than this would only flicker by, so they come at once
const calm = matchMedia("(prefers-reduced-motion: reduce)");

function order(a, b) {
  const [[turnA, lineA], [turnB, lineB]] = [a, b].map((key) => key.split(".").map(Number));
  return turnA - turnB || lineA - lineB;
}

export class Log {
  // `onWhole` opens the whole log, which only the page can fetch.
  constructor(onWhole) {
    this.element = make("aside", "pb-story");
    this.status = make("h2");
    this.blurb = make("p", "pb-blurb");
    this.list = make("ol", "pb-log");
    this.list.setAttribute("aria-label", "What happened");
    this.list.setAttribute("aria-live", "polite");
    this.list.tabIndex = 0;
    this.whole = make("button", "pb-whole", "From the start");
    Object.assign(this.whole, { type: "button", hidden: true, onclick: onWhole });
    this.element.append(this.status, this.whole, this.blurb, this.list);
    this.rows = [];
    this.news = new News();
  }

  clear() {
    clearTimeout(this.timer);
    this.timer = null;
    this.news.clear();
    this.rows = [];
    this.list.replaceChildren();
    this.status.textContent = this.blurb.textContent = "";
    this.blurb.classList.remove("pb-away");
    this.whole.hidden = true;
  }

  // A small screen then shows it only with the log. Returns whether it was there.
  putBlurbAway() {
    return !this.blurb.matches(".pb-away") && this.blurb.classList.toggle("pb-away");
  }

  toEnd() {
    this.list.scrollTop = this.list.scrollHeight;
  }

  // Lets in the next line that is due. A turn's heading comes with the line after it.
  tell(beat) {
    const due = [...this.list.querySelectorAll(".pb-due")];
    const count = due.findIndex((line) => !line.matches(".pb-turn-line")) + 1 || due.length;
    for (const line of due.slice(0, count)) line.classList.remove("pb-due");
    this.news.reach(due.length - count);
    this.haste = due.length ? Math.min(this.haste ?? 1, MAX_BEATS / due.length) : 1;
    this.timer = due.length ? setTimeout(() => this.tell(beat), beat * this.haste) : null;
  }

  // `news` counts the last lines that came since the viewer's move, and `box` shows them too.
  // New lines come `beat` milliseconds apart. Returns the card moves among them.
  // Only a `live` match has a whole log that ends with these lines.
  show(frame, box) {
    const { log, news, asides = [], blurb = "" } = frame;
    const { seat, status, colours, beat, live } = frame;
    const { list, rows } = this;
    const following = list.scrollHeight - list.scrollTop - list.clientHeight < 60;
    this.status.textContent = status;
    this.blurb.textContent = blurb;
    let at = log.length ? rows.findIndex(([key]) => order(key, log[0][0]) >= 0) : 0;
    if (at < 0) at = rows.length;
    let same = 0;
    while (same < log.length && rows[at + same]?.[3] === log[same][3]) same += 1;
    const dropped = rows.splice(at + same);
    dropped.forEach(() => list.lastChild.remove());
    const fresh = log.slice(same);
    const watched = rows.length > 0 && !calm.matches && !document.hidden;
    const paced = beat && watched && fresh.length <= MAX_PACED;
    for (const row of fresh) {
      const [, kind, whose, text] = row;
      const line = make("li", `pb-${kind}-line${paced ? " pb-due" : ""}`, text);
      if (whose !== null) line.style.setProperty("--c", colours[whose]);
      list.append(line);
      rows.push(row);
    }
    rows.splice(0, Math.max(0, rows.length - MAX_LINES)).forEach(() => list.firstChild.remove());
    this.whole.hidden = !live || !rows.length || order(rows[0][0], "1.0") <= 0;
    const [lines, start] = [[...list.children], rows.length - news];
    lines.forEach((line, at) => {
      line.classList.toggle("pb-fresh", at >= start);
      line.classList.toggle("pb-since", at === start && at > 0 && Number.isInteger(seat));
      if (at < start || !paced) line.classList.remove("pb-due");
    });
    this.news.show(box, lines.slice(start), asides, log.at(-news)?.[0]);
    // The viewer's own move needs no waiting for.
    if (paced && (!this.timer || lines[start]?.matches(".pb-due"))) {
      clearTimeout(this.timer);
      this.tell(beat);
    }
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
