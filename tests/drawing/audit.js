// What is wrong with the table on this screen, in words. It shares no code with the table's script.
// `held` and `numbers` are how many hand cards and numbers the viewer's seat should show.
({ held, numbers }) => {
  const faults = [];
  const all = (selector) => [...document.querySelectorAll(selector)];
  const name = (element) => element.ariaLabel ?? element.textContent.trim().slice(0, 40);
  const shown = (element) =>
    element?.checkVisibility({ visibilityProperty: true, opacityProperty: true });

  // A point is in view if that is what a finger there would touch.
  const touches = (element, across, down) => {
    const { left, top, width, height } = element.getBoundingClientRect();
    return element.contains(document.elementFromPoint(left + width * across, top + height * down));
  };
  // The next card may cover all of a card but its left side.
  const inView = (element) =>
    [0.2, 0.8].every((down) => [0.15, 0.25, 0.5].some((across) => touches(element, across, down)));
  const hand = all(".pb-mine .pb-hand .pb-card");
  const counters = all(".pb-mine .pb-number");
  if (hand.length !== held) faults.push(`${hand.length} of ${held} cards are drawn`);
  if (counters.length < numbers) faults.push(`${counters.length} of ${numbers} numbers are drawn`);
  if (!all(".pb-prompt").length) faults.push("no question");
  const musts = [...all(".pb-prompt:not(:empty), .pb-mine header b"), ...hand, ...counters];
  for (const each of musts) if (!inView(each)) faults.push(`out of view: ${name(each)}`);
  const lit = all(".pb-lit");
  const reached = (each) => {
    const { left, top, width, height } = each.getBoundingClientRect();
    const hit = document.elementFromPoint(left + width / 2, top + height / 2);
    return inView(each) || (each.closest("svg")?.contains(hit) ?? false);
  };
  if (lit.length && !lit.some(reached)) faults.push("no choice is in view");

  // Every word that is displayed counts as essential.
  const pixels = (element, pseudo) => {
    let size = parseFloat(getComputedStyle(element, pseudo).fontSize);
    const matrix = element.getScreenCTM?.();
    if (matrix) return size * Math.hypot(matrix.a, matrix.b);
    for (let each = element; each; each = each.parentElement) {
      const { scale, transform, zoom } = getComputedStyle(each);
      const { a, b } = new DOMMatrix(transform);
      size *= (parseFloat(scale) || 1) * Math.hypot(a, b) * zoom;
    }
    return size;
  };
  for (const each of all(".pb-table *:not(title)").filter(shown)) {
    const own = [...each.childNodes].some((node) => node.data?.trim());
    const added = each.matches(".pb-card, .pb-card *, button")
      ? ["::before", "::after"].filter((part) =>
          /^".+"$/.test(getComputedStyle(each, part).content),
        )
      : [];
    for (const part of own ? [null, ...added] : added) {
      const size = pixels(each, part);
      if (size > 0 && size < 10.99) faults.push(`${size.toFixed(1)} px: ${name(each)}`);
    }
  }

  // Leaving these off is no way to pass.
  const says = (element) => shown(element) && pixels(element) > 0 && element.textContent.trim();
  const needed = ".pb-seat header b, .pb-mine .pb-number > *, .pb-list button, .pb-helps li";
  for (const each of all(needed)) if (!says(each)) faults.push(`not shown: ${name(each)}`);
  for (const card of all(":is(.pb-mine .pb-hand, .pb-said) [data-face], [data-face].pb-lit")) {
    const names = [...card.querySelectorAll(".pb-title, .pb-corner, .pb-title:empty ~ .pb-text")];
    const costs = [...card.querySelectorAll("[data-cost] b")];
    if (!names.some(says) || !costs.every(says)) faults.push(`no name or cost: ${name(card)}`);
  }

  for (const who of all(".pb-seat header b")) {
    const [own, seat] = [who, who.closest(".pb-seat")].map((each) => each.getBoundingClientRect());
    if (own.top < seat.top || own.bottom > seat.bottom) faults.push(`cut off: ${name(who)}`);
  }
  for (const card of all(".pb-card").filter(shown)) {
    if (card.scrollHeight > card.clientHeight + 3) faults.push(`cut off: ${name(card)}`);
  }
  for (const title of all(".pb-title, .pb-back b").filter(says)) {
    const words = title.firstChild.data?.matchAll(/\w+/g) ?? [];
    for (const word of words) {
      const range = new Range();
      range.setStart(title.firstChild, word.index);
      range.setEnd(title.firstChild, word.index + word[0].length);
      const [first, second] = range.getClientRects();
      const wide = first.width > title.parentNode.getBoundingClientRect().width;
      if (second || wide) faults.push(`broken word: ${word}`);
    }
  }
  const page = document.documentElement;
  if (page.scrollWidth > innerWidth || page.scrollHeight > innerHeight) faults.push("page scrolls");
  for (const part of all(".pb-common, .pb-near, .pb-ask")) {
    if (part.scrollWidth > part.clientWidth + 2) faults.push(`too wide: ${part.className}`);
  }
  return faults;
};
