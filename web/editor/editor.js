// The Java editor. It lives in a shadow root, because there CodeMirror styles itself through a constructed style
// sheet, which the content security policy allows. Undo is the page's, so CodeMirror keeps no history.
import { defaultKeymap } from "@codemirror/commands";
import { java } from "@codemirror/lang-java";
import { HighlightStyle, bracketMatching, indentOnInput, indentUnit, syntaxHighlighting } from "@codemirror/language";
import { setDiagnostics } from "@codemirror/lint";
import { EditorSelection, Transaction } from "@codemirror/state";
import { EditorView, keymap, lineNumbers, placeholder } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import { cover, coverage, light } from "./coverage.js";

/** @typedef {import("@codemirror/lint").Diagnostic} Mark */

const colours = HighlightStyle.define([
  { tag: [tags.keyword, tags.bool, tags.null], color: "var(--accent)" },
  { tag: [tags.string, tags.character], color: "var(--good)" },
  { tag: tags.number, color: "var(--warn)" },
  { tag: tags.comment, color: "var(--muted)", fontStyle: "italic" },
  { tag: tags.definition(tags.variableName), fontWeight: "600" },
]);

const looks = EditorView.theme({
  "&": { height: "var(--source-height, auto)", maxHeight: "var(--source-height, 70vh)", fontSize: "0.84rem" },
  "&.cm-focused": { outline: "none" },
  ".cm-scroller": { fontFamily: "var(--mono)", lineHeight: "1.55" },
  ".cm-content": { minHeight: "6rem", caretColor: "var(--ink)" },
  ".cm-gutters": { border: "none", background: "var(--card)", color: "var(--muted)" },
  // CodeMirror's own underline is a data: image, which the policy blocks.
  ".cm-lintRange": { backgroundImage: "none !important", textDecoration: "underline wavy var(--warn)" },
  ".cm-lintRange-error": { textDecorationColor: "var(--bad)" },
  ".cm-tooltip": { border: "1px solid var(--edge)", background: "var(--card)", maxWidth: "30rem" },
});

/**
 * Replaces a part of the text, unless that part is empty, and says whether it did.
 * @param {EditorView} view
 * @param {{from: number, to: number}} part
 * @param {string} insert
 */
function typeOver(view, { from, to }, insert) {
  if (from === to) return false;
  const selection = { anchor: from + view.state.toText(insert).length };
  view.dispatch({ changes: { from, to, insert }, selection, userEvent: "input.type", scrollIntoView: true });
  return true;
}

/**
 * What is selected. CodeMirror learns of a new selection only a moment after the browser has made it, so where it knows
 * of none the browser is asked. Only Chromium's shadow roots can say.
 * @param {EditorView} view
 */
function selected(view) {
  const own = view.state.selection.main;
  const selection = /** @type {Partial<Document>} */ (view.root).getSelection?.();
  if (!own.empty || !selection?.rangeCount || selection.getRangeAt(0).collapsed) return own;
  const { startContainer, startOffset, endContainer, endOffset } = selection.getRangeAt(0);
  return { from: view.posAtDOM(startContainer, startOffset), to: view.posAtDOM(endContainer, endOffset) };
}

// When Chromium itself types over a selection, it tries to keep the colours of the old text in `style` attributes,
// which the content security policy refuses. So it is never left to remove a selection.
const typingOver = EditorView.domEventHandlers({
  beforeinput: (event, view) => event.inputType === "insertText" && typeOver(view, selected(view), event.data ?? ""),
  compositionstart: (_, view) => void typeOver(view, selected(view), ""),
});

/**
 * The one change that turns `before` into `after` and leaves their common start and end alone, so the cursor stays.
 * @param {string} before
 * @param {string} after
 */
function difference(before, after) {
  const shorter = Math.min(before.length, after.length);
  let [from, kept] = [0, 0];
  while (from < shorter && before[from] === after[from]) from++;
  while (kept < shorter - from && before.at(-1 - kept) === after.at(-1 - kept)) kept++;
  return { from, to: before.length - kept, insert: after.slice(from, after.length - kept) };
}

/**
 * @param {HTMLElement} parent
 * @param {string} label
 * @param {(text: string) => void} typed
 * @param {(text: string, replacesAll: boolean) => boolean} pasted Says whether the page has taken the text elsewhere.
 * @param {import("@codemirror/state").Extension} more
 */
