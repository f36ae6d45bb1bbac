// Narrows a question's options as their members are clicked. It knows nothing of the page.

// What is left of an option once these targets are chosen, or null if they do not fit it.
// Cards come in any order. The rest keep theirs, as in (from, to), and a piece comes before its place.
// A tile is turned last.
function rest(option, chosen, ready) {
  const left = [...option];
  for (const target of chosen) {
    if (!ready(left).includes(target)) return null;
    left.splice(left.indexOf(target), 1);
  }
  return left;
}

function inOrder(left, targets) {
  const met = new Set();
  return left.filter((target) => {
    const kind = targets[target][0];
    if (kind === "turn") return left.every((each) => targets[each][0] === "turn");
    const first = kind === "card" || !(met.has(kind) || (kind === "place" && met.has("piece")));
    met.add(kind);
    return first;
  });
}

// The options that still fit, those with nothing left to choose, and where each next target leads.
export function narrow({ options, targets, unordered }, chosen) {
  const ready = (left) => (unordered ? left : inOrder(left, targets));
  const fitting = [];
  const whole = [];
  const next = new Map();
  options.forEach((option, index) => {
    const left = rest(option, chosen, ready);
    if (!left) return;
    fitting.push(index);
    if (!left.length) whole.push(index);
    for (const target of new Set(ready(left))) {
      if (!next.has(target)) next.set(target, []);
      next.get(target).push(index);
    }
  });
  return { fitting, whole, next };
}

// A half-made choice outlives a change of options, as in a race, if it still fits one.
export function carried(chosen, before, after) {
  const alike = ({ targets }, name) =>
    targets.flatMap((each, at) => (String(each) === name ? [at] : []));
  const kept = [];
  for (const target of chosen) {
    // Of several equal cards, the same one if it is still there.
    const name = String(before.targets[target]);
    const now = alike(after, name);
    const candidates = [now[alike(before, name).indexOf(target)], ...now];
    const found = candidates.find((each) => narrow(after, [...kept, each]).fitting.length);
    if (found === undefined) return [];
    kept.push(found);
  }
  return kept;
}

export function optionWords({ options, targets }, index) {
  const members = options[index].map((target) => targets[target]);
  const joint = (kind, before) => {
    if (kind === "place" && before === "piece") return "to ";
    return kind !== "word" && kind === before ? "+ " : "";
  };
  return members.map(([kind, words], at) => joint(kind, members[at - 1]?.[0]) + words).join(" ");
}
