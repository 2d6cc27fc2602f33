import { Option, type Command } from 'commander';
import type { Inspection } from '../../inference/inspection';
import { sentenceId, sentenceText, type PlacedSentence } from '../../conllu/sentence';
import { annotatedSentence } from '../../drawing/annotated-sentence';
import type { Diagram } from '../../drawing/diagram';
import { draw } from '../../drawing/draw';
import { enhancedDiagram, hasEnhancedGraph, withEmptyNodes } from '../../drawing/enhanced-graph';
import { latexDocumentOf, tikzOf } from '../../drawing/latex';
import {
  annotationDiagram,
  labelledArcs,
  marginalDiagram,
  withNotes,
} from '../../drawing/sentence-diagrams';
import { svgOf } from '../../drawing/svg';
import type { Input } from '../../service/inputs';
import { InputError } from '../../storage/input-error';
import { formatOption, fraction } from '../arguments';
import { withDistributionOptions, type DistributionOptions, settingsOf } from '../distribution';
import { withInputs } from '../inputs';
import { counted, print, UsageError } from '../output';

const LAYOUTS = { arcs: 'arcs', rows: 'rows', 'top-down': 'topDown' } as const;

interface RenderOptions extends DistributionOptions {
  readonly sentence: string;
  readonly show: 'annotation' | 'enhanced' | 'model' | 'marginals';
  readonly threshold: number;
  readonly layout: keyof typeof LAYOUTS;
  readonly columns: string;
  readonly format: 'svg' | 'latex' | 'tikz';
}

export function addRender(program: Command): void {
  withDistributionOptions(program.command('render'))
    .description('draw a sentence as SVG or LaTeX')
    .argument('<file>')
    .option('--sentence <which>', 'its number in the file, or else its sent_id', '1')
    .addOption(
      new Option('--show <what>', 'model adds the parser’s arcs where they differ or are missing')
        .choices(['annotation', 'enhanced', 'model', 'marginals'])
        .default('annotation'),
    )
    .option('--threshold <p>', 'the least marginal to draw', fraction, 0.05)
    .addOption(
      new Option('--layout <layout>', 'for SVG').choices(Object.keys(LAYOUTS)).default('arcs'),
    )
    .option(
      '--columns <names>',
      'to set with each word: lemma, upos, xpos, feats or names in MISC, parted by commas',
      'upos',
    )
    .addOption(formatOption('svg', 'latex', 'tikz'))
    .action(render);
}

async function render(file: string, options: RenderOptions): Promise<void> {
  const { format, layout } = options;
  if (format !== 'svg' && layout !== 'arcs')
    throw new UsageError('tikz-dependency draws only arcs; leave out --layout.');
  const [placed, diagram] = await withInputs(settingsOf(options), async (inputs) => {
    const input = await inputs.file(file);
    const placed = await findSentence(input, options);
    return [placed, await diagramFor(input, placed, options)] as const;
  });
  if (format === 'svg')
    await print(svgOf(draw(diagram, LAYOUTS[layout]), sentenceText(placed.sentence)));
  else await print(format === 'latex' ? latexDocumentOf(diagram) : tikzOf(diagram));
}

async function findSentence(
  input: Input,
  { sentence: which, show }: RenderOptions,
): Promise<PlacedSentence> {
  let named: PlacedSentence | undefined;
  let total = 0;
  for await (const placed of input.sentences({
    marked: show === 'model' || show === 'marginals',
  })) {
    if (String(placed.number) === which) return placed;
    if (sentenceId(placed.sentence) === which) named ??= placed;
    total++;
  }
  if (named) return named;
  throw new InputError(
    input.name,
    `no sentence has the number or sent_id ‘${which}’. The file has ${counted(total, 'sentence')}.`,
  );
}

async function diagramFor(
  input: Input,
  placed: PlacedSentence,
  options: RenderOptions,
): Promise<Diagram> {
  const sentence = annotatedSentence(placed.sentence);
  const columns = options.columns.split(/[,\s]+/).filter(Boolean);
  const refusal = (reason: string): InputError =>
    new InputError(
      input.name,
      `sentence ${placed.number} cannot be drawn so. ${reason}`,
      placed.line + 1,
    );
  const inspect = async (): Promise<Inspection> => {
    const [outcome] = await (await input.analyzer()).run('inspect', null, [placed]);
    if ('skipped' in outcome) throw refusal(outcome.skipped);
    return outcome.result;
  };

  switch (options.show) {
    case 'annotation':
      return withNotes(annotationDiagram(sentence), sentence, columns);
    case 'model':
      return withNotes(annotationDiagram(sentence, (await inspect()).words), sentence, columns);
    case 'marginals': {
      const { exact, samples } = await inspect();
      const arcs = labelledArcs((exact ?? samples).arcs, options.threshold);
      return withNotes(marginalDiagram(sentence, arcs), sentence, columns);
    }
    case 'enhanced': {
      if (!hasEnhancedGraph(sentence)) throw refusal('Its DEPS column is empty.');
      const nodes = withEmptyNodes(sentence);
      return withNotes(enhancedDiagram(nodes), nodes, columns);
    }
  }
}
