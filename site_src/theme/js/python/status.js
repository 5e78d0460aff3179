// Shows in a widget how Python's start is going. The markup is embeds/python-status.html.
import { find, showOnly } from "../dom.js";
import { watch } from "./client.js";

/** Sets the widget's `data-state` to `loading` or `failed`; `ready` is the widget's to say.
 * @param {HTMLElement} widget @param {AbortSignal} signal */
export function showPythonStatus(widget, signal) {
  const box = find(widget, "[data-python-status]");
  watch(({ phase, progress, reason }) => {
    Object.assign(find(box, "progress"), { hidden: phase !== "loading", value: progress });
    showOnly(box, "data-reason", reason);
    if (phase === "loading" || phase === "failed") widget.dataset.state = phase;
  }, signal);
}
