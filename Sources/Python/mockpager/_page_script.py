"""The JavaScript that reads and scrolls a page. It keeps no state, so it outlives a reload."""

from __future__ import annotations

import json
import re

from ._web_feed import SELECTORS, WebFeed

_BODY: str = """
const all = (name) => (selectors[name] === null ? [] : [...document.querySelectorAll(selectors[name])]);
const visible = (name) => all(name).filter((element) => {
  const { width, height } = element.getBoundingClientRect();
  return width && height && element.checkVisibility({ visibilityProperty: true, opacityProperty: true });
});
// Scroll events and intersections are worked out once a frame.
const frame = () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
const idFunction = () => (0, eval)(`(${id})`);

function validate() {
  for (const name in selectors) {
    try { all(name); } catch { throw new Error(`${name}="${selectors[name]}" is not a CSS selector`); }
  }
  if (isAttribute) return;
  try { if (typeof idFunction() === "function") return; } catch {}
  throw new Error(`id="${id}" is neither an attribute's name nor a JavaScript function`);
}

function look() {
  const idOf = isAttribute ? (row) => row.getAttribute(id) : idFunction();
  const ids = all("rows").map((row) => {
    let value, cause = "";
    try { value = idOf(row); } catch (error) { cause = ` (${error})`; }
    if (typeof value === "string" || Number.isFinite(value)) return value;
    throw new Error(`id="${id}" gives no id${cause} for the row ${row.outerHTML.replace(/\\s+/g, " ").slice(0, 200)}`);
  });
  const busy = document.readyState !== "complete" || visible("busy").length > 0;
  return { ids, busy, failed: visible("failed").length > 0, gaps: visible("gaps").length };
}

// A page may take a control away while it loads or has failed, but one at rest shows that the selector is wrong.
function expect(name) {
  const { ids, busy, failed } = look();
  const isAtRest = ids.length && !busy && !failed;
  if (isAtRest && !all(name).length) throw new Error(`${name}="${selectors[name]}" matches nothing`);
}

function click(name) {
  if (name === "refresh") expect(name);
  visible(name)[0]?.click();
}

// Returns the screens that a windowed page showed on the way, since it owes every row at some time.
async function scroll(direction) {
  const boxes = [];
  for (let box = all("rows")[0]; box && box !== document.scrollingElement; box = box.parentElement) {
    if (/auto|scroll/.test(getComputedStyle(box).overflowY)) boxes.push(box);
  }
  for (const box of [...boxes, document.scrollingElement]) {
    const go = (top) => (box.scrollTo({ top, behavior: "instant" }), box.scrollTop);
    const start = box.scrollTop;
    const [far, end] = [go(-direction * 1e9), go(direction * 1e9)];
    const range = Math.abs(end - far);
    if (!range) continue;

    // Backing away lets the end come into view afresh. It stops short of the other end, which may load rows too.
    const stride = windowed ? Math.max(box.clientHeight, 1) : range;
    const runUp = Math.max(Math.abs(end - start), Math.min(stride, previous ? range / 2 : range - 1));
    const passed = [];
    for (let left = runUp; ; left = Math.max(left - stride, 0)) {
      go(end - direction * left);
      await frame();
      if (!left) return passed;
      if (windowed) passed.push(look());
    }
  }
  // The rows fit the view, so this is a tug that springs back.
  for (const box of [...boxes, document]) box.dispatchEvent(new Event("scroll", { bubbles: box === document }));
  await frame();
}

return JSON.stringify((await { validate, look, expect, click, scroll }[action](argument)) ?? null);
"""


def page_script(web: WebFeed) -> str:
    """A function of the name of an action, and its argument. It returns JSON."""
    settings = {
        "selectors": {name: getattr(web, name) for name in SELECTORS},
        "id": web.id,
        "isAttribute": bool(re.fullmatch(r"[\w:-]+", web.id)),
        "previous": web.previous,
        "windowed": web.windowed,
    }
    return f"async ([action, argument]) => {{ const {{ {', '.join(settings)} }} = {json.dumps(settings)};{_BODY}}}"
