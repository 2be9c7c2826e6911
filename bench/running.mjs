// Times 64 tests on the code in the page's WebAssembly, from the document's text, with nothing kept between runs.
import { loadProgram } from "../tools/programs.mjs";

const SUBJECTS = {
  triangle: `static int f(int a, int b, int c) {
    if (a <= 0 || b <= 0 || c <= 0) return 0;
    if (a <= c - b || b <= a - c || c <= b - a) return 0;
    if (a == b && b == c) return 3;
    if (a == b || b == c || a == c) return 2;
    return 1;
  }`,
  calendar: `static int f(int a, int b, int c) {
    int year = 2000 + 50 * a, month = 6 + 3 * b, day = 15 + 8 * c;
    if (month < 1 || month > 12 || day < 1) throw new IllegalArgumentException();
    boolean leap = year % 4 == 0 && (year % 100 != 0 || year % 400 == 0);
    int days = 0;
    for (int m = 1; m <= month; m++) {
      int length = m == 2 ? (leap ? 29 : 28) : m == 4 || m == 6 || m == 9 || m == 11 ? 30 : 31;
      if (m < month) days += length;
      else if (day > length) return -1;
    }
    return days + day - 1;
  }`,
};
const RUNS = 21;

const { exported } = loadProgram("analysis");
const values = [2, 1, 0, -1];
const calls = values.flatMap((a) => values.flatMap((b) => values.map((c) => `f(${a}, ${b}, ${c})`)));

/**
 * The median processor time of warm runs, and the number of mutants.
 * @param {string} document
 * @param {boolean} mutants
 */
function measure(document, mutants) {
  const runs = Array.from({ length: 2 * RUNS }, () => {
    const start = process.cpuUsage();
    const count = exported.run_tests(document, mutants);
    const { user, system } = process.cpuUsage(start);
    return { count, ms: (user + system) / 1000 };
  });
  return runs.slice(RUNS).sort((a, b) => a.ms - b.ms)[RUNS >> 1];
}

console.log("| Method | Results, all coverage and layout | Mutants | The same and the kill matrix |\n| --- | --- | --- | --- |");
for (const [name, source] of Object.entries(SUBJECTS)) {
  const document = `function = "f"\nsource = ${JSON.stringify(source)}\ncalls = ${JSON.stringify(calls)}`;
  const [first, all] = [measure(document, false), measure(document, true)];
  console.log(`| ${name} | ${first.ms.toFixed(1)} ms | ${all.count} | ${all.ms.toFixed(1)} ms |`);
}
