import { execFile } from 'node:child_process';
import { resolve } from 'node:path';
import { codeOf, InputError } from '../../storage/input-error';

export const NO_REPOSITORY = 'this folder is not in a git repository';

/** Git at work in one folder. */
export class Repository {
  /**
   * @param programs Where git may be, the likeliest first.
   * @param place What its failures name.
   * @param variables Of git's environment.
   */
  constructor(
    private readonly programs: readonly string[],
    private readonly place: string,
    readonly folder: string,
    private readonly variables = outsideHooks(),
  ) {}

  at(path: string): Repository {
    return new Repository(this.programs, this.place, resolve(this.folder, path), this.variables);
  }

  /** Undefined if git knows no such revision. */
  commitOf(name: string): Promise<string | undefined> {
    return this.line('rev-parse', '--verify', '--end-of-options', `${name}^{commit}`).catch(
      () => undefined,
    );
  }

  async line(...words: string[]): Promise<string> {
    return String(await this.run(...words)).replace(/\n$/, '');
  }

  /** The records of a command that takes `-z`. */
  async list(command: string, ...words: string[]): Promise<string[]> {
    return String(await this.run(command, '-z', ...words))
      .split('\0')
      .slice(0, -1);
  }

  async run(...words: string[]): Promise<Buffer> {
    for (const program of this.programs) {
      const output = await this.runWith(program, words);
      if (output) return output;
    }
    return this.refuse('git is not installed');
  }

  refuse(cause: string): never {
    throw new InputError(this.place, cause);
  }

  /** Undefined if there is no such program. */
  private runWith(program: string, words: string[]): Promise<Buffer | undefined> {
    const env = { ...this.variables, LC_ALL: 'C' };
    return new Promise((resolve, reject) =>
      execFile(
        program,
        ['-C', this.folder, ...words],
        { env, encoding: 'buffer', maxBuffer: Infinity, windowsHide: true },
        (error, output, complaint) => {
          if (!error) resolve(output);
          else if (['ENOENT', 'EACCES'].includes(codeOf(error))) resolve(undefined);
          else reject(new InputError(this.place, worded(String(complaint))));
        },
      ),
    );
  }
}

/** What git sets for a hook would make any folder pass for the top of the hook's repository. */
function outsideHooks(): NodeJS.ProcessEnv {
  const { env } = process;
  return env.GIT_WORK_TREE ? env : { ...env, GIT_DIR: undefined, GIT_INDEX_FILE: undefined };
}

function worded(complaint: string): string {
  if (complaint.includes('not a git repository')) return NO_REPOSITORY;
  return `git failed: ${complaint
    .replace(/^fatal: /, '')
    .replace(/\s+/g, ' ')
    .trim()}`;
}
