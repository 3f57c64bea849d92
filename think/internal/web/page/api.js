// The server's API, and the secret that opens it. The Go types of the same names explain the fields.

/**
 * @typedef {object} Status
 * @property {number} revision
 * @property {string} dir
 * @property {string} install
 * @property {string} doctor
 * @property {string} today
 * @property {string[]} unreadFiles
 *
 * @typedef {object} Source
 * @property {string} session
 * @property {string} shortId
 * @property {string} client
 * @property {string} project
 * @property {string} repo
 * @property {string} repoName
 * @property {string} subfolder
 * @property {string} branch
 *
 * @typedef {{text: string, class?: string, isMatch?: boolean}} Run
 * @typedef {{class: string, runs: Run[]}} Block
 * @typedef {{lines: number, characters: number, hidesStart: boolean, hidesEnd: boolean}} Fold
 *
 * @typedef {object} ThoughtFields
 * @property {string} key
 * @property {string} place
 * @property {string} time
 * @property {string} agent
 * @property {boolean} aloud
 * @property {Block[]} body
 * @property {number} start
 * @property {Fold} [fold]
 *
 * @typedef {Source & ThoughtFields} Thought
 * @typedef {{thoughts: Thought[], middle: number, hasOlder: boolean, hasNewer: boolean}} ThoughtWindow
 * @typedef {Source & {id: string, title: string, resume: string, end: string, thoughts: number}} Session
 * @typedef {{value: string, label: string, thoughts: number}} Choice
 *
 * @typedef {object} Overview
 * @property {Choice[]} days
 * @property {Choice[]} projects
 * @property {Choice[]} clients
 * @property {string} project
 * @property {Record<string, string>} names
 * @property {number} thoughts
 * @property {number} sessionCount
 * @property {Session[]} sessions
 * @property {Session} [chosen]
 * @property {number} damaged
 * @property {number} newer
 * @property {string[]} unreadable
 *
 * @typedef {{status: Status, thoughts: ThoughtWindow, overview: Overview}} Replies
 * @typedef {Record<string, string | string[]>} Parameters
 */

const STOPPED = 'The viewer has stopped. Run “think-mcp view” as you did before, to get a new link.';
const SILENT = 'The viewer is not answering, so this page may be out of date. Is “think-mcp view” suspended?';
const WRONG_LINK =
  'This link does not open the log. Use the one that “think-mcp view” printed, or run it again for a new one.';

/** Moves the secret from the link, or from the server by the link's token, into this tab's storage. */
export async function signIn() {
  const link = new URLSearchParams(location.hash.slice(1));
  history.replaceState(history.state, '', '/');
  const token = link.get('token');
  const secret = token ? await send('POST', 'secret', token) : link.get('secret');
  if (secret) {
    sessionStorage.clear();
    sessionStorage.setItem('secret', secret);
  }
}

/**
 * Its errors are worded for the person.
 * @template {keyof Replies} Name
 * @param {Name} name
 * @param {Parameters} parameters Empty ones are left out.
 * @param {AbortSignal} [signal]
 * @returns {Promise<Replies[Name]>}
 */
export function get(name, parameters, signal) {
  const query = new URLSearchParams();
  for (const [key, values] of Object.entries(parameters)) {
    for (const value of [values].flat().filter(Boolean)) {
      query.append(key, value);
    }
  }
  return send('GET', `${name}?${query}`, sessionStorage.getItem('secret') ?? '', signal);
}

/**
 * @param {string} method
 * @param {string} path
 * @param {string} bearer
 * @param {AbortSignal} [signal]
 */
async function send(method, path, bearer, signal) {
  let response;
  let body;
  try {
    response = await fetch(`/api/${path}`, { method, signal, headers: { Authorization: `Bearer ${bearer}` } });
    body = await response.text();
  } catch {
    throw new Error(signal?.aborted ? SILENT : STOPPED);
  }
  if (response.status === 401) throw new Error(WRONG_LINK);
  if (!response.ok) throw new Error(`The log could not be read: ${body}`);
  return JSON.parse(body);
}
