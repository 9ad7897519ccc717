import type { ShaderError } from 'scengine-ts';

/** Milliseconds of quiet before an edit is passed on. */
const TYPING_PAUSE = 250;
/** A comment, a directive or keyword, a type, or a number. Each has the class of its place in `KINDS`. */
const TOKEN =
  /(\/\/.*)|(#\w+|\b(?:const|uniform|inout|return|for|if|else)\b)|\b(void|float|u?int|[iu]?vec\d|mat\d|Surface)\b|\b(\d[\w.]*)/;
const KINDS = ['', 'comment', 'keyword', 'type', 'number'];

/** Tabs over a text area. The text is seen through it, on a sheet that has colours and line numbers. */
export class Editor {
  readonly #files: Map<string, string>;
  readonly #tabs = new Map<string, HTMLButtonElement>();
  readonly #text = document.querySelector<HTMLTextAreaElement>('.editor textarea')!;
  readonly #sheet = document.querySelector('.editor pre')!;
  readonly #status = document.querySelector('.editor output')!;
  #current = '';
  #errors: ShaderError[] = [];
  #timer = 0;

  constructor(files: Record<string, string>, onEdit: (files: ReadonlyMap<string, string>) => void) {
    this.#files = new Map(Object.entries(files));
    for (const name of this.#files.keys()) {
      const tab = Object.assign(document.createElement('button'), { type: 'button', textContent: name });
      tab.addEventListener('click', () => this.#open(name));
      this.#tabs.set(name, document.querySelector('.editor .tabs')!.appendChild(tab));
    }
    this.#text.addEventListener('input', () => {
      this.#files.set(this.#current, this.#text.value);
      this.#paint();
      clearTimeout(this.#timer);
      this.#timer = setTimeout(() => onEdit(this.#files), TYPING_PAUSE);
    });
    this.#open(Object.keys(files)[0]);
    this.showErrors([]);
  }

  /** Prints the errors, and marks their files and lines. */
  showErrors(errors: ShaderError[]): void {
    // Programs that include one file share its mistakes.
    const text = [...new Set(errors.map(({ message }) => message))].join('\n') || 'It compiles.';
    if (text === this.#status.textContent) return;
    this.#errors = errors;
    this.#status.textContent = text;
    this.#status.classList.toggle('wrong', errors.length > 0);
    this.#paint();
  }

  #open(name: string): void {
    this.#current = name;
    this.#text.value = this.#files.get(name)!;
    this.#text.ariaLabel = name;
    this.#paint();
    const wrongLine = this.#sheet.querySelector('.wrong');
    if (wrongLine) wrongLine.scrollIntoView({ block: 'nearest' });
    else this.#sheet.parentElement!.scrollTo(0, 0);
  }

  #paint(): void {
    for (const [name, tab] of this.#tabs) {
      tab.ariaPressed = String(name === this.#current);
      tab.classList.toggle(
        'wrong',
        this.#errors.some(({ file }) => file === name),
      );
    }
    const wrongLines = this.#errors.filter(({ file }) => file === this.#current).map(({ line }) => line);
    const lines = this.#text.value.split('\n').map((text, i) => {
      const line = document.createElement('div');
      line.classList.toggle('wrong', wrongLines.includes(i + 1));
      text.split(TOKEN).forEach((textContent, part) => {
        const className = KINDS[part % KINDS.length];
        if (textContent)
          line.append(Object.assign(document.createElement('span'), { className, textContent }));
      });
      return line;
    });
    this.#sheet.replaceChildren(...lines);
  }
}
