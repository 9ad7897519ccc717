// Fits TypeDoc to the manual: titles for its pages, a search that finds their sections, and a way back to the gallery.
import { Converter, DocumentReflection, IndexEvent, JSX, KindRouter, Slugger } from 'typedoc';

const FENCED_CODE_OR_HEADING = /^```[^]*?^```|^(#+) (.+)$/gm;
/** How much more a section counts in a search than a member of the API that has the same words. */
const SECTION_BOOST = 3;

/** @type {WeakMap<import('typedoc').RouterTarget, string>} */
const fileNames = new WeakMap();
/** @type {WeakMap<import('typedoc').RouterTarget, { page: DocumentReflection, anchor: string }>} */
const sectionPlaces = new WeakMap();

/** A page keeps its file's name in its address, and a section is an anchor in its page. */
class ManualRouter extends KindRouter {
  /**
   * @override
   * @param {import('typedoc').Reflection} reflection
   */
  getIdealBaseName(reflection) {
    const name = fileNames.get(reflection);
    return name ? `documents/${name}` : super.getIdealBaseName(reflection);
  }

  /**
   * @override
   * @param {import('typedoc').RouterTarget} target
   */
  getFullUrl(target) {
    const place = sectionPlaces.get(target);
    return place ? `${super.getFullUrl(place.page)}#${place.anchor}` : super.getFullUrl(target);
  }
}

/**
 * @param {import('typedoc').Application} app
 * @returns {void}
 */
export function load(app) {
  const { converter, renderer } = app;
  renderer.defineRouter('manual', ManualRouter);

  converter.on(Converter.EVENT_CREATE_DOCUMENT, (_context, page) => {
    fileNames.set(page, page.name);
    page.content = withPlainHeadings(page.content);
    page.name = sectionsOf(page)[0].heading;
  });

  renderer.on(IndexEvent.PREPARE_INDEX, (index) => {
    for (const page of index.searchResults.filter((result) => result.isDocument())) {
      const slugger = new Slugger(app.options.getValue('sluggerConfiguration'));
      const [introduction, ...sections] = sectionsOf(page);
      slugger.slug(introduction.heading);
      page.relevanceBoost = SECTION_BOOST;
      index.searchFields[index.searchResults.indexOf(page)].document = introduction.text;
      for (const { heading, text } of sections) {
        const section = new DocumentReflection(heading, page, [], {});
        section.relevanceBoost = SECTION_BOOST;
        sectionPlaces.set(section, { page, anchor: slugger.slug(heading) });
        index.searchResults.push(section);
        index.searchFields.push({ document: text });
      }
    }
  });

  // TypeDoc's own `navigationLinks` are the same on every page, so they cannot be relative.
  renderer.hooks.on('content.begin', (context) => {
    const href = context.relativeURL('index.html').replace(/index\.html$/, '../');
    return JSX.createElement('a', { class: 'to-gallery', href }, '← Gallery');
  });
}

/**
 * TypeDoc leaves a heading's code spans out of its anchor and of the page's contents, so they become text.
 * @param {import('typedoc').CommentDisplayPart[]} parts
 * @returns {import('typedoc').CommentDisplayPart[]}
 */
function withPlainHeadings(parts) {
  let line = '';
  return parts.map((part) => {
    const isCodeInHeading = part.kind === 'code' && /^#+ /.test(line);
    line = (line + part.text).replace(/^[^]*\n/, '');
    return isCodeInHeading ? { kind: 'text', text: part.text.slice(1, -1) } : part;
  });
}

/**
 * Splits a page at its headings. The first is its title.
 * @param {DocumentReflection} page
 * @returns {{ heading: string, text: string }[]}
 */
function sectionsOf(page) {
  const markdown = page.content.map(({ text }) => text).join('');
  const headings = [...markdown.matchAll(FENCED_CODE_OR_HEADING)].filter(([, level]) => level);
  return headings.map(({ 2: heading, index }, i) => ({
    heading,
    // The index splits words only at spaces and hyphens, and would take `view.exposure` for one.
    text: markdown.slice(index, headings[i + 1]?.index).replace(/[^\p{L}\d]+/gu, ' '),
  }));
}
