"""Answers a page's requests in the test's own Python, which saves starting Pyodide.

The page's scripts, `client.js` included, are the real ones. Only the worker's messages
are intercepted.
"""

import json
import re
from functools import cache, partial

from harcrend.runtime import qr_code
from rules.service import browser as core
from rules.service import dispatch

_INTERCEPT = """setupUrl => {
  const post = Worker.prototype.postMessage;
  Worker.prototype.postMessage = function (message) {
    const isOurSite = document.getElementById("site-config").textContent.includes(setupUrl);
    if (!isOurSite) return post.call(this, message);
    const { type, id, request } = message;
    const reply = (data) => this.onmessage({ data });
    if (type === "start") return setTimeout(reply, 0, { type: "ready" });
    askReadyPython((this.name ??= Math.random()), type, request).then(
      (answer) => reply({ type: "answer", id, answer }),
      (error) => reply({ type: "exception", id, detail: error.stack }),
    );
  };
}"""


def use_ready_python(context, site):
    """Pages of this built site get it. Those of any other still start Pyodide."""
    context.expose_function("askReadyPython", partial(_answer, {}))
    context.add_init_script(f"({_INTERCEPT})({json.dumps(_start(site))})")


@cache
def _start(site):
    setup_url = re.search(r"core/\w+\.json", (site / "index.html").read_text("utf-8"))[0]
    core.start((site / setup_url).read_text("utf-8"))
    return setup_url


def _answer(sent, worker, kind, request):
    """Each worker has its own memory of the records that it was sent."""
    dispatch._sent = sent.setdefault(worker, {})
    return json.dumps(qr_code.svg(request)) if kind == "qr" else core.handle(request)
