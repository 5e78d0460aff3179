"""The shipped Python, reached through a page's own client and worker."""

import json

# The client's URL holds a hash, so it is found from the page's entry script.
_CLIENT = """await import(new URL(
    "python/client.js", document.querySelector('script[src$="/js/main.js"]').src))"""


class BrowserPython:
    def __init__(self, page):
        self.page = page

    def run(self, body, argument=None):
        """Run the body of an async JS function, with `client` and `argument` in scope."""
        script = f"async argument => {{ const client = {_CLIENT}; {body} }}"
        return self.page.evaluate(script, argument)

    def ask_all(self, requests):
        body = "return JSON.stringify(await Promise.all(JSON.parse(argument).map(client.ask)))"
        return json.loads(self.run(body, json.dumps(requests)))

    def ask(self, request):
        return self.ask_all([request])[0]

    def settle(self, action="start"):
        """Call `start` or `retry`, and return every status up to ready or failed."""
        body = """client[argument]();
            const seen = [];
            return new Promise(done => client.watch(status => {
                seen.push(status);
                if (status.phase !== "loading") done(seen);
            }))"""
        return self.run(body, action)

    def evaluate(self, source):
        """The value of Python source, run inside the worker once that is ready."""
        self.ask({})  # Any request but a calculator's fetches the rest of the modules.
        return self.worker().evaluate("source => pyodide.runPython(source)", source)

    def heap_bytes(self):
        return self.worker().evaluate("pyodide._module.HEAPU8.length")

    def worker(self):
        return [each for each in self.page.workers if each.url.endswith("python/worker.js")][-1]
