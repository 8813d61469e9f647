// The words that a reader of answers has to know.

const setOf = (words: string): ReadonlySet<string> => new Set(words.split(/\s+/));

export const FUNCTIONS = setOf(
  "sin cos tan cot sec csc arcsin arccos arctan arccot sinh cosh tanh ln log lg exp cis gcd lcm abs floor ceil min max"
);

export const GREEK = setOf(`alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi rho sigma tau
  upsilon phi chi psi omega Gamma Delta Theta Lambda Xi Sigma Phi Psi Omega hbar ell`);

export const MAGNITUDES = new Map(
  Object.entries({dozen: 12, hundred: 100, thousand: 1e3, million: 1e6, billion: 1e9, trillion: 1e12})
);

const SMALL_NUMBERS = `zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen
  sixteen seventeen eighteen nineteen`.split(/\s+/);
const TENS = "twenty thirty forty fifty sixty seventy eighty ninety".split(" ");
export const NUMBER_WORDS = new Map([
  ...SMALL_NUMBERS.map((word, value) => [word, value] as const),
  ...TENS.map((word, place) => [word, 20 + 10 * place] as const)
]);

/** Words that change or weaken the number beside them, and so are never dropped as a unit would be. */
const QUALIFIERS = setOf(`or nor not no never none neither either but except unless if otherwise else maybe perhaps
  possibly probably wrong incorrect false impossible more less fewer greater larger smaller bigger higher lower least
  most than over under above below between beyond plus minus negative divided multiplied squared cubed factorial power
  root sqrt pi half halves third thirds quarter fourth fourths fifth fifths sixths sevenths eighths ninths tenth tenths
  hundredth hundredths thousandth thousandths hundreds thousands millions billions trillions quadrillion lakh crore bn mn mil
  twice double doubled triple tripled mod modulo remainder base choose point infinity imaginary mille bc bce repeating recurring`);

/** The same in Chinese, which has no spaces between its words. */
const CHINESE_QUALIFIER = /[万亿千百或不非错误吗的是多余半]|以[上下内]|左右|分之|次方|^[点除乘加减又倍]./;

export function qualifies(word: string): boolean {
  const lower = word.toLowerCase();
  return QUALIFIERS.has(lower) || MAGNITUDES.has(lower) || NUMBER_WORDS.has(lower) || CHINESE_QUALIFIER.test(word);
}

const SHORT_WORDS = setOf("or no of is if in to pm st nd rd th cm mm km kg ft lb lbs oz mph kph hr hrs sq ml mL Hz eV");

/** Whether letters written together in mathematics are a word, like `odd`, and not a product, like `abc` or `mgh`. */
export function looksLikeWord(letters: string): boolean {
  if (SHORT_WORDS.has(letters) || /^(?:No|NO|Or|OR|AM|PM)$/.test(letters)) return true;
  if (letters.length < 3 || !/^[A-Za-z][a-z]+$/.test(letters) || !/[aeiouy]/i.test(letters)) return false;
  const sorted = [...letters].sort().join("");
  return !"abcdefghijklmnopqrstuvwxyz".includes(sorted) && !/^[abc]*[xyz]+$/.test(letters);
}

const RELATIVE = setOf("by of to from in on at than within step equation figure case part line number times factor");
const WEAKENING =
  /n['’]t$|^(?:cannot|root|multiple|divisor|factorial|log|reciprocal|inverse|opposite|square|cube|close|near)$/;

/** Whether the words lead up to a value and leave it as it is: "she has", but not "divisible by" or "more than". */
export function introduces(words: string[]): boolean {
  const lower = words.map((word) => word.toLowerCase());
  const isTotal = /\b(?:total|profit|cost|sum) of$|\bequal to$/.test(lower.slice(-2).join(" "));
  // In "the least value is 3" the qualifier is part of the subject.
  const subjectEnd = lower.findLastIndex((word) => /^(?:is|are|was|equals)$/.test(word));
  const weakens = (word: string, i: number): boolean =>
    i > subjectEnd
      ? QUALIFIERS.has(word) || WEAKENING.test(word)
      : /^(?:not?|if|neither|maybe|perhaps|wrong|incorrect)$/.test(word);
  return !lower.some(weakens) && (isTotal || !RELATIVE.has(lower.at(-1) ?? ""));
}

/** Whether letters that touch a number, as in `5km`, `3rd` and `2hours`, are still a word. */
export const mayFollowDigits = (letters: string): boolean =>
  letters.length > 4 ||
  SHORT_WORDS.has(letters) ||
  /^(?:AM|PM|sec|min|days?|deg|rad|feet|inch|hour|year|cent|one|two|six)$/.test(letters);
