import {ratio, type Rational} from "../numbers/rational.js";
import {is, nesting, spell, type Token} from "./tokens.js";
import {MAGNITUDES, qualifies} from "./vocabulary.js";

/** `size` of the units `kind`: a centimetre is 1/100 of `m`. A unit that we do not know is its own kind. */
export interface Unit {
  kind: string;
  size: Rational;
  /** Words beside a known unit, as in `km north`. */
  remark?: string;
}

/** Kind, size and spellings. A spelling of three letters or more may be in any case, and plural. */
const TABLE = `m 1 m meter metre|m 1/100 cm centimeter centimetre|m 1/1000 mm millimeter millimetre
  m 1000 km kilometer kilometre|m 1/1000000 mum micron micrometer|m 1/1000000000 nm nanometer
  m 127/5000 in inch inche|m 381/1250 ft foot feet|m 1143/1250 yd yard|m 201168/125 mi mile
  g 1 g gram|g 1000 kg kilogram|g 1/1000 mg milligram|lb 1 lb pound|lb 1/16 oz ounce
  s 1 s sec second|s 1/1000 ms millisecond|s 60 min minute|s 3600 h hr hrs hour|s 86400 day|s 604800 week
  year 1 yr year|year 1/12 month|L 1 L l liter litre|L 1/1000 mL ml milliliter millilitre
  $ 1 $ dollar usd|$ 1/100 ¢ cent|€ 1 € euro|£ 1 £|¥ 1 ¥ yen yuan|₹ 1 ₹ Rs rupee
  % 1 % percent|° 1 ° deg degree|rad 1 rad radian|C 1 C celsius|F 1 F fahrenheit|K 1 K kelvin
  J 1 J joule|J 1000 kJ|N 1 N newton|W 1 W watt|W 1000 kW|V 1 V volt|A 1 A amp ampere|Hz 1 Hz hertz|ohm 1 Omega ohm
  eV 1 eV|eV 1000 keV|eV 1000000 MeV|T 1 T|M 1 M|mol 1 mol mole|Å 1 AA Å angstrom|unit 1 unit`;

const UNITS = new Map<string, Unit>();
for (const row of TABLE.split(/\||\n\s*/)) {
  const [kind, size, ...spellings] = row.split(" ");
  const [n, d = 1n] = size.split("/").map(BigInt);
  for (const spelling of spellings) UNITS.set(spelling, {kind, size: {n, d}});
}
const PER_HOUR = new Map(Object.entries({mph: "mi", kph: "km", kmph: "km"}));
const POWERS = new Map(Object.entries({square: 2, sq: 2, cubic: 3, cu: 3}));
const CURRENCIES = /^[$€£¥₹]$/;
const ONE: Rational = {n: 1n, d: 1n};

function known(word: string): Unit | undefined {
  const lower = word.toLowerCase();
  return UNITS.get(word) ?? (word.length > 2 ? (UNITS.get(lower) ?? UNITS.get(lower.replace(/s$/, ""))) : undefined);
}

export const isUnitWord = (word: string): boolean => !!known(word) || PER_HOUR.has(word) || POWERS.has(word);