export function mount(parent, label, typed, pasted, more = []) {
  const root = parent.attachShadow({ mode: "open" });
  const tell = EditorView.updateListener.of(({ docChanged, transactions, state }) => {
    if (docChanged && !transactions.some((each) => each.annotation(Transaction.remote))) typed(state.doc.toString());
  });
  const arriving = EditorView.domEventHandlers({
    paste(event, view) {
      const { from, to } = selected(view);
      return pasted(event.clipboardData?.getData("text/plain") ?? "", !(view.state.sliceDoc(0, from) + view.state.sliceDoc(to)).trim());
    },
    // The page opens dropped files.
    drop: (event) => Boolean(event.dataTransfer?.files.length),
  });
  const language = [java(), syntaxHighlighting(colours), indentUnit.of("    "), indentOnInput(), bracketMatching()];
  const attributes = EditorView.contentAttributes.of({ "aria-label": label, tabindex: "0" });
  const extensions = [language, looks, lineNumbers(), keymap.of(defaultKeymap), typingOver, arriving, attributes, tell, more];
  const view = new EditorView({ root, parent: root, extensions });
  /** @param {Mark} mark */
  const inside = (mark) => {
    const [from, to] = [mark.from, mark.to].map((at) => Math.min(at, view.state.doc.length));
    return { ...mark, from, to };
  };
  /** @type {Map<number, {cursor: number, top: number}>} Where each file was left. */
  const places = new Map();
  let shownKey = -1;
  return {
    /**
     * @param {number} key Another key is another file.
     * @param {string} text
     */
    show(key, text) {
      const { doc, selection } = view.state;
      const [after, annotations] = [text.replace(/\r\n?/g, "\n"), Transaction.remote.of(true)];
      if (key !== shownKey) {
        places.set(shownKey, { cursor: selection.main.head, top: view.lineBlockAtHeight(view.scrollDOM.scrollTop).from });
        const { cursor = 0, top = 0 } = places.get(key) ?? {};
        const turn = shownKey < 0 ? [] : [cover.of([]), EditorView.scrollIntoView(Math.min(top, after.length), { y: "start", yMargin: 4 })];
        view.dispatch({ changes: { from: 0, to: doc.length, insert: after }, selection: { anchor: Math.min(cursor, after.length) }, effects: turn, annotations });
      } else if (doc.toString() !== after) {
        view.dispatch({ changes: difference(doc.toString(), after), annotations });
      }
      shownKey = key;
    },
    /** @param {Mark[]} marks */
    mark: (marks) => view.dispatch(setDiagnostics(view.state, marks.map(inside))),
    /**
     * If the editor is hidden, it waits for a frame, in which a narrow screen may turn to the editor's pane.
     * @param {number} from
     * @param {number} to
     * @param {boolean} takesFocus
     */
    reveal(from, to, takesFocus) {
      const select = () => {
        const [anchor, head] = [from, to].map((at) => Math.min(at, view.state.doc.length));
        view.dispatch({ selection: { anchor, head }, effects: EditorView.scrollIntoView(anchor, { yMargin: 80 }) });
        if (takesFocus) view.focus();
      };
      if (parent.getClientRects().length) select();
      else requestAnimationFrame(select);
    },
    /** @param {import("./coverage.js").MarkedLine[]} lines */
    cover: (lines) => view.dispatch({ effects: cover.of(lines) }),
    /** @param {number[]} numbers */
    light: (numbers) => view.dispatch({ effects: light.of(numbers) }),
    /**
     * Shows these lines, or as many as fit from the first on. It leaves someone who is typing where they are.
     * @param {number} first
     * @param {number} last
     */
    scroll(first, last) {
      const { doc } = view.state;
      const [head, anchor] = [first, last].map((number) => doc.line(Math.min(number, doc.lines)).from);
      if (!view.hasFocus) view.dispatch({ effects: EditorView.scrollIntoView(EditorSelection.range(anchor, head), { yMargin: 24 }) });
    },
    free: () => view.destroy(),
  };
}

// A pane is narrow, so long lines wrap, and their rest is indented.
const wrapping = [
  EditorView.lineWrapping,
  EditorView.theme({
    ".cm-line": { paddingLeft: "calc(12ch + 0.3rem)", textIndent: "-12ch" },
    ".cm-placeholder": { color: "var(--muted)", textIndent: "0" },
  }),
];

/**
 * The same with a gutter for coverage.
 * @param {HTMLElement} parent
 * @param {string} label
 * @param {(text: string) => void} typed
 * @param {(text: string, replacesAll: boolean) => boolean} pasted
 * @param {string} invitation
 * @param {(number: number | undefined) => void} pointed
 */
export const mountCovered = (parent, label, typed, pasted, invitation, pointed) =>
  mount(parent, label, typed, pasted, [wrapping, placeholder(invitation), coverage(pointed)]);
