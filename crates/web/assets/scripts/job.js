import { ANSWERED, RequestError } from "./api.js";
import { sentence } from "./words.js";

const [FIRST_RETRY_MS, LONGEST_RETRY_MS] = [500, 4000];

/**
 * Work of which only the latest matters. Starting anew hangs up on the old requests, and that is
 * what stops their searches on the server.
 */
export class Job {
  #controller = new AbortController();
  #complain;
  #isRetrying = false;

  /** @param {(message: string) => void} complain Shows why the work failed, or nothing once it goes on. */
  constructor(complain) {
    this.#complain = complain;
  }

  /** @param {(signal: AbortSignal) => Promise<unknown>} work It is run again after a passing failure. */
  async start(work) {
    this.stop();
    this.#controller = new AbortController();
    const { signal } = this.#controller;
    signal.addEventListener(ANSWERED, () => this.#withdraw());
    for (let wait = FIRST_RETRY_MS; !signal.aborted; wait = Math.min(2 * wait, LONGEST_RETRY_MS)) {
      try {
        return await work(signal);
      } catch (error) {
        if (signal.aborted || !(error instanceof Error)) return;
        const willPass = error instanceof RequestError && error.mayPass;
        this.#complain(sentence(error.message) + (willPass ? " Trying again…" : ""));
        this.#isRetrying = willPass;
        if (!willPass) return;
        await new Promise((resume) => setTimeout(resume, wait));
      }
    }
  }

  stop() {
    this.#controller.abort();
    this.#withdraw();
  }

  #withdraw() {
    if (this.#isRetrying) this.#complain("");
    this.#isRetrying = false;
  }
}

/**
 * @param {number} milliseconds
 * @param {AbortSignal} signal
 */
export async function pause(milliseconds, signal) {
  await new Promise((resume) => setTimeout(resume, milliseconds));
  signal.throwIfAborted();
}
