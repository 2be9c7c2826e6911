// Seeded PICT models at the stated limits and beyond the usual sizes. Each has a planted valid row.

/** @typedef {(below: number) => number} Draw */

/** @returns {Draw} the same numbers on every run (Park and Miller's generator) */
function seeded() {
  let state = 20_270_102;
  return (below) => Math.floor(((state = (state * 48_271) % 2_147_483_647) / 2_147_483_647) * below);
}

/** @template T @param {number} length @param {(index: number) => T} make */
const list = (length, make) => Array.from({ length }, (_, index) => make(index));

/** @param {number[]} sizes @param {string} [more] further values for every parameter */
const parameters = (sizes, more = "") => sizes.map((size, at) => `P${at}: ${list(size, (block) => block).join(", ")}${more}`);

/**
 * Rules that each forbid one block of each of some columns together.
 * @param {Draw} draw
 * @param {number[]} sizes
 * @param {number} count
 * @param {() => number[]} pick the columns of a rule
 */
function forbidding(draw, sizes, count, pick) {
  const planted = sizes.map(draw);
  const rules = [];
  while (rules.length < count) {
    const cells = pick().map((column) => [column, draw(sizes[column])]);
    if (new Set(cells.map(([column]) => column)).size < cells.length) continue;
    if (cells.every(([column, block]) => planted[column] === block)) continue;
    rules.push(`${cells.map(([column, block]) => `[P${column}] <> ${block}`).join(" OR ")};`);
  }
  return rules;
}

/** @param {Draw} draw @param {number[]} sizes @param {number} count @param {number} width */
const anywhere = (draw, sizes, count, width) => forbidding(draw, sizes, count, () => list(width, () => draw(sizes.length)));

/** Rules between columns that stand within ten of each other. @param {Draw} draw @param {number[]} sizes @param {number} count */
const nearby = (draw, sizes, count) =>
  forbidding(draw, sizes, count, () => [draw(sizes.length - 10)].flatMap((first) => [first, first + draw(10)]));

/** @param {Draw} draw @param {number} count */
const mixed = (draw, count) => list(count, () => [2, 2, 2, 3, 3, 4, 5, 8][draw(8)]);

/** @param {number[]} sizes @param {(sizes: number[]) => string[]} rules @param {string} [more] */
const model = (sizes, rules = () => [], more = "") => [...parameters(sizes, more), ...rules(sizes)];

/** @type {Record<string, (draw: Draw) => string[]>} */
const MODELS = {
  "plain-200": (draw) => model(mixed(draw, 200)),
  "ruled-200": (draw) => model(mixed(draw, 200), (sizes) => anywhere(draw, sizes, 100, 2)),
  "dense-40": (draw) => model(list(40, () => 4), (sizes) => anywhere(draw, sizes, 100, 2)),
  plain: (draw) => model(mixed(draw, 1000)),
  pairs: (draw) => model(list(1000, () => 3), (sizes) => anywhere(draw, sizes, 5000, 2)),
  triples: (draw) => model(list(1000, () => 3), (sizes) => anywhere(draw, sizes, 5000, 3)),
  nearby: (draw) => model(list(1000, () => 3 + draw(4)), (sizes) => nearby(draw, sizes, 5000)),
  chain: () => model(list(1000, () => 3), () => list(999, (at) => `IF [P${at}] = 0 THEN [P${at + 1}] = 0;`)),
  features: (draw) =>
    model(list(1000, () => 2), () => [
      ...list(999, (at) => `IF [P${at + 1}] = 1 THEN [P${draw(at + 1)}] = 1;`),
      ...list(300, () => `IF [P${500 + draw(500)}] = 1 THEN [P${100 + draw(400)}] = ${draw(2)};`),
    ]),
  wide: (draw) => model([1000, ...list(20, () => 5)], (sizes) => forbidding(draw, sizes, 5000, () => [0, 1 + draw(20)])),
  "two-wide": (draw) => model([1000, 1000, 4, 3], (sizes) => forbidding(draw, sizes, 5000, () => [0, 1])),
  everything: (draw) => model([1000, ...list(999, () => 4)], (sizes) => anywhere(draw, sizes, 5000, 2)),
  negatives: (draw) => model(list(1000, () => 3), (sizes) => anywhere(draw, sizes, 1000, 2), ", ~9"),
  results: () => [
    ...parameters(list(100, () => 3)),
    ...list(100, (at) => `$R${at}: 0, 1, 2`),
    ...list(99, (at) => `IF [P${at}] = 0 AND [$R${at}] = 0 THEN [$R${at + 1}] = 0 ELSE [$R${at + 1}] = [P${at + 1}];`),
  ],
  "long-rule": (draw) =>
    model(list(1000, () => 200), () => [`${list(100_000, (at) => `[P${draw(1000)}] = ${at % 100}`).join(" OR ")};`]),
};

export const NAMES = Object.keys(MODELS);

/** @param {string} name one of NAMES */
export const largeModel = (name) => `${MODELS[name](seeded()).join("\n")}\n`;
