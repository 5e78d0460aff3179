// Runs tasks one at a time, as each waits for Python.

export class Queue {
  #last = Promise.resolve();
  #waiting = 0;

  /** @param {HTMLElement} element Has the attribute `mark` while there are tasks. @param {string} mark
   * @param {{failed(error: unknown): void, drained(): void}} listener */
  constructor(element, mark, listener) {
    this.element = element;
    this.mark = mark;
    this.listener = listener;
  }

  get isBusy() {
    return this.#waiting > 0;
  }

  /** @param {() => unknown} task */
  add(task) {
    this.#waiting += 1;
    this.element.toggleAttribute(this.mark, true);
    this.#last = this.#last
      .then(task)
      .catch((error) => this.listener.failed(error))
      .then(() => {
        if (--this.#waiting) return;
        this.element.removeAttribute(this.mark);
        this.listener.drained();
      })
      .catch(reportError);
  }
}
