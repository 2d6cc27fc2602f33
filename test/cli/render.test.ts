import { Window } from 'happy-dom';
import { describe, expect, it } from 'vitest';
import { run, scratch } from '../support/cli';
import { conllu } from '../support/sentences';

const MARKUP = '%/X/0/root &/X/1/a_b \\input{x}/X/1/dep <script>/X/1/dep';
const cwd = scratch({
  'a.conllu': conllu('cut/VERB/0/root bread/NOUN/1/obj', 'first') + conllu(MARKUP, 'marks'),
  'scores.jsonl': JSON.stringify({
    sent_id: 'first',
    probabilities: [
      [0.5, 0, 0.5],
      [0.25, 0.75, 0],
    ],
  }),
});
const render = (...args: string[]) => run(['render', 'a.conllu', ...args], { cwd });

function textsOf(svg: string) {
  const document = new new Window().DOMParser().parseFromString(svg, 'image/svg+xml');
  return [...document.querySelectorAll('text')].map(({ textContent }) => textContent);
}

describe.concurrent('render', () => {
  it('writes SVG in which words stay text', async () => {
    const { stdout } = await render('--sentence', 'marks', '--layout', 'top-down', '--columns', '');
    expect(textsOf(stdout).slice(-4)).toEqual(['%', '&', '\\input{x}', '<script>']);
  });

  it('writes LaTeX in which words stay text', async () => {
    const { stdout } = await render('--sentence', '2', '--format', 'latex');
    expect(stdout.replace(/\[[\d.]+pt\]/g, '')).toContain(
      String.raw`{\%} \& {\symbol{38}} \& {\textbackslash{}input\{x\}} \& {\textless{}script\textgreater{}} \\`,
    );
    expect(stdout).toMatch(/\\depedge\[.*\]\{1\}\{2\}\{a\\_b\}/);
  });

  it('draws marginals from the threshold up', async () => {
    const { stdout } = await render(
      '--show',
      'marginals',
      '--scores',
      'scores.jsonl',
      '--threshold',
      '0.5',
    );
    expect(textsOf(stdout)).toEqual(['75%', '75%', 'cut', 'VERB', 'bread', 'NOUN']);
  });

  it.each([
    [['--sentence', '3'], 'a.conllu: no sentence has the number or sent_id ‘3’'],
    [
      ['--show', 'enhanced'],
      'a.conllu:1: sentence 1 cannot be drawn so. Its DEPS column is empty.',
    ],
  ])('refuses %j', async (args, message) => {
    expect(await render(...args)).toMatchObject({
      status: 2,
      stdout: '',
      stderr: expect.stringContaining(message),
    });
  });
});
