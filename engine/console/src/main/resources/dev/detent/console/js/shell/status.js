// Whether what is on show is live. A seconds hand steps with each answer of the engine, and stands still without.
import { get } from '../core/api.js';
import { h, patch, svg } from '../core/dom.js';
import { timeOfDay, words } from '../core/format.js';
import { isPaused, Poll, refreshAll, togglePause } from '../core/polling.js';
import { text } from '../core/text.js';
import { badge, notice } from '../ui/parts.js';

const PATIENCE_MILLIS = 5000;

const CONDITIONS = {
  HELD: 'It was restored, and admits only administrators until it is released.',
  STANDBY: 'It holds no queues until it takes over.',
  STALLED: 'It is waiting for its store, which does not answer.',
  STOPPED: 'It serves no clients.',
  QUIESCING: 'It is letting open work finish. The overview says how to resume it.',
  QUIESCED: 'The overview says how to resume it.',
};

/** Tells `onStill` whether the figures have ceased to be renewed. */
export function watchEngine(onStill) {
  const hand = svg('path.hand', { d: 'M12 14V5', 'stroke-width': 1.5, 'stroke-linecap': 'round' });
  const label = h('span');
  const beat = h('button.button.plain.beat', { onclick: pause },
    svg('svg', { viewBox: '0 0 24 24', 'aria-hidden': 'true' },
      svg('circle', { cx: 12, cy: 12, r: 10, 'stroke-width': 2.4, pathLength: 120, 'stroke-dasharray': '2 8', 'stroke-dashoffset': 1 }),
      hand),
    label);
  const engineName = h('span.name');
  const standing = h('span');
  const engine = h('div.row.engine', engineName, standing);
  const user = h('span.user.muted');
  const banner = h('div.banner', { role: 'alert' });
  let beats = 0;
  let heardAt = null;
  let silent = false;
  let maySeeEngine = true;

  async function load() {
    const session = await get('session', {}, PATIENCE_MILLIS);
    if (session.condition !== 'READY' || !maySeeEngine) {
      return session;
    }
    const answer = await get('engine', {}, PATIENCE_MILLIS).catch(({ code }) => {
      maySeeEngine = code !== 'NOT_AUTHORISED';
    });
    const quiesce = answer?.engine?.QUIESCE;
    return quiesce in CONDITIONS ? { ...session, condition: quiesce } : session;
  }

  function pause() {
    togglePause();
    showBeat();
  }

  function showBeat() {
    const state = (silent && 'STALE') || (isPaused() && 'PAUSED') || 'LIVE';
    beat.dataset.state = state.toLowerCase();
    beat.title = isPaused() ? 'Resume updates' : 'Pause updates';
    patch(label, words(state));
    onStill(state !== 'LIVE');
  }

  function show({ engine: name, user: who, condition, active }) {
    if (silent) {
      silent = false;
      refreshAll();
    }
    heardAt = Date.now();
    hand.style.rotate = `${++beats * 30}deg`;
    patch(engineName, text(name));
    patch(standing, badge(words(condition), condition === 'READY' ? 'good' : 'warn'));
    patch(user, who ? text(who) : 'Admin token');
    patch(banner, condition in CONDITIONS && notice('warn',
      `This engine is ${condition === 'STANDBY' ? 'a standby' : condition.toLowerCase()}.`,
      [CONDITIONS[condition], active && [' The active member serves clients at ', text(active), '.']]));
    showBeat();
  }

  function fail(failure) {
    silent = true;
    patch(standing, badge('Unknown', 'bad'));
    patch(banner, notice('bad', text(failure.message), heardAt && `What you see is from ${timeOfDay(heardAt)}. The console keeps trying.`));
    showBeat();
  }

  const poll = new Poll({ load, show, fail });
  return { engine, user, beat, banner, stop: () => poll.stop() };
}
