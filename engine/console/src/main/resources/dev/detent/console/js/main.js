// Shows the console to whoever is signed in, and the sign-in page to anyone else.
import { address, here } from './core/address.js';
import { hasSession, sessionEvents, signIn, signOut } from './core/api.js';
import { forgetHistory } from './core/history.js';
import { text } from './core/text.js';
import { applyTheme } from './core/theme.js';
import { openShell } from './shell/shell.js';
import { openSignIn } from './shell/sign-in.js';
import { notice } from './ui/parts.js';

let shell = null;

function closeShell() {
  shell?.close();
  shell = null;
  forgetHistory();
}

function askToSignIn(remark) {
  closeShell();
  openSignIn(remark, follow);
}

function leave() {
  closeShell();
  signOut().then(
    () => askToSignIn(notice('good', null, 'You are signed out.')),
    () => askToSignIn(notice('warn', null, 'This tab has forgotten the session, but the engine did not confirm its end.')));
}

async function follow() {
  const { view, parameters: { code } } = here();
  if (view === 'sign-in') {
    history.replaceState(null, '', address(''));
  }
  if (view === 'sign-in' && code) {
    closeShell();
    try {
      await signIn({ code });
    } catch (failure) {
      askToSignIn(notice('bad', 'That link did not work.', text(failure.message)));
      return;
    }
  }
  if (!hasSession()) {
    askToSignIn();
  } else if (shell) {
    shell.navigate();
  } else {
    shell = openShell(leave);
  }
}

sessionEvents.addEventListener('ended', () => askToSignIn(notice('warn', 'Your session has ended.', 'Sign in to go on where you were.')));
addEventListener('hashchange', follow);
applyTheme();
follow();
