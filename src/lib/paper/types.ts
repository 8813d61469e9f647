// The plotted values of Yue et al. (2025), arXiv 2504.13837. data/paper/README.md says how they were read.
import type {Role} from "../model/study.js";

export interface Paper {
  panels: Panel[];
  histograms: Histogram[];
  perplexity: PerplexityBox[];
}

export interface Panel {
  /** Unique, and fit for a URL: `2-aime24-qwen2-5-7b`. */
  id: string;
  /** `2`, `14-steps`… */
  figure: string;
  domain: "math" | "code" | "visual";
  benchmark: string;
  problems: number | null;
  /** The model that training started from. */
  model: string;
  /** Only in Figure 16, whose panels differ by it. */
  temperature: number | null;
  /** The start model's comes first. */
  curves: PaperCurve[];
}

export interface PaperCurve {
  run: string;
  role: Role;
  temperature: number;
  k: number[];
  pass: number[];
}

/** Figure 13: how many problems fall in each of the twelve bins of accuracy. */
export interface Histogram {
  benchmark: string;
  model: string;
  base: number[];
  rl: number[];
}

/** Figure 6. */
export interface PerplexityBox {
  problem: number;
  scoredBy: string;
  writtenBy: string;
  lower: number;
  q1: number;
  median: number;
  q3: number;
  upper: number;
}