/** Reads `cm^2`, `miles per hour` or `red apples`. Null if a word qualifies the number, or there is more than a unit. */
export function readUnit(tokens: Token[]): Unit | null {
  const text = tokens
    .map((token) => ` ${token.text}`)
    .join("")
    .replace(/ mu (?=m\b)/, " mu")
    .replace(" per cent", " %");
  // In 2 sec θ there are no seconds.
  const hasVariable = tokens.some(({type, text}) => type === "name" && text.length > 1 && !/^(?:mu|Omega)$/.test(text));
  if (hasVariable || / times \w| digits? long/.test(text)) return null;
  const factors: {unit: Unit; power: number}[] = [];
  const others: string[] = [];
  let [sign, power] = [1, 1];
  for (const [part, exponent] of text.matchAll(/\^ (?:\{ )?((?:- )?\d)(?!\d)(?: \})?|[^\s{}()[\]*.]+/g)) {
    const last = factors.at(-1);
    const unit = known(PER_HOUR.get(part) ?? part);
    if (exponent) {
      if (last) last.power *= Number(exponent.replace(" ", ""));
      else others.push(part);
    } else if (last && /^(?:squared|cubed)$/.test(part)) last.power *= part === "cubed" ? 3 : 2;
    else if (part === "/" || part === "per") sign = -1;
    else if (POWERS.has(part)) power = POWERS.get(part)!;
    else if (unit) {
      factors.push({unit, power: sign * power});
      if (PER_HOUR.has(part)) factors.push({unit: known("h")!, power: -1});
      power = 1;
    } else if (qualifies(part) || !/^(?:\p{L}[\p{L}']+|[个人名只本件张条种次天岁元米])$/u.test(part)) return null;
    else others.push(part.toLowerCase().replace(/s$/, ""));
  }
  if (factors.length > 8 || factors.some((factor) => Math.abs(factor.power) > 9)) return null;
  if (factors.length === 0) return others.length ? {kind: others.join(" "), size: ONE} : null;
  let size = ONE;
  for (const {unit, power} of factors) {
    const [n, d] = [unit.size.n, unit.size.d].map((part) => part ** BigInt(Math.abs(power)));
    size = power > 0 ? ratio(size.n * n, size.d * d) : ratio(size.n * d, size.d * n);
  }
  const kinds = factors.map(({unit, power}) => (power === 1 ? unit.kind : `${unit.kind}^${power}`));
  return {kind: kinds.sort().join(" "), size, remark: others.join(" ") || undefined};
}

/** Where the unit at the end of `tokens` starts. A bare letter is a variable, unless it begins the likes of `m/s`. */
function unitStart(tokens: Token[]): number {
  let depth = 0;
  for (const [i, token] of tokens.entries()) {
    const before = tokens[i - 1];
    if (i > 0 && depth === 0 && !is(before, "_") && !is(before, "^")) {
      const worded = token.type === "word" && !MAGNITUDES.has(token.text.toLowerCase());
      if (worded)
        return before.text === "mu" && i > 1
          ? i - 1
          : is(before, "/") && token.text.length > 1 && known(token.text)
            ? i - 1
            : is(before, "/") || is(before, "*")
              ? -1
              : i;
      if (token.type === "symbol" && /^(?:[%°¢€£$]|AA|min|sec)$/.test(token.text)) {
        const rest = tokens.slice(i + 1);
        if (!rest.some((later, j) => later.type === "number" && !/[\^{-]/.test(rest[j - 1]?.text ?? ""))) return i;
      }
      const rest = before.type === "number" || is(before, "}") ? spell(tokens.slice(i, i + 9)) : "";
      if (token.spaced && /^(?:(?:m\/s|g\/mol)(?:\^\{?2\}?)?|[nm]m|kJ|kW|Omega)$/.test(rest) && !tokens[i + 1]?.spaced)
        return i;
      if (/^\((?:in )?[a-z]{4,}\)$/.test(rest) && tokens[i + 1].type === "word") return i;
    }
    depth += nesting(token);
  }
  return -1;
}

/** The parts of `2 hours 30 minutes` or `5 feet 3 inches`. */
export function takeTwoUnits(tokens: Token[]): {amount: Token; unit: Unit}[] | null {
  const [first, large, second, small, extra] = tokens.filter((token) => token.text !== "and");
  if (extra || !small || first.type !== "number" || second.type !== "number") return null;
  const [a, b] = [large, small].map((token) => (token.type === "name" ? undefined : known(token.text)));
  if (!a || a.kind !== b?.kind || a.size.n * b.size.d <= b.size.n * a.size.d) return null;
  return [
    {amount: first, unit: a},
    {amount: second, unit: b}
  ];
}

/** Parts an amount from its currency sign or the unit after it. */
export function takeUnit(tokens: Token[]): {amount: Token[]; unit: Unit | null} {
  const at = is(tokens[0], "-") ? 1 : 0;
  const currency = CURRENCIES.test(tokens[at]?.text ?? "") ? known(tokens[at].text)! : null;
  const rest = currency ? tokens.toSpliced(at, 1) : tokens;
  const start = unitStart(rest);
  const amount = rest.slice(0, Math.max(start, 0));
  // In sin 30° the mark belongs to the angle, and in 50 + 10% to the last term.
  const inside = is(rest[start], "°")
    ? /(?<!arc)(?:sin|cos|tan|cot|sec|csc)(?!\^\{?-1)|°/.test(spell(amount))
    : is(rest[start], "%") && /\d[+-]|%/.test(spell(amount));
  // After a price, a lone letter is a magnitude: $12M.
  const isMagnitude = currency && rest[start]?.text.length === 1 && rest[start].type === "word";
  const unit = start < 0 || inside || isMagnitude ? null : readUnit(rest.slice(start));
  return unit ? {amount, unit: currency ?? unit} : {amount: rest, unit: currency};
}
