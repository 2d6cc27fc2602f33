import { SEVERITIES, type Finding } from './finding';

type Problem = Pick<Finding, 'code' | 'severity' | 'message'>;

/** Problems that are certain, such as the validator's, and differ only in the words that they name. */
export interface ProblemGroup<Some> extends Problem {
  readonly count: number;
  /** The first of them. */
  readonly members: readonly Some[];
}

/** Quoted words, lists of them, and numbers. A quotation may hold an apostrophe. */
const PARTICULARS = /((?:‘.*?’(?![\p{L}’])(?:, (?=‘))?)+|\b\d+\b)/u;

/** Groups problems as they come, so a stream of any length will do. */
export class LikeProblems<Some extends Problem> {
  private readonly byShape = new Map<string, { parts: string[]; count: number; members: Some[] }>();

  /** @param most How many members of a group are kept. */
  constructor(private readonly most = Infinity) {}

  add(problem: Some): void {
    const parts = problem.message.split(PARTICULARS);
    const shape = [problem.code, problem.severity, ...parts.filter((_, at) => at % 2 === 0)].join();
    const group = this.byShape.get(shape) ?? { parts, count: 0, members: [] };
    this.byShape.set(shape, group);
    group.parts = parts.map((part, at) => (part === group.parts[at] ? part : blankFor(part)));
    if (group.count++ < this.most) group.members.push(problem);
  }

  /** The gravest first, and then the commonest. Each has the message with `…` where its members differ. */
  get groups(): ProblemGroup<Some>[] {
    const gravity = ({ severity }: Problem): number => SEVERITIES.indexOf(severity);
    return [...this.byShape.values()]
      .map(({ parts, count, members }) => {
        const [{ code, severity }] = members;
        return { code, severity, message: parts.join(''), count, members };
      })
      .sort((a, b) => gravity(a) - gravity(b) || b.count - a.count);
  }
}

function blankFor(particular: string): string {
  return particular.startsWith('‘') ? '‘…’' : '…';
}
