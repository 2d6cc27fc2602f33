import type { JSX } from 'preact';
import type { Diagram } from '../../src/drawing/diagram';
import type { Layout } from '../../src/drawing/geometry';
import type { Exported } from '../../src/protocol/messages';
import { Menu } from '../controls/menu';
import { Button } from '../controls/toolkit';
import { focusWords } from '../diagram/word-list';
import { announce } from '../host';
import type { ViewProps } from '../panel';
import { exportDiagram } from './export-diagram';

const FORMATS: readonly (readonly [Exported['format'], string])[] = [
  ['svg', 'SVG'],
  ['png', 'PNG'],
  ['latex', 'LaTeX'],
];

export function ExportMenu({ diagram, sentence }: ViewProps & { diagram: Diagram }): JSX.Element {
  const start = (format: Exported['format'], to: Exported['to']): void => {
    focusWords();
    // With Auto, only the pane knows which layout fitted.
    const layout = document.querySelector<HTMLElement>('.canvas')?.dataset.layout as
      Layout | undefined;
    exportDiagram({ diagram, layout: layout ?? 'arcs', title: sentence.text }, format, to).catch(
      (error: Error) =>
        announce({
          type: 'notice',
          notice: { text: `Nothing was exported. ${error.message}`, isWarning: true },
        }),
    );
  };
  return (
    <Menu label="Export">
      {FORMATS.map(([format, name]) => (
        <>
          <span>{name}</span>
          <div>
            <Button label={`Copy as ${name}`} onClick={() => start(format, 'clipboard')}>
              Copy
            </Button>
            <Button label={`Save as ${name}`} onClick={() => start(format, 'file')}>
              Save…
            </Button>
          </div>
        </>
      ))}
    </Menu>
  );
}
