// The latest answer of the server to a question that keeps changing.

/** @template T */
export class Answer {
  /** @type {T | undefined} It stays until a newer one has come. */
  value;
  /** The question that the value answers. */
  question = '';
  /** The epoch of the log in which the value was asked for. */
  epoch = 0;
  /** Why the last request failed, if it did. */
  problem = '';

  /** The last request. */
  #asked = { question: '', epoch: 0 };
  /** @type {AbortController | undefined} Set while that request is under way. */
  #pending;
  #onChange;

  /** @param {() => void} onChange */
  constructor(onChange) {
    this.#onChange = onChange;
  }

  /**
   * Asks, unless that has been done. A new question abandons the request under way.
   * A new epoch waits for it, or a busy log could keep a slow answer from ever coming.
   * @param {string} question
   * @param {number} epoch
   * @param {(signal: AbortSignal) => Promise<T>} request
   */
  async ask(question, epoch, request) {
    const isSameQuestion = question === this.#asked.question;
    if (isSameQuestion && (this.#pending || epoch === this.#asked.epoch)) return;

    this.abandon();
    this.#asked = { question, epoch };
    this.#pending = new AbortController();
    const { signal } = this.#pending;
    try {
      const value = await request(signal);
      if (signal.aborted) return;
      this.value = value;
      this.question = question;
      this.epoch = epoch;
      this.problem = '';
    } catch (error) {
      if (signal.aborted) return;
      this.problem = /** @type {Error} */ (error).message;
    }
    this.#pending = undefined;
    this.#onChange();
  }

  /** Ends the request under way, which stops the server's work on it. */
  abandon() {
    if (!this.#pending) return;
    this.#pending.abort();
    this.#pending = undefined;
    this.expire();
  }

  /** Lets the same question be asked again in the same epoch. */
  expire() {
    if (!this.#pending) this.#asked.question = '';
  }
}
