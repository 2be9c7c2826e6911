// Coverage in the editor: a sign in the gutter and a colour on each line that holds a statement. When the text is
// edited, a mark moves with its line, and a line that is changed loses its mark until the next run.
import { RangeSet, StateEffect, StateField } from "@codemirror/state";
import { Decoration, EditorView, GutterMarker, gutter, gutterLineClass } from "@codemirror/view";

/** @typedef {{number: number, class: string, sign: string, name: string}} MarkedLine */
/** @typedef {MarkedLine & {from: number, to: number}} PlacedLine `number` stays that of the run. */

/** @type {import("@codemirror/state").StateEffectType<MarkedLine[]>} */
export const cover = StateEffect.define();
/** @type {import("@codemirror/state").StateEffectType<number[]>} */
export const light = StateEffect.define();

/**
 * Where a line is after an edit, unless the edit has changed it or joined it to another.
 * @param {PlacedLine} line
 * @param {import("@codemirror/state").Transaction} edit
 */
function moved(line, { changes, startState, newDoc }) {
  const [from, to] = [changes.mapPos(line.from, 1), changes.mapPos(line.to, -1)];
  const now = newDoc.lineAt(from);
  return now.from === from && now.to === to && now.text === startState.sliceDoc(line.from, line.to) ? [{ ...line, from, to }] : [];
}

const marks = StateField.define({
  create: () => ({ lines: /** @type {PlacedLine[]} */ ([]), lit: /** @type {number[]} */ ([]) }),
  update(marks, transaction) {
    const { newDoc } = transaction;
    if (transaction.docChanged) marks = { lines: marks.lines.flatMap((line) => moved(line, transaction)), lit: [] };
    for (const effect of transaction.effects) {
      if (effect.is(light)) marks = { ...marks, lit: effect.value };
      if (!effect.is(cover)) continue;
      const inside = effect.value.filter(({ number }) => number <= newDoc.lines);
      marks = { ...marks, lines: inside.map((line) => ({ ...line, from: newDoc.line(line.number).from, to: newDoc.line(line.number).to })) };
    }
    return marks;
  },
});

/**
 * One decoration or marker for each marked line.
 * @template {import("@codemirror/state").RangeValue} T
 * @param {import("@codemirror/state").EditorState} state
 * @param {(line: PlacedLine, classes: string) => T} make
 */
function each(state, make) {
  const { lines, lit } = state.field(marks);
  return RangeSet.of(lines.map((line) => make(line, lit.includes(line.number) ? `${line.class} on` : line.class).range(line.from)), true);
}

class Sign extends GutterMarker {
  /** @param {MarkedLine} line */
  constructor(line) {
    super();
    this.line = line;
  }

  /** @override @param {Sign} other */
  eq(other) {
    return other.line.name === this.line.name;
  }

  /** @override */
  toDOM() {
    return Object.assign(document.createElement("span"), { textContent: this.line.sign, title: this.line.name });
  }
}

class Tint extends GutterMarker {
  /** @param {string} classes */
  constructor(classes) {
    super();
    this.elementClass = classes;
  }
}

// The page's style sheet gives the colours, which reach into the shadow root as variables.
const looks = EditorView.theme({
  ...Object.fromEntries(["covered", "partly", "missed"].map((name) => [`.${name}`, { "--mark": `var(--${name})`, background: `var(--${name}-wash)` }])),
  ".on": { "--mark": "var(--accent)", background: "color-mix(in srgb, var(--accent) 13%, var(--card))" },
  ".cm-lineNumbers .cm-gutterElement": { boxShadow: "inset 3px 0 var(--mark, transparent)", paddingLeft: "0.5rem" },
  ".cm-coverage .cm-gutterElement": { width: "1.1rem", color: "var(--ink)", textAlign: "center" },
});

/** @param {(number: number | undefined) => void} pointed Is told which marked line the pointer is on. */
export function coverage(pointed) {
  /** @type {number | undefined} */
  let last;
  /** @param {number | undefined} number */
  const point = (number) => void (number !== last && pointed((last = number)));
  const pointing = EditorView.domEventObservers({
    pointermove(event, view) {
      const height = event.clientY - view.documentTop;
      const { from, bottom } = view.lineBlockAtHeight(height);
      point(view.state.field(marks).lines.find((line) => line.from === from && height <= bottom)?.number);
    },
    pointerleave: () => point(undefined),
  });
  return [
    marks,
    EditorView.decorations.compute([marks], (state) => each(state, ({ name }, classes) => Decoration.line({ class: classes, attributes: { "aria-description": name } }))),
    gutterLineClass.compute([marks], (state) => each(state, (_, classes) => new Tint(classes))),
    gutter({ class: "cm-coverage", markers: (view) => each(view.state, (line) => new Sign(line)) }),
    looks,
    pointing,
  ];
}
