// What stands around every view: the rail, the bar and the banner.
import { address, here } from '../core/address.js';
import { h, patch } from '../core/dom.js';
import { switchTheme } from '../core/theme.js';
import { leaveView } from '../core/view.js';
import { closeDialogs } from '../ui/dialog.js';
import { icon } from '../ui/icon.js';
import { brand, button, empty, heading } from '../ui/parts.js';
import { toasts } from '../ui/toast.js';
import { onKey, showKeys } from './keys.js';
import { openPalette } from './palette.js';
import { PLACES } from './places.js';
import { watchEngine } from './status.js';

const nowhere = () => [heading('No such page'), h('div.panel', empty('search', 'Nothing has this address'))];

/** Fills the page. The result can `navigate` to the current address, and `close`. */
export function openShell(signOut) {
  const nav = h('nav', { 'aria-label': 'Views' });
  const main = h('main.stack');
  const status = watchEngine((still) => main.toggleAttribute('data-still', still));
  const focusView = () => main.querySelector('h1').focus();

  function skip(event) {
    event.preventDefault();
    focusView();
  }

  document.body.replaceChildren(
    h('a.button.skip', { href: '#/', onclick: skip }, 'Skip to the content'),
    h('div.shell',
      h('div.case', h('aside.rail', brand(), nav, h('footer',
        h('button', { onclick: showKeys }, icon('keys'), 'Keys'),
        h('button', { onclick: signOut }, icon('leave'), 'Sign out')))),
      h('div',
        h('header.bar',
          status.engine,
          button([icon('search'), h('span', 'Jump to…'), h('kbd', 'Ctrl K')], openPalette, 'jump'),
          status.beat,
          h('button.button.plain', { 'aria-label': 'Switch between light and dark', title: 'Light or dark', onclick: switchTheme }, icon('theme')),
          status.user),
        status.banner,
        main)),
    toasts);
  document.addEventListener('keydown', onKey);

  function render() {
    const { view, parameters } = here();
    const place = PLACES.find((each) => each.view === view);
    closeDialogs();
    leaveView();
    patch(nav, linksWith(place?.under ?? view));
    // In a narrow window the rail lies on its side, and may be too short for all its links.
    nav.parentElement.scrollLeft = (nav.querySelector('[aria-current]')?.offsetLeft ?? 0) - innerWidth / 3;
    main.replaceChildren(...(place?.render ?? nowhere)(parameters));
  }

  render();
  return {
    navigate() {
      const tabs = document.activeElement.closest('.tabs');
      render();
      if (tabs) {
        (main.querySelector('.tabs [aria-current]') ?? main.querySelector('h1')).focus();
      } else {
        scrollTo(0, 0);
        focusView();
      }
    },
    close() {
      document.removeEventListener('keydown', onKey);
      closeDialogs();
      leaveView();
      status.stop();
      toasts.replaceChildren();
    },
  };
}

function linksWith(current) {
  const groups = Map.groupBy(PLACES.filter((place) => !place.under), (place) => place.group);
  return [...groups].map(([group, places]) => h('div',
    group && h('p.engraved', group),
    places.map(({ view, label, symbol }) => h('a', { href: address(view), 'aria-current': view === current && 'page' }, icon(symbol), label))));
}
