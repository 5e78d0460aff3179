// `fetch` for the large downloads of both workers: with progress, and never waiting for ever.

const SILENCE_MS = 30_000;

// Taken now, because Python's worker later replaces the global one.
const fetchFromNetwork = fetch.bind(self);

/**
 * A connection that has gone silent counts as broken, also while the body is read.
 * @param {URL | string} url
 * @param {RequestInit} options
 * @param {(bytes: number) => void} [onProgress] Called with the bytes received so far.
 */
export async function watchedFetch(url, options, onProgress) {
  const silence = new AbortController();
  const countDown = () => setTimeout(() => silence.abort(), SILENCE_MS);
  let timer = countDown();
  let received = 0;
  const watcher = new TransformStream({
    transform(chunk, output) {
      clearTimeout(timer);
      timer = countDown();
      received += chunk.length;
      onProgress?.(received);
      output.enqueue(chunk);
    },
    flush: () => clearTimeout(timer),
  });
  const response = await fetchFromNetwork(url, { ...options, signal: silence.signal });
  return new Response(response.body?.pipeThrough(watcher), response);
}
