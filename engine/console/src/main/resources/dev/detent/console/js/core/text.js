// Shows what users chose, so that nothing in it is hidden or can reorder what stands around it.
import { h } from './dom.js';

const UNSEEN = /([\p{Default_Ignorable_Code_Point}\p{Cc}\p{Cf}\p{Cs}\p{Zl}\p{Zp}])/u;
const UNSEEN_IN_LINES = /((?![\t\n]|\r\n)[\p{Cc}\p{Cf}\p{Cs}\p{Zl}\p{Zp}])/u;

/** With an element for each, a binary body would stall the page. */
const MOST_MARKS = 1000;

const codePoint = (character) => `U+${character.codePointAt(0).toString(16).toUpperCase().padStart(4, '0')}`;

const spelledOut = (parts) => parts.map((part, index) => (index % 2 ? `<${codePoint(part)}>` : part)).join('');

function marked(value, unseen) {
  const parts = String(value).split(unseen);
  return parts.length > 2 * MOST_MARKS ? spelledOut(parts) : parts.map((part, index) => (index % 2 ? h('span.unseen', codePoint(part)) : part));
}

/** A name, or any other text of one line. */
export const text = (value) => h('bdi', marked(value ?? '', UNSEEN));

/** A text that keeps its line ends and tabs. */
export const lines = (value) => marked(value, UNSEEN_IN_LINES);

/** For titles and labels, which cannot hold elements. */
export const plain = (value) => spelledOut(value.split(UNSEEN));

/** Half of a surrogate pair would be marked as if the text had it. */
export const shortened = (value, length) => (value.length > length ? `${value.slice(0, length).replace(/\p{Cs}$/u, '')}…` : value);
