// Models and code of any size, for the benchmarks that ask how time grows with the job.

/** @type {(length: number, item: (index: number) => string) => string[]} */
const list = (length, item) => Array.from({ length }, (_, index) => item(index));

/**
 * A PICT model whose parameters have from 2 to 6 values, or all have `size`.
 * @param {{count: number, rules?: number, size?: number}} shape
 */
export function pictModel({ count, rules = 0, size }) {
  const parameters = list(count, (at) => `P${at}: ${list(size ?? 2 + (at % 5), (value) => `v${value}`).join(", ")}`);
  const constraints = list(rules, (at) => `IF [P${at % count}] = "v1" THEN [P${(at * 7 + 3) % count}] <> "v1";`);
  return [...parameters, ...constraints].join("\n");
}

/**
 * A document whose function has this many inputs, with two decisions and a characteristic of three blocks for each.
 * @param {number} inputs
 */
export function codeDocument(inputs) {
  const decisions = list(inputs, (at) => `if (x${at} < 0) score -= ${at + 1}; else if (x${at} > ${10 * at + 10}) score += 2;`);
  const blocks = (/** @type {number} */ at) =>
    [`x${at} < 0`, `x${at} >= 0 && x${at} <= ${10 * at + 10}`, "otherwise"].map((when, block) => `{ name = "b${block}", when = "${when}" }`);
  return `source = '''
class Tariff {
  static int score(${list(inputs, (at) => `int x${at}`).join(", ")}) {
    int score = 0;
    ${decisions.join("\n    ")}
    return score;
  }
}
'''

[[models]]
${list(inputs, (at) => `[[models.characteristics]]\nname = "x${at}"\nblocks = [${blocks(at).join(", ")}]`).join("\n")}
`;
}
