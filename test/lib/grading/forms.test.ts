// Model-labelled cases of how an answer may be written, each kind with its near misses.
import {describe, expect, test} from "vitest";
import {graderFor} from "../../../src/lib/grading/index.js";

/** A line is a gold, then ✓ before each right answer and ✗ before each wrong one. */
const KINDS = {
  "several letters": String.raw`
    ACD ✓ A, C, D ✓ \text{A, C and D} ✓ A、C、D ✓ (A), (C), (D) ✗ A, C ✗ A, B, C, D ✗ A, C \text{ or } D ✗ a, c, d
    B, C ✓ BC ✓ \text{BC} ✗ B ✗ BCD ✗ B或C
    CAB ✓ C, A, B ✗ A, B, C`,
  "a letter and its content": String.raw`
    D ✓ D (7) ✓ D\ (\text{a square}) ✗ A (7) ✗ D (\text{or } A) ✗ D (A) ✗ D (\text{wrong}) ✗ D(x+1) ✗ D(7)+1
    7 ✓ (D) 7 ✗ D(7)
    [0,1] ✓ (D) [0,1] ✗ (D) [0,2]`,
  qualifiers: String.raw`
    f(x)=x^2+c ✓ f(x)=x^2+c, \text{ where } c \text{ is an arbitrary constant} ✓ f(x)=x^2+c\ (c\in\mathbb{R}) ✓ x^2+c \text{ for some real number } c
    f(x)=x^2+c ✗ f(x)=x^2+c \text{ for any positive } c ✗ f(x)=x^2+c,\ c\in\mathbb{Z} ✗ f(x)=x^2+c \text{ for } c>0 ✗ f(x)=x^2+c \text{ for some } x
    f(n)=2n+c ✓ f(n)=2n+c \text{ for some integer } c ✗ f(n)=2n+c \text{ for all even } n
    f(x)=4 ✓ f(x)=4\ \forall x\in\mathbb{R} ✓ f(x)=4 \text{ for all positive real numbers } x ✗ f(x)=4 \text{ for all nonzero } x ✗ f(x)=4 \text{ for all } x \text{ except } 0 ✗ f(x)=4 \text{ for all } x \text{ or } f(x)=0 \text{ for all } x
    2k\pi ✓ 2k\pi,\ k\in\mathbb{Z} ✓ \{2k\pi \mid k\in Z\} ✓ \{x \mid x=2k\pi, k\in\mathbb{Z}\} ✗ 2k\pi,\ k\in\mathbb{N} ✗ 2k\pi,\ k\in\mathbb{R}
    3k, k\in\mathbb{N}^* ✓ 3k \text{ for any positive integer } k ✗ 3k ✗ 3k, k\in\mathbb{Z}
    x>2 ✓ x>2, x\in\mathbb{R} ✗ x>2, x\in\mathbb{Z}
    a=1 ✓ \text{only } a=1 ✗ a=1 \text{ or } a\in\mathbb{R} ✗ a=1, b\in\mathbb{R} ✗ \text{not only } a=1`,
  "renamed letters": String.raw`
    g(t)=t^2-t ✓ g(x)=x^2-x ✗ g(x)=x^2-t ✗ h(x)=x^2-x ✗ x^2-x
    f(n)=n+m ✗ f(m)=2m ✗ f(m)=m+n
    f(x)=2x+c ✓ f(y)=2y+C ✓ f(x)=2x+b \text{ for any constant } b ✗ f(x)=2x+b ✗ f(x)=Cx+2
    P(A)=0.5 ✗ P(B)=0.5
    f(a)=3 ✗ f(b)=3
    \sin x+C ✓ \sin x+c ✗ \sin t+C ✗ \sin x+a
    a+b+c ✗ a+b+C
    mc^2 ✗ mC^2
    2c ✗ 2C
    \frac{\pi}{6}+2k\pi ✓ \frac{\pi}{6}+2n\pi ✓ \frac{\pi}{6}+2m\pi, m\in\mathbb{Z} ✗ \frac{\pi}{6}+n\pi ✗ \frac{\pi}{6}+2x\pi ✗ \frac{\pi}{6}+2n\pi, n\in\mathbb{N}
    [k\pi, k\pi+1] ✓ [n\pi, n\pi+1] ✗ [n\pi, n\pi+1)
    \pi n^2 ✗ \pi k^2
    2n+1 ✗ 2k+1 ✗ 2k+1 \text{ for any integer } k`,
  names: String.raw`
    13 ✓ |AB|^2=13 ✓ x=y=13 ✗ x^2=13 ✗ AB^2+1=13 ✗ 2AB=13
    x=y=z=2 ✓ 2 ✓ x=2, y=2, z=2 ✓ (2,2,2) ✗ x=2 ✗ x=y=2 ✗ (2,2)
    2, 9 ✓ \max=9, \min=2 ✓ \text{Minimum: } 2, \text{Maximum: } 9 ✗ \max=2, \min=9 ✗ \text{Minimum: } 9, \text{Maximum: } 2 ✗ \max=9 \text{ or } \min=2
    2, 9 ✓ a=2\quad b=9 ✗ a=9\quad b=2 ✗ a=2 \quad\text{or}\quad b=9
    3x-y=1 ✓ 3x-1 ✗ 3x+1 ✗ 3x-y-1
    xy=10 ✓ \frac{10}{x} ✗ 10 ✗ \frac{10}{y} ✗ 10x
    r\cos\theta=2 ✓ 2\sec\theta ✗ 2\cos\theta
    x+y=1 ✗ 1 ✗ 1-y`,
  "golds with several forms, boxes or layout": String.raw`
    0.25 \text{ or } \frac14 ✓ 1/4 ✗ 4
    2 \text{ or } 3 ✓ 3, 2 ✗ 2
    x>1 \text{ or } y>1 ✗ x>1
    t<3:(-\infty,3) ✓ t<3 ✗ (-\infty,3]
    t<3:(5,6) ✗ t<3 ✗ (5,6)
    \boxed{1}, \boxed{8} ✓ 8, 1 ✗ 8
    12 \\ \noindent ✓ 12 ✗ 1
    12 \\ 13 ✗ 12 ✗ 13
    \\frac{\\pi}{5} ✓ \pi/5 ✗ \pi`,
  "other spellings": String.raw`
    f(3/2)>f(a+1) ✓ f(1+a)<f(\frac32) ✗ f(\frac23)>f(a+1) ✗ f(3/2)>f(a)+1
    ②⑤ ✓ 2, 5 ✓ \textcircled{2}\textcircled{5} ✗ 25 ✗ ② ✗ ②③⑤
    ③①② ✓ 3, 1, 2 ✗ ①②③
    p<q\le r<s ✓ s>r\ge q>p ✗ p<q<r<s ✗ p<r\le q<s ✗ s<r\le q<p
    2^{1/2}<\sqrt3<2 ✓ 2>3^{1/2}>\sqrt2 ✗ \sqrt3<\sqrt2<2
    a<sub>1</sub>+5<sup>n</sup> ✓ 5^n+a_1 ✗ 5n+a_1
    \infty ✓ \text{infinitely many} ✗ \text{finitely many}
    2\lambda ✓ 2 lambda ✗ 2
    8 ✓ 8\sec ✗ 8\sec\theta
    8 ✓ 8个 ✗ 8以上 ✗ 8点五 ✗ 8左右 ✗ 8的平方 ✗ 8或9
    \tg x ✓ \tan x ✗ \cot x`
};

