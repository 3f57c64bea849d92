// The server's API, and the secret that opens it.

/**
 * @typedef {{session: string, shortId: string, client: string, project: string}} Origin
 * @typedef {Origin & {place: string, time: string, aloud: boolean, parts: string[]}} Thought
 * @typedef {Origin & {end: string, thoughts: number}} Session
 * @typedef {{value: string, label: string, thoughts: number}} Choice
 * @typedef {Record<'search' | 'project' | 'client' | 'visibility' | 'day' | 'session', string>} Filter
 * @typedef {{thoughts: Thought[], more: boolean}} Page
 * @typedef {{added: string, replaced: string, dir: string, today: string}} Usage
 * @typedef {object} Overview
 * @property {number} thoughts
 * @property {number} sessionCount
 * @property {Session[]} sessions
 * @property {Choice[]} days
 * @property {Choice[]} projects
 * @property {Choice[]} clients
 * @property {number} damaged
 * @property {number} newer
 */

/** Moves the secret from the link, or from the server by the link's token, into this tab's storage. */
export async function signIn() {
  const link = new URLSearchParams(location.hash.slice(1));
  history.replaceState(history.state, '', '/');
  const token = link.get('token');
  const secret = token ? await call('secret', token, { method: 'POST' }) : link.get('secret');
  if (!secret) return;
  sessionStorage.clear();
  sessionStorage.setItem('secret', secret);
}

/**
 * @template {keyof Answers} Name
 * @param {Name} name
 * @param {Record<string, string>} [parameters] Empty ones are left out.
 * @param {AbortSignal} [signal]
 * @returns {Promise<Answers[Name]>}
 */
export function get(name, parameters = {}, signal) {
  const query = new URLSearchParams(Object.entries(parameters).filter(([, value]) => value));
  return call(`${name}?${query}`, sessionStorage.getItem('secret') ?? '', { signal });
}
/** @typedef {{usage: Usage, thoughts: Page, overview: Overview}} Answers */

/**
 * Its errors are worded for the person.
 * @param {string} path
 * @param {string} bearer
 * @param {RequestInit} options
 */
async function call(path, bearer, options) {
  const response = await fetch(`/api/${path}`, { ...options, headers: { Authorization: `Bearer ${bearer}` } }).catch(() => {
    options.signal?.throwIfAborted();
    throw new Error('The viewer has stopped. Run “think-mcp view” again to get a new link.');
  });
  if (response.status === 401) {
    throw new Error('This link does not open the log. Use the one that “think-mcp view” printed, or run it again for a new one.');
  }
  if (!response.ok) throw new Error(`The log could not be read: ${await response.text()}`);
  return response.json();
}
