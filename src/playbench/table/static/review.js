// The five questions, for a seat at the table or for a game on paper.

import { api } from "./api.js";
import { dialog, el, form, labelled, select, toast } from "./dom.js";
import { recall, remember } from "./memory.js";

export async function reviewFields(draft = {}) {
  const { questions, ratings, ends, limit } = await api("questions");
  const box = (name) => el("textarea.field", { name, rows: 2, maxLength: limit, value: draft[name] ?? "" });
  const dot = (value) => el("label", el("input", { type: "radio", name: "again", value, checked: draft.again === value }), `${value}`);
  const entries = Object.entries(questions);
  const [why, last] = entries.pop();
  const fields = [
    entries.map(([name, words]) => labelled(words, box(name))),
    el("fieldset",
      el("legend", last),
      el("div.row.rating", el("span.faint", ends[0]), ratings.map(dot), el("span.faint", ends[1])),
      Object.assign(box(why), { ariaLabel: "Why?", placeholder: "Why?" }),
    ),
  ];
  const read = ({ elements }) => ({
    ...Object.fromEntries(Object.keys(questions).map((name) => [name, elements[name].value])),
    again: Number(elements.again.value) || null,
  });
  return { fields, read };
}

export async function openReview({ room, link }, seat) {
  // The draft stays after it is sent, so that a review can be changed.
  const key = `review.${room.id}.${seat}`;
  const { fields, read } = await reviewFields(recall(key, {}));
  async function send(filled) {
    await link.ask("review", { seat, review: read(filled) });
    box.close();
    toast("Thank you. Your review is with the host.");
  }
  const sheet = form(send, "Send review", el("p.faint", "Only the host reads this. Skip any question."), fields);
  sheet.oninput = () => remember(key, read(sheet));
  const box = dialog(`${room.seats[seat].name}, how was ${room.title}?`, sheet);
}

export function openFlag({ room, link, screen }) {
  const { seat, turn, question } = screen.shown ?? {};
  const who = select(room.mine.map((each) => [each, room.seats[each].name]), seat);
  const note = el("textarea.field", { rows: 3, maxLength: 4000, autofocus: true, placeholder: "Confusing? Unfair? Brilliant?" });
  async function send() {
    await link.ask("flag", { seat: Number(who.value), note: note.value, turn, question });
    box.close();
    toast("Flagged. The host can come back to this moment.");
  }
  const box = dialog("Flag this moment", form(send, "Flag it",
    room.mine.length > 1 && labelled("Who", who),
    labelled("A note for the host, if you like", note),
  ));
}
