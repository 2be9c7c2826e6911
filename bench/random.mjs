// Times random testing in the page's WebAssembly, from an example's text, with nothing kept between runs.
import { loadProgram } from "../tools/programs.mjs";

const RUNS = 5;
const { exported } = loadProgram("analysis");

/**
 * The median processor time of warm runs in milliseconds, and what a run counted.
 * @param {() => number} work
 */
function measure(work) {
  const runs = Array.from({ length: RUNS + 1 }, () => {
    const start = process.cpuUsage();
    return { count: work(), ms: process.cpuUsage(start).user / 1000 };
  });
  return runs.slice(1).sort((a, b) => a.ms - b.ms)[RUNS >> 1];
}

/** @param {{count: number, ms: number}} run */
const rate = ({ count, ms }) => `${Math.round((count / ms) * 1000).toLocaleString("en")} a second`;

const calls = measure(() => exported.random_calls("triangle", 100_000));
const sequences = measure(() => exported.random_sequences("queue-sequences", 20_000));
const comparison = measure(() => exported.compare_strategies("triangle"));
console.log(`| Work | Speed |
| --- | --- |
| Random triangle calls, with edge coverage and blocks | ${rate(calls)} |
| Sequences on the bounded queue | ${rate(sequences)} |
| The triangle comparison, ${comparison.count} seeds | ${comparison.ms.toFixed(0)} ms |`);
