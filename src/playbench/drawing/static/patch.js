// Brings the page in line with new HTML in place, so that focus, scrolling and hover survive.

function patchAttributes(old, fresh) {
  for (const name of old.getAttributeNames()) {
    const ours = name === "style" || name === "open" || name === "tabindex";
    if (!ours && !fresh.hasAttribute(name)) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
}

function alike(old, fresh) {
  if (old.nodeName !== fresh.nodeName) return false;
  if (old.nodeType !== Node.ELEMENT_NODE) return true;
  return (
    old.classList[0] === fresh.classList[0] ||
    (!fresh.classList.length && !old.hasAttribute("data-keep"))
  );
}

function patchChildren(parent, model) {
  let old = parent.firstChild;
  for (const fresh of [...model.childNodes]) {
    if (!old) {
      parent.append(fresh);
      continue;
    }
    const next = old.nextSibling;
    if (!alike(old, fresh)) old.replaceWith(fresh);
    else if (old.nodeType !== Node.ELEMENT_NODE) {
      if (old.data !== fresh.data) old.data = fresh.data;
    } else if (!old.hasAttribute("data-keep") && !old.isEqualNode(fresh)) {
      patchAttributes(old, fresh);
      patchChildren(old, fresh);
    }
    old = next;
  }
  while (old) {
    const next = old.nextSibling;
    old.remove();
    old = next;
  }
}

const widths = new Map();
const ruler = document.createElement("canvas").getContext("2d");

// In ems.
export function widthOf(text, weight = 700) {
  const key = `${weight} ${text}`;
  if (widths.size > 5000) widths.clear();
  if (!widths.has(key)) {
    ruler.font = `${weight} 100px "Segoe UI", Roboto, Helvetica, Arial, sans-serif`;
    widths.set(key, ruler.measureText(text).width / 100);
  }
  return widths.get(key);
}

// In ems, so that a title can shrink sooner than break a word. Fonts differ too much to guess.
function widestWord(text) {
  const words = text.split(/\s|(?<=-)/).map((word) => word.replace(/^./, (a) => a.toUpperCase()));
  return Math.max(1, ...words.map((word) => widthOf(word))).toFixed(2);
}

// Pages allow no style attributes, so the HTML carries data and this sets the properties.
export function dress(root) {
  for (const each of root.querySelectorAll("[data-colour]")) {
    each.style.setProperty("--c", each.dataset.colour);
  }
  for (const title of root.querySelectorAll(".pb-title, .pb-back b, .pb-corner, .pb-pip")) {
    title.style.setProperty("--word", widestWord(title.firstChild?.textContent ?? ""));
  }
  for (const each of root.querySelectorAll("[data-picture]")) {
    each.style.setProperty("--picture", `url("${each.dataset.picture}")`);
  }
  for (const spread of root.querySelectorAll(".pb-spread")) {
    const count = spread.children.length;
    spread.style.setProperty("--n", count);
    [...spread.children].forEach((card, at) => {
      const lean = count > 1 && count < 16 ? (at / (count - 1)) * 2 - 1 : 0;
      card.style.setProperty("--lean", lean.toFixed(2));
    });
  }
  for (const board of root.querySelectorAll("[data-size]")) {
    const [width, height] = board.dataset.size.split(" ");
    board.style.setProperty("--w", width);
    board.style.setProperty("--h", height);
  }
}

export function parse(html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  return template.content;
}

export function patch(root, html) {
  patchChildren(root, parse(html));
}

export function make(tag, className, text = "") {
  const element = document.createElement(tag);
  if (className) element.className = className;
  element.textContent = text;
  return element;
}

export function centreOf(element) {
  const box = element.getBoundingClientRect();
  return [box.left + box.width / 2, box.top + box.height / 2];
}
