// What is cut off, overlaps or is too small to tap, and which of `inView` need scrolling to.
(inView) => {
  const all = (selector, root = document) =>
    [...root.querySelectorAll(selector)].filter((each) =>
      each.checkVisibility({ visibilityProperty: true }),
    );
  const box = (element) => element.getBoundingClientRect();
  const flaws = [];
  const note = (flaw, element) => flaws.push(`${flaw}: ${element.outerHTML.slice(0, 90)}`);

  if (document.documentElement.scrollWidth > screen.width) note("too wide", document.body);
  for (const each of all("h1, button, label, .name, .total, .number, .verdict, .notice")) {
    const spare = each.matches(".verdict") ? each.clientHeight - each.scrollHeight : 0;
    if (each.scrollWidth > each.clientWidth + 1 || spare < -1) note("cut off", each);
  }
  for (const each of all("button, .bar a, .choices label, .number")) {
    if (Math.min(box(each).width, box(each).height) < 43.5) note("too small", each);
  }
  for (const row of all("[data-player], .bar, .board .play, .board .beside")) {
    const parts = all(":scope > :not(.gauge)", row);
    for (const [place, a] of parts.map(box).entries()) {
      for (const b of parts.slice(place + 1).map(box)) {
        const across = Math.min(a.right, b.right) - Math.max(a.left, b.left);
        const down = Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top);
        if (across > 1 && down > 1) note("overlaps", parts[place]);
      }
    }
  }
  for (const row of all(".standings li")) {
    const spills = (part) =>
      box(part).top < box(row).top - 2 || box(part).bottom > box(row).bottom + 2;
    for (const part of all(":scope > *", row).filter(spills)) note("spills out of its row", part);
  }
  for (const selector of inView) {
    if (!all(selector).length) flaws.push(`missing: ${selector}`);
    for (const each of all(selector)) {
      const { top, bottom, left } = box(each);
      const seen = (y) => each.contains(document.elementFromPoint(left + 14, y));
      if (!seen(top + 3) || !seen(bottom - 3)) note("out of view", each);
    }
  }
  return flaws;
};
