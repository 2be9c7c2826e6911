// Finds text that cannot be read: cut off with no way to the rest, spilling out of its box, or broken inside a word or
// a number. Scrolling is a way to the rest, and so is a `title` that holds the whole text.
import { expect } from "@playwright/test";

/** Runs in the page. */
function inspect() {
  const SLACK = 1.5;
  const found = new Set();
  const report = (what, text, element) => found.add(`${what}: "${text.trim().slice(0, 60)}" in ${element.localName}.${element.classList}`);
  const isShown = (element) => element.checkVisibility({ visibilityProperty: true, opacityProperty: true }) && !element.closest(".unseen, option, textarea") && getComputedStyle(element).clipPath !== "inset(50%)";
  const hasTitle = (element, text) => element.closest("[title]")?.title.includes(text.trim()) || element.closest("g:has(> title)")?.querySelector("title").textContent.includes(text.trim());

  /** Follows the text outwards along one axis. Inside a scroller it may be anywhere but before the start. */
  function isCut(element, rect, [start, end, overflow, scrolled]) {
    let [from, to] = [rect[start], rect[end]];
    // Letters do not fill their line.
    if (start === "top") [from, to] = [from + rect.height / 5, to - rect.height / 5];
    for (let box = element; box !== document.documentElement; box = box.parentElement) {
      const [style, edges] = [getComputedStyle(box), box.getBoundingClientRect()];
      if (style.display === "contents" || (style.display === "inline" && box.localName !== "svg")) continue;
      const isOutside = from < edges[start] - SLACK || to > edges[end] + SLACK;
      if (/auto|scroll/.test(style[overflow])) {
        if (from + box[scrolled] < edges[start] - SLACK) return true;
        [from, to] = [edges[start], edges[end]];
      } else if (isOutside && (style[overflow] !== "visible" || /paint|content|strict/.test(style.contain))) {
        return true;
      } else if (isOutside && start === "left" && box.matches("button, .card, .block, .chip, td, th, dialog")) {
        return true;
      }
      if (style.position === "fixed") return from < -SLACK || to > (start === "left" ? innerWidth : innerHeight) + SLACK;
    }
    return from + document.documentElement[scrolled] < -SLACK || (start === "left" && to > innerWidth + SLACK);
  }

  const AXES = [["left", "right", "overflowX", "scrollLeft"], ["top", "bottom", "overflowY", "scrollTop"]];
  const [texts, range] = [document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT), document.createRange()];
  while (texts.nextNode()) {
    const { data, parentElement: element } = texts.currentNode;
    if (!data.trim() || !isShown(element)) continue;
    range.selectNodeContents(texts.currentNode);
    const lines = range.getClientRects().length;
    const piecesOf = ({ 0: text, index }) => {
      range.setStart(texts.currentNode, index);
      range.setEnd(texts.currentNode, index + text.length);
      return [...range.getClientRects()].filter((piece) => piece.width > 0);
    };
    // A space at which a line wraps may hang out of its box.
    const rects = [...data.matchAll(lines > 1 ? /\S+/g : /\S(.*\S)?/gs)].flatMap(piecesOf);
    if (rects.some((rect) => AXES.some((axis) => isCut(element, rect, axis))) && !hasTitle(element, data)) report("cut off", data, element);
    for (const match of lines > 1 ? data.matchAll(/[\p{L}\p{N}_]+([.,]\d+)*/gu) : []) {
      const [word, parts] = [match[0], piecesOf(match)];
      if (parts.some((part) => part.top >= parts[0].top + parts[0].height / 2)) report("broken", word, element);
    }
  }

  const ruler = document.createElement("canvas").getContext("2d");
  for (const field of [...document.querySelectorAll("input:not([type]), input[type=text], input[type=search]")].filter(isShown)) {
    const [style, text] = [getComputedStyle(field), field.value || field.placeholder];
    ruler.font = `${style.fontWeight} ${style.fontSize} ${style.fontFamily}`;
    const needed = field.value ? field.scrollWidth : ruler.measureText(text).width + parseFloat(style.paddingLeft) + parseFloat(style.paddingRight);
    if (needed > field.clientWidth + SLACK && !hasTitle(field, text)) report("cut off", text, field);
  }
  return [...found];
}

export const unreadable = (page) => page.evaluate(inspect);

export async function expectReadable(page, message) {
  await expect.poll(() => unreadable(page), { message, timeout: 5000 }).toEqual([]);
}
