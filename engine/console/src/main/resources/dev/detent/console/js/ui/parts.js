// The small pieces from which views are made.
import { h } from '../core/dom.js';
import { plain, text } from '../core/text.js';
import { icon } from './icon.js';

/** A view's heading, which also names the browser's tab. */
export function heading(title, { trail, about, actions } = {}) {
  document.title = `${plain(title)} · Detent`;
  return h('header.heading',
    h('div',
      trail && h('nav.trail', { 'aria-label': 'Breadcrumb' }, trail),
      h('h1', { tabindex: -1 }, text(title)),
      about && h('p', about)),
    h('div.row', actions));
}

/** Each tab is [label, address, whether it is the current one]. */
export const tabs = (label, ...each) => h('nav.tabs', { 'aria-label': label },
  each.map(([name, href, current]) => h('a', { href, 'aria-current': current && 'page' }, name)));

export const panel = (title, content, extra) => h('section.panel', h('header', h('h2', title), extra), content);

export const button = (label, onclick, style) => h('button.button', { type: 'button', class: style, onclick }, label);

/** A tone is good, info, warn or bad. */
export const badge = (label, tone) => h('span.badge', { class: tone }, label);

export const notice = (tone, title, detail) => h('div.notice', { class: tone }, icon(tone), h('p', title && h('strong', title), ' ', detail));

export const empty = (symbol, title, detail) => h('div.empty', icon(symbol), h('strong', title), detail && h('p', detail));

/** A text that scrolls, also by the keys. */
export const sheet = (label, content, style) => h('pre.body', { class: style, tabindex: 0, role: 'region', 'aria-label': label }, content);

export const none = () => h('span.muted', '–');

/** Each figure is [label, value, note, tone]. */
export const figures = (...each) => h('dl.panel.figures', each.map(([label, value, note, tone]) =>
  h('div', h('dt.engraved', label), h('dd.value', { class: tone }, value), h('dd.note', note))));

/** Each fact is [label, value]. One without a value is left out. */
export const facts = (each) => h('dl.facts', each
  .filter(([, value]) => value || value === 0)
  .map(([label, value]) => h('div', h('dt', label), h('dd', value))));

/** `previous` and `next` turn the page, or are false at its ends. A button there keeps the focus, as a disabled one would not. */
export function pager(summary, previous, next) {
  const turn = (label, action) => h('button.button.small', { type: 'button', 'aria-disabled': !action && 'true', onclick: action || null }, label);
  return h('div.row.pager', h('div', summary), (previous || next) && [turn('Previous', previous), turn('Next', next)]);
}

export const brand = () => h('div.brand', h('img', { src: 'icon.svg', alt: '', width: 32, height: 32 }), h('span', 'Detent'));
