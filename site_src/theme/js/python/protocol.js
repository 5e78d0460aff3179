// The messages between client.js and worker.js. Types only: browsers never load this file.

/**
 * @typedef {"download" | "unsupported" | "outdated" | "crash"} Reason
 * @typedef {{url: string, size: number}} RuntimeFile
 * @typedef {"loader" | "glue" | "wasm" | "library" | "core" | "setup" | "rest" | "qr"} Role
 * @typedef {{abi: string, files: Record<Role, RuntimeFile>}} RuntimeConfig
 *
 * @typedef {{type: "start", root: string, runtime: RuntimeConfig, cache: RequestCache,
 *   maxTouchPoints: number}} Start
 * @typedef {Start | {type: "ask" | "qr", id: number, request: string}} ToWorker
 *
 * @typedef {{type: "progress", progress: number}
 *   | {type: "ready"}
 *   | {type: "failed", reason: Reason, detail: string}
 *   | {type: "answer", id: number, answer: string}
 *   | {type: "exception", id: number, detail: string}} FromWorker
 */

export {};
