import { historyField } from '@codemirror/commands';
import { StreamLanguage } from '@codemirror/language';
import { shader } from '@codemirror/legacy-modes/mode/clike';
import { lintGutter, setDiagnostics, type Diagnostic } from '@codemirror/lint';
import { EditorState, type Extension } from '@codemirror/state';
import { oneDark } from '@codemirror/theme-one-dark';
import { EditorView } from '@codemirror/view';
import { basicSetup } from 'codemirror';
import { ShaderError, type Engine } from 'scengine-ts';
import { clearError, showError } from '../common/errors.js';
import { loadDraft, saveDraft } from './drafts.js';

/** Milliseconds of quiet before an edit is passed on. */
const TYPING_PAUSE = 250;
/** What a draft keeps beside its text and selection. */
const DRAFT_FIELDS = { history: historyField };

/** Tabs of shader files, which reload as they are edited. Each keeps its own undo history, also while the page is left. */
export class Editor {
  readonly #engine: Engine;
  readonly #originals: Record<string, string>;
  readonly #onOpen: ((name: string) => void) | undefined;
  readonly #states = new Map<string, EditorState>();
  readonly #tabs = new Map<string, HTMLButtonElement>();
  readonly #view = new EditorView({ parent: document.querySelector('.editor .sheet')! });
  readonly #reset = document.querySelector<HTMLButtonElement>('.editor .reset')!;
  readonly #status = document.querySelector('.editor output')!;
  /** The name of the open file. */
  #current: string;
  #errors: ShaderError[] = [];
  #timer = 0;

  /** Gives the engine the files as they were written. Edits reach it after {@link start}. */
  constructor(engine: Engine, files: Record<string, string>, onOpen?: (name: string) => void) {
    this.#engine = engine;
    this.#originals = files;
    this.#onOpen = onOpen;
    for (const [name, source] of Object.entries(files)) {
      engine.shaders.add(name, source);
      const config = { extensions: this.#extensionsFor(name) };
      const draft = loadDraft(name, (json) => EditorState.fromJSON(json, config, DRAFT_FIELDS));
      this.#states.set(name, draft ?? EditorState.create({ doc: source, ...config }));
      const tab = Object.assign(document.createElement('button'), { type: 'button', textContent: name });
      tab.addEventListener('click', () => this.#open(name));
      this.#tabs.set(name, document.querySelector('.editor .tabs')!.appendChild(tab));
    }
    this.#reset.addEventListener('click', () => this.#resetFile());
    this.#current = Object.keys(files)[0];
    this.#view.setState(this.#states.get(this.#current)!);
    this.#markTabs();
  }

  /** Call it after a first frame, which is the last good picture if the edits of an earlier visit do not compile. */
  start(): void {
    const engine = this.#engine;
    // After a reload that fails, the engine goes on with the last good program, and the editor shows why.
    engine.off('error', showError).on('error', (error) => {
      if (!(error instanceof ShaderError && engine.shaders.errors.includes(error))) showError(error);
    });
    engine.on('frame', () => this.#showErrors(engine.shaders.errors));
    const lastOpen = loadDraft('tab', String);
    this.#open(lastOpen && this.#states.has(lastOpen) ? lastOpen : this.#current);
    this.#reload();
  }

  #extensionsFor(name: string): Extension {
    return [
      basicSetup,
      oneDark,
      StreamLanguage.define(shader),
      lintGutter(),
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({ 'aria-label': name }),
      EditorView.updateListener.of(({ state, docChanged }) => {
        this.#states.set(name, state);
        if (!docChanged) return;
        saveDraft(name, state.toJSON(DRAFT_FIELDS));
        this.#markTabs();
        clearTimeout(this.#timer);
        this.#timer = setTimeout(() => this.#reload(), TYPING_PAUSE);
      }),
    ];
  }

  /** Adding a file again reloads every program that includes it. */
  #reload(): void {
    clearError();
    for (const [name, { doc }] of this.#states) this.#engine.shaders.add(name, doc.toString());
  }

  #open(name: string): void {
    this.#current = name;
    saveDraft('tab', name);
    const state = this.#states.get(name)!;
    this.#view.setState(state);
    const [firstError] = this.#markLines();
    const place = firstError?.from ?? state.selection.main.head;
    this.#view.dispatch({ effects: EditorView.scrollIntoView(place, { y: 'nearest', yMargin: 60 }) });
    this.#markTabs();
    this.#onOpen?.(name);
  }

  /** It is an edit like any other, so it can be undone. */
  #resetFile(): void {
    const view = this.#view;
    view.dispatch({
      changes: { from: 0, to: view.state.doc.length, insert: this.#originals[this.#current] },
      userEvent: 'reset',
    });
    view.focus();
  }

  #showErrors(errors: ShaderError[]): void {
    const areShown =
      errors.length === this.#errors.length && errors.every((error) => this.#errors.includes(error));
    if (areShown && this.#status.textContent) return;
    this.#errors = errors;
    // Programs that include one file share its mistakes.
    this.#status.textContent =
      [...new Set(errors.map(({ message }) => message))].join('\n') || 'It compiles.';
    this.#status.classList.toggle('wrong', errors.length > 0);
    this.#markLines();
    this.#markTabs();
  }

  #markLines(): Diagnostic[] {
    const { state } = this.#view;
    const diagnostics = this.#errors
      .filter(({ file }) => file === this.#current)
      .map(({ line, message }): Diagnostic => {
        // The text may have got shorter since it was compiled.
        const { from, to } = state.doc.line(Math.min(line, state.doc.lines));
        return { from, to, message, severity: 'error' };
      });
    this.#view.dispatch(setDiagnostics(state, diagnostics));
    return diagnostics;
  }

  #markTabs(): void {
    for (const [name, tab] of this.#tabs) {
      const isWrong = this.#errors.some(({ file }) => file === name);
      tab.ariaPressed = String(name === this.#current);
      tab.classList.toggle('wrong', isWrong);
      tab.classList.toggle('edited', this.#isEdited(name));
    }
    this.#reset.disabled = !this.#isEdited(this.#current);
  }

  #isEdited(name: string): boolean {
    const state = this.#states.get(name)!;
    return !state.doc.eq(state.toText(this.#originals[name]));
  }
}
