// Builds pages from elements and text nodes, so that nothing a person typed can become markup.

export const byId = (id) => document.getElementById(id);

const wanted = (children) => children.flat(Infinity).filter((child) => child || child === 0);

// el("p.faint", {title: "…"}, "text", child). Properties are optional; false children are skipped.
export function el(name, ...rest) {
  const [tag, ...classes] = name.split(".");
  const made = document.createElement(tag);
  if (classes.length) made.className = classes.join(" ");
  const properties = rest[0]?.constructor === Object ? rest.shift() : {};
  for (const [key, value] of Object.entries(properties)) {
    if (key.includes("-")) made.setAttribute(key, value);
    else made[key] = value;
  }
  made.append(...wanted(rest));
  return made;
}

export function fill(element, ...children) {
  element.replaceChildren(...wanted(children));
}

// Fills only when `state` has changed, so that focus and half-typed text survive other news.
export function refill(element, state, draw) {
  const key = JSON.stringify(state);
  if (element.drawn !== key) fill(element, draw());
  element.drawn = key;
}

let toastTimer;
export function toast(text) {
  clearTimeout(toastTimer);
  byId("toast").textContent = text;
  toastTimer = setTimeout(() => fill(byId("toast")), 2500 + 30 * text.length);
}

// A refusal is shown where the person is looking: in their dialog, or else on the page.
export function complain(error) {
  const spot = [...document.querySelectorAll("dialog[open] .error")].at(-1);
  if (!spot) return toast(error.message);
  spot.textContent = error.message;
  spot.scrollIntoView({ block: "nearest" });
}

// It takes no second click until the first has been dealt with.
export function button(words, act, style = "", properties = {}) {
  let busy = false;
  async function onclick(event) {
    if (busy) return;
    busy = true;
    await (async () => act(event))().catch(complain);
    busy = false;
  }
  return el(`button.button${style && `.${style}`}`, { type: "button", onclick, ...properties }, words);
}

export function form(act, words, ...children) {
  const submit = el("button.button.main", words);
  async function onsubmit(event) {
    event.preventDefault();
    if (submit.disabled) return;
    submit.disabled = true;
    fill(event.target.querySelector(".error"));
    try {
      await act(event.target);
    } catch (error) {
      complain(error);
    }
    submit.disabled = false;
  }
  return el("form.stack", { onsubmit }, children, el("p.error", { role: "alert" }), el("div.row.end", submit));
}

export function dialog(title, ...children) {
  // As with Escape, a listener for `cancel` can keep it open.
  const close = button("Close", () => made.dispatchEvent(new Event("cancel", { cancelable: true })) && made.close());
  const made = el("dialog.paper", { "aria-label": title }, el("header", el("h2", title), close), children);
  made.addEventListener("close", () => made.remove());
  document.body.append(made);
  made.showModal();
  return made;
}

export const closeDialogs = () => document.querySelectorAll("dialog[open]").forEach((each) => each.close());

export function askFirst(title, words, verb, act) {
  async function go() {
    await act();
    box.close();
  }
  const box = dialog(title, form(go, verb, el("p", words)));
}

export const labelled = (words, control) => el("label.labelled", el("span", words), control);

// Each choice is a value, or a value and its words.
export function select(choices, value, properties = {}) {
  const pairs = choices.map((choice) => (Array.isArray(choice) ? choice : [choice, choice]));
  const options = pairs.map(([each, words]) => el("option", { value: each, selected: each === value }, `${words}`));
  return el("select.field", properties, options);
}

export function showRulebook(title, { html, warning }) {
  // The server made this HTML from Markdown, with any HTML of the designer's escaped.
  const book = el("div.book", { innerHTML: html || "<p>This game has no rulebook.md yet.</p>" });
  for (const link of book.querySelectorAll("a")) link.target = "_blank";
  dialog(title, warning && el("p.mistake", warning), book).classList.add("wide");
}

export const series = (words) => new Intl.ListFormat("en-GB").format(words);
export const spaced = (name) => name.replaceAll("_", " ");
export const when = (date) => date.toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
