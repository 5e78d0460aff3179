// `fetch` for the large downloads of both workers: with progress, and never waiting for ever.

const SILENCE_MS = 30_000;

// Taken now, because Python's worker later replaces the global one.
const fetchFromNetwork = fetch.bind(self);

/**
 * Gives the response, and a function that reads its body. A silent connection counts as broken.
 * @param {URL | string} url @param {RequestInit} options
 */
export async function watchedFetch(url, options) {
  const silence = new AbortController();
  /** @template T @param {Promise<T>} step */
  function inTime(step) {
    const timer = setTimeout(() => silence.abort(), SILENCE_MS);
    return step.finally(() => clearTimeout(timer));
  }
  const response = await inTime(fetchFromNetwork(url, { ...options, signal: silence.signal }));

  /** @param {(bytes: number) => void} [onProgress] Called with the bytes received so far. */
  async function readChunks(onProgress) {
    const reader = response.body?.getReader();
    const chunks = [];
    let received = 0;
    while (reader) {
      const { done, value } = await inTime(reader.read());
      if (done) break;
      chunks.push(value);
      received += value.length;
      onProgress?.(received);
    }
    return chunks;
  }
  return { response, readChunks };
}
