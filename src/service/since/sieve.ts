import type { Depth, Detector } from '../../findings/detector';
import { grouped } from '../../findings/since/origins';
import type { FileFinding } from '../ranked';
import type { TreebankFile } from '../state/treebank';
import type { Workspace } from '../workspace';
import type { Baseline } from './baseline';
import { Hindsight } from './hindsight';

/** Lets the new findings through, in their order. */
export type Sieve = (findings: FileFinding[]) => FileFinding[];

/** For files that are held and judged. Without a baseline, every finding is new. */
export async function sieveFor(
  workspace: Workspace,
  files: readonly TreebankFile[],
  detectors: readonly Detector[],
  { baseline, top }: { readonly baseline?: Baseline; readonly top?: number },
): Promise<Sieve> {
  if (!baseline) return (findings) => findings;
  // As deep as the check itself looks.
  const depths: Depth[] = [top === undefined ? 'hints' : 'all'];
  if (top === undefined && files.some((file) => workspace.judgements.isAdapted(file)))
    depths.push('review');

  const hindsight = new Hindsight(workspace, detectors, depths);
  const novelty = baseline.novelty();
  for (const file of files) await hindsight.study(file, novelty.replacedIn(file.uri));
  return (findings) => {
    const fresh = new Map(
      [...grouped(findings, ({ file }) => [file])]
        .flatMap(([file, ofOne]) =>
          novelty.newAmong(
            file.uri,
            ofOne.map((original) => ({ ...original, original })),
            hindsight.on(file),
          ),
        )
        .map(({ original, uri, ...blamed }) => {
          const file = files.find((other) => other.uri === uri) ?? blamed.file;
          return [original, { ...blamed, file }];
        }),
    );
    // A poor fit is the reason why a change gets no findings about attachments.
    return findings.flatMap((one) => fresh.get(one) ?? (one.code === 'poor-fit' ? one : []));
  };
}
