// Turns the pages under docs/ into the manual that Help shows. src/frame/help/manual.rs says what it expects.
import fs from "node:fs";
import path from "node:path/posix";
import { Marked, Renderer } from "marked";

/** @param {string} file relative to the repository */
const read = (file) => fs.readFileSync(new URL(`../${file}`, import.meta.url));

/** The parts of the manual, by folder. */
const PARTS = { docs: "Guides", "docs/reference": "Reference", "docs/internals": "Internals" };

/** The manual's files, in the order of the README's table. */
export function pages() {
  const tables = read("README.md").toString().split("\n").filter((line) => line.startsWith("| ["));
  return [...tables.join().matchAll(/\]\((docs\/[^)#]+\.md)\)/g)].map(([, file]) => file);
}

/**
 * As GitHub makes it, so that the same links work there.
 * @param {string} heading
 */
const anchor = (heading) => heading.toLowerCase().replaceAll(" ", "-").replaceAll(/[^\p{L}\p{N}_-]/gu, "");

/**
 * The id of a page's title, or of one of its headings.
 * @param {string} file
 */
const idOf = (file, fragment = "") => `manual/${path.relative("docs", file).replace(/\.md$/, "")}/${fragment}`;

/**
 * A picture's size as attributes, so that the text does not move when it arrives.
 * @param {Buffer} webp
 */
function size(webp) {
  if (webp.toString("latin1", 12, 16) !== "VP8X") throw new Error("A picture must be WebP with the extended header, as `./x pictures` makes it.");
  return `width="${webp.readUIntLE(24, 3) + 1}" height="${webp.readUIntLE(27, 3) + 1}"`;
}

/** @type {(id: string, html: string) => string} */
const linkTo = (id, html) => `<a href="#" data-to="${id}">${html}</a>`;

/**
 * A link to `examples/NAME.toml?OPTIONS` opens that example. Any other file of the repository is not on the host.
 * @param {string} file the page that the link is on
 * @param {string} href
 * @param {string} html
 */
function link(file, href, html) {
  if (href.includes("://")) return `<a href="${href}" target="_blank" rel="noreferrer">${html}</a>`;
  const [, name, options, fragment] = href.match(/^([^?#]*)(?:\?([^#]*))?(?:#(.*))?$/) ?? [];
  const target = name ? path.join(path.dirname(file), name) : file;
  if (/^docs\/.*\.md$/.test(target)) return linkTo(idOf(target, fragment), html);
  if (path.dirname(target) !== "examples") return html;
  return `<a class="example" href="#example=${path.parse(target).name}${options ? `&amp;${options}` : ""}">${html}</a>`;
}

/**
 * @param {string} file
 * @param {(file: string, content: Buffer) => string} publish
 */
function page(file, publish) {
  let title = "";
  /** @type {string[]} */
  const sections = [];
  /** @type {import("marked").RendererObject} */
  const renderer = {
    heading({ tokens, text, depth }) {
      const [id, html] = [idOf(file, depth === 1 ? "" : anchor(text)), this.parser.parseInline(tokens)];
      if (depth === 1) title = html;
      if (depth === 2) sections.push(`<li>${linkTo(id, html)}</li>`);
      return `<h${depth + 1} id="${id}" tabindex="-1">${html}</h${depth + 1}>`;
    },
    link({ href, tokens }) {
      return link(file, href, this.parser.parseInline(tokens));
    },
    image(token) {
      const webp = read(path.join(path.dirname(file), token.href));
      return Renderer.prototype.image.call(this, { ...token, href: publish(token.href, webp) }).replace("<img", `<img loading="lazy" ${size(webp)}`);
    },
    // What scrolls sideways must take the focus, so that keys can scroll it.
    code(token) {
      return Renderer.prototype.code.call(this, token).replace("<pre", '<pre tabindex="0"');
    },
    table(token) {
      return `<div class="sideways" tabindex="0">${Renderer.prototype.table.call(this, token)}</div>`;
    },
  };
  const html = new Marked({ renderer }).parse(read(file).toString(), { async: false });
  const marks = `data-page="${file}" hidden`;
  return {
    folder: path.dirname(file),
    contents: `<li>${linkTo(idOf(file), title)}<ul ${marks}>${sections.join("")}</ul></li>`,
    article: `<article ${marks}>${html}</article>`,
  };
}

/** @param {(file: string, content: Buffer) => string} publish puts a picture on the site, and gives its name there */
export function manual(publish) {
  const all = pages().map((file) => page(file, publish));
  const contents = Object.entries(PARTS).map(([folder, name]) => {
    const items = all.filter((one) => one.folder === folder).map((one) => one.contents);
    return `<h2>${name}</h2><ul>${items.join("")}</ul>`;
  });
  return `${contents.join("")}<!-- pages -->${all.map((one) => one.article).join("")}`;
}