describe.each(Object.entries(KINDS))("%s", (_, table) => {
  const cases = table
    .trim()
    .split(/\n\s*/)
    .flatMap((line) => {
      const [gold, ...answers] = line.split(/ (?=[✓✗])/);
      return answers.map((answer) => [gold, answer.slice(2), answer[0] === "✓"]);
    });

  test.each(cases)("against %s, %s is %s", (gold, answer, correct) => {
    expect(graderFor({gold}).grade(answer).correct).toBe(correct);
  });
});

test("a gold whose commands a JSON escape has eaten is still read", () => {
  const {grade} = graderFor({gold: "2\times\frac{1}{8}"});
  expect(["1/4", "1/8"].map((answer) => grade(answer).correct)).toEqual([true, false]);
});

test("a letter with another option's content is wrong", () => {
  const {grade} = graderFor({gold: "B", choices: ["3", "7"]});
  expect(["B (7)", "B (3)", "A (7)"].map((answer) => grade(answer).correct)).toEqual([true, false, false]);
});

test("only a domain that does not go without saying makes a group of its own", () => {
  const [plain, usual, narrow] = ["k\\pi", "k\\pi, k\\in Z", "k\\pi, k\\in N"].map(graderFor({}).group);
  expect([usual === plain, narrow === plain]).toEqual([true, false]);
});
