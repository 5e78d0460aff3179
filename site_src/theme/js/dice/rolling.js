// Draws the numbers for dice that the build has read; see harcrend/reference/dice.py.

/**
 * @typedef {object} Throw Dice of one kind, like a Pool in rules/dice/notation.py.
 * @property {number} number Negative if they are subtracted.
 * @property {number} sides
 * @property {boolean} [explodes]
 * @property {number} [keeps] So many of the highest; of the lowest, if negative.
 * @property {[number, number]} [successes] The lowest and the highest face that counts as 1.
 * @property {boolean} [is_fate]
 * @property {number} [times]
 */
/** @typedef {{throws: Throw[], bonus: number}} Dice */
/** @typedef {{faces: number[], counts: boolean}} Die One that exploded has several faces. */
/** @typedef {{total: number, bonus: number, throws: (Throw & {dice: Die[]})[]}} Roll */

/** @param {number[]} numbers */
const sum = (numbers) => numbers.reduce((total, each) => total + each, 0);

/** @param {Throw} like @returns {Die} */
function rollDie({ sides, explodes, successes, is_fate: isFate }) {
  const faces = [];
  do faces.push(Math.floor(Math.random() * sides) + (isFate ? -1 : 1));
  while (explodes && faces.at(-1) === sides);
  return { faces, counts: !successes || (successes[0] <= faces[0] && faces[0] <= successes[1]) };
}

/** @param {Throw} like */
function rollThrow(like) {
  const { number, keeps } = like;
  const dice = Array.from({ length: Math.abs(number) }, () => rollDie(like));
  if (keeps) {
    const bestFirst = [...dice].sort((one, other) => keeps * (other.faces[0] - one.faces[0]));
    for (const die of bestFirst.slice(Math.abs(keeps))) die.counts = false;
  }
  return { ...like, dice };
}

/** @param {Dice} dice @returns {Roll} */
export function roll({ throws, bonus }) {
  const rolled = throws.map(rollThrow);
  const values = rolled.map(({ dice, number, successes, times = 1 }) => {
    const counted = dice.filter((die) => die.counts);
    const value = successes ? counted.length : sum(counted.flatMap((die) => die.faces));
    return value * times * Math.sign(number);
  });
  return { total: sum(values) + bonus, bonus, throws: rolled };
}
