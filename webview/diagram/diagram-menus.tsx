import type { ComponentChildren, JSX } from 'preact';
import type { Diagram } from '../../src/drawing/diagram';
import { ExportMenu } from '../export/export-menu';
import type { ViewProps } from '../panel';
import { DisplayMenu } from './display-menu';

/** The end of a toolbar above a diagram. */
export function DiagramMenus(
  props: ViewProps & { diagram: Diagram; children?: ComponentChildren },
): JSX.Element {
  return (
    <div class="diagram-menus">
      <DisplayMenu {...props} />
      <ExportMenu {...props} />
      {props.children}
    </div>
  );
}
