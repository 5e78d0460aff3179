// What a file is for, told from where the build puts it. Any other file is an attachment.

const PAGE = /(^|\/)index\.html$|^404\.html$/;
const THEME = /^assets\/[0-9a-f]{10}\//;
const SEARCH_OR_APP = /^search\/(pagefind|wasm\.|\w+\/.*\.pf_)|^app\/(panel\.|.*\.webmanifest$)/;
const PYTHON = /^(runtime|core)\/[0-9a-f]{10,}[/.]/;

/** Needed for reading or searching. @param {string} path */
export const isText = (path) => [PAGE, THEME, SEARCH_OR_APP].some((kind) => kind.test(path));

/** The site works without it. @param {string} path */
export const isAttachment = (path) => !isText(path) && !PYTHON.test(path);

/** The path holds a hash of the content, so any edition's file will do. @param {string} path */
export const isHashed = (path) => THEME.test(path) || PYTHON.test(path);
