// Calls the JSON API. Its URLs are relative, so that a proxy may serve the console at any path.

const SESSION = 'detent.session';
const READ_PATIENCE_MILLIS = 15_000;

/** Tells of an `ended` session. */
export const sessionEvents = new EventTarget();

export class Failure extends Error {
  /** The code is the API's, or UNREACHABLE. A transfer that fails says how many messages it had `done` by then. */
  constructor({ code, message, done = 0 }) {
    super(message);
    this.code = code;
    this.done = done;
  }
}

export const hasSession = () => sessionStorage.getItem(SESSION) !== null;

async function call(method, route, { query = {}, body, read = 'json', patience } = {}) {
  const session = sessionStorage.getItem(SESSION);
  const parameters = new URLSearchParams(Object.entries(query).filter(([, value]) => (value ?? '') !== ''));
  let response;
  let answer;
  try {
    response = await fetch(`api/v1/${route}${parameters.size ? `?${parameters}` : ''}`, {
      method,
      headers: { ...(session && { Authorization: `Bearer ${session}` }), ...(body && { 'Content-Type': 'application/json' }) },
      body: body && JSON.stringify(body),
      signal: patience && AbortSignal.timeout(patience),
    });
    answer = await response[response.ok ? read : 'json']();
  } catch {
    // An error page that is not JSON comes from a proxy, which has no answer either.
    const doubt = method === 'GET' ? '' : ' It may have carried this out all the same.';
    throw new Failure({ code: 'UNREACHABLE', message: `The engine does not answer.${doubt}` });
  }
  if (response.ok) {
    return answer;
  }
  if (response.status === 401 && session && session === sessionStorage.getItem(SESSION)) {
    sessionStorage.removeItem(SESSION);
    sessionEvents.dispatchEvent(new Event('ended'));
  }
  throw new Failure(answer);
}

export const get = (route, query, patience = READ_PATIENCE_MILLIS) => call('GET', route, { query, patience });
export const post = (route, body) => call('POST', route, { body });
export const getBytes = (route, query) => call('GET', route, { query, read: 'arrayBuffer' });

export const command = (verb, subject, name, attributes = {}) => post('commands', { verb, subject, name: String(name), attributes });

/** The listing's row for one queue, and the time at which it was read. */
export async function rowOfQueue(route, name) {
  const { rows, at } = await get(route, { name });
  const row = rows.find((each) => each.QUEUE === name);
  if (!row) {
    throw new Failure({ code: 'NOT_FOUND', message: `There is no queue ${name} that you may see.` });
  }
  return { row, at };
}

/** The proof is a user and password, or the code of a sign-in link. */
export async function signIn(proof) {
  sessionStorage.removeItem(SESSION);
  sessionStorage.setItem(SESSION, (await post('session', proof)).session);
}

export async function signOut() {
  try {
    await call('DELETE', 'session', { read: 'text', patience: READ_PATIENCE_MILLIS });
  } finally {
    sessionStorage.removeItem(SESSION);
  }
}
