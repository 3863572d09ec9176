import { signIn } from '../core/api.js';
import { h, patch, svg } from '../core/dom.js';
import { text } from '../core/text.js';
import { field, input } from '../ui/fields.js';
import { brand, heading, notice } from '../ui/parts.js';

/** Fills the page, with a `remark` on why it is shown. */
export function openSignIn(remark, onSignedIn) {
  const status = h('div', { role: 'alert' }, remark);
  const user = input('user', { autocomplete: 'username', required: true });
  const password = input('password', { type: 'password', autocomplete: 'current-password', required: true });

  async function submit(event) {
    event.preventDefault();
    try {
      await signIn({ user: user.value, password: password.value });
      onSignedIn();
    } catch (failure) {
      patch(status, notice('bad', null, text(failure.message)));
      password.select();
    }
  }

  document.body.replaceChildren(h('div.gate',
    h('div.case', brand(), dial()),
    h('main', h('form.stack', { onsubmit: submit },
      heading('Sign in', { about: 'As a user with admin rights.' }),
      status,
      field('User', user),
      field('Password', password),
      h('button.button.primary', 'Sign in'),
      h('p.aside', 'Or run ', h('code', 'detent console'), ' on the engine’s host, and open the link that it prints.')))));
  user.focus();
}

function dial() {
  const track = (style, cy, r, width, ticks, thickness) => {
    const pitch = 2 * Math.PI * r / ticks;
    return svg('circle', {
      class: style, cx: 200, cy, r, 'stroke-width': width, 'stroke-dasharray': `${thickness} ${pitch - thickness}`, 'stroke-dashoffset': thickness / 2,
    });
  };
  return svg('svg.dial', { viewBox: '0 0 400 400', 'aria-hidden': 'true' },
    [198, 186, 174].map((r) => svg('circle', { cx: 200, cy: 200, r })),
    track(null, 200, 180, 12, 60, 1),
    track('hours', 200, 170, 32, 12, 2),
    svg('circle', { cx: 200, cy: 280, r: 50 }),
    track(null, 280, 47, 6, 60, 0.8),
    track('hours', 280, 45, 10, 12, 1),
    svg('g.hands',
      svg('path', { d: 'M194 196 114 143', 'stroke-width': 4 }),
      svg('path', { d: 'M206 196 338 108', 'stroke-width': 2 }),
      svg('path', { d: 'M205 272 179 314', 'stroke-width': 1.2 }),
      svg('circle', { cx: 200, cy: 200, r: 7, 'stroke-width': 2.5 })));
}
