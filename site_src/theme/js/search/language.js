// What search knows of each language's grammar. All of it is written without accents.

/**
 * @typedef {object} Grammar
 * @property {string[]} articles
 * @property {string[]} fillers The words of a question that do not name its topic.
 * @property {RegExp[][]} endings Layers of endings, the outermost first. Each match is replaced
 *   with its groups.
 */

/** @param {string} words */
const list = (words) => words.trim().split(/\s+/);
/** @param {string} endings */
const atTheEnd = (endings) => list(endings).map((ending) => new RegExp(`${ending}$`));

/** @type {Record<string, Grammar>} */
const GRAMMARS = {
  hu: {
    articles: list("a az"),
    fillers: list(`
      egy es vagy hogy ha is meg de ez azt ezt akkor
      hogyan mi mit mik mire miert mikor milyen mennyi mennyit mennyire mekkora melyik hol hany ki
      van vannak kell lehet tudok jo ad jelent mukodik tortenik`),
    endings: [
      atTheEnd(`
        b[ae]n b[ae] bol n[ae][lk] h[eo]z [rt]ol r[ae] v[ae]l ert kent kor ig [aeo]?[nt] [nt] ni
        (.)\\1([syz]?)[ae]l`), // kard-dal, szabá-llyal, paj-zzsal
      atTheEnd("[aeo]k k j?[ae]i i j?[ae] j?uk [aeo][md] u"),
    ],
  },
  en: {
    articles: list("a an the"),
    fillers: list(`
      and or of to for in on with if about it i you me my this that
      how what when where why which who much many
      is are do does can should work works mean means happen happens`),
    endings: [atTheEnd("s es ing ed (.)\\1(?:ing|ed)")],
  },
};

/** The grammar of the page's language. Of any other, nothing is known. @returns {Grammar} */
export function grammar() {
  const [language] = document.documentElement.lang.toLowerCase().split("-");
  return GRAMMARS[language] ?? { articles: [], fillers: [], endings: [] };
}
