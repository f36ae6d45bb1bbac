// All that has happened since the viewer's last move, for screens on which the log is out of sight.

import { make } from "./patch.js";

// What came of the viewer's own move, which stays in sight while later lines scroll by.
function outcome(lines) {
  // A turn that asked them nothing begins with its heading.
  if (!lines[0]?.matches(".pb-answer-line, .pb-turn-line")) return null;
  const end = lines.findIndex((line, at) => at && line.matches(".pb-turn-line, .pb-end-line"));
  const own = end < 0 ? [] : lines.slice(0, end);
  const said = own.filter((line) => line.matches(".pb-say-line"));
  // The last words of a game are about the game, and the first about the move.
  const told = lines[end]?.matches(".pb-end-line") ? said[0] : said.at(-1);
  const first = (kind) => own.find((line) => line.matches(`.pb-${kind}-line:not(.pb-aside)`));
  return told ?? first("numbers") ?? first("goods") ?? first("move");
}

function markOutcome(lines) {
  const told = outcome(lines);
  if (!told) return;
  told.classList.add("pb-outcome");
  // An offer that stayed in sight without its answer would seem to be open.
  const reply = lines[lines.indexOf(told) + 1];
  if (!reply.matches(".pb-answer-line:not(.pb-aside)")) return;
  told.dataset.reply = reply.textContent;
  reply.classList.add("pb-aside");
}

export class News {
  constructor() {
    this.list = make("ol");
    this.list.setAttribute("aria-hidden", "true"); // the log reads them out
    this.more = Object.assign(make("button", "pb-more"), { type: "button" });
    this.more.addEventListener("click", () => this.unfold(!this.open));
    this.list.addEventListener("click", () => this.more.hidden || this.unfold(!this.open));
    this.list.addEventListener("scroll", () => this.trim(), { passive: true });
    this.clear();
  }

  clear() {
    Object.assign(this, { open: false, start: null, told: null });
    this.list.replaceChildren();
  }

  // `lines` are the log's own, and those at `asides` show only when the news is unfolded.
  // `start` tells one move's news from the next.
  show(box, lines, asides, start) {
    const told = JSON.stringify([start, lines.map((line) => line.textContent)]);
    if (told === this.told && box.firstChild) return;
    if (start !== this.start) this.open = false;
    Object.assign(this, { start, told, box });
    this.copies = lines.map((line) => line.cloneNode(true));
    asides.forEach((at) => this.copies[at]?.classList.add("pb-aside"));
    // The bar itself says whose turn it is now, and how the game ended.
    const shown = [...this.copies];
    while (shown.at(-1)?.matches(".pb-turn-line, .pb-end-line")) shown.pop();
    markOutcome(this.copies);
    this.list.replaceChildren(...shown);
    if (!box.firstChild) box.append(this.list, this.more);
    this.unfold(this.open);
  }

  get isCut() {
    return !this.open && this.list.scrollHeight > this.list.clientHeight + 2;
  }

  unfold(open) {
    this.open = open;
    this.list.classList.toggle("pb-unfolded", open);
    if (open) this.list.scrollTop = 0;
    this.settle();
  }

  // Once it has its height.
  settle() {
    const { list, more, open } = this;
    more.hidden = !open && !list.querySelector(".pb-aside") && !this.isCut;
    const count = list.querySelectorAll("li:not(.pb-turn-line)").length;
    more.textContent = open ? "Less" : `All ${count}`;
    more.setAttribute("aria-expanded", open);
    more.title = "What has happened since your last move";
    if (!open) this.follow();
  }

  // Shows all but the last `left` lines.
  reach(left) {
    this.copies?.slice(0, this.copies.length - left).forEach((li) => li.classList.remove("pb-due"));
    if (!this.open) this.follow();
  }

  follow() {
    const { list } = this;
    const latest = [...list.querySelectorAll("li:not(.pb-due, .pb-aside)")].at(-1);
    list.scrollTop = latest ? latest.offsetTop + latest.offsetHeight - list.clientHeight : 0;
    this.trim();
  }

  // The end of a sentence would mislead without its start, so it gives way to an ellipsis.
  trim() {
    const { list } = this;
    const lines = [...list.querySelectorAll("li:not(.pb-due, .pb-aside)")];
    lines.forEach((line) => line.classList.remove("pb-held", "pb-cut"));
    if (this.open || !list.scrollTop) return;
    const kept = lines.slice(0, -1).find((line) => line.matches(".pb-outcome"));
    const held = kept?.offsetTop < list.scrollTop && !list.closest(".pb-cramped");
    const edge = list.scrollTop + (held ? kept.offsetHeight : 0) - 1;
    const below = (line) => line.offsetTop + line.offsetHeight > edge + 2;
    const first = lines.find((line) => below(line) && !(held && line === kept));
    if (first?.offsetTop < edge && first !== lines.at(-1)) first.classList.add("pb-cut");
    if (held) kept.classList.add("pb-held");
  }
}
