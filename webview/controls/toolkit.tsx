// The toolkit is archived upstream. This is the one file that knows of it, so that it can be replaced.
import { provideVSCodeDesignSystem, vsCodeButton } from '@vscode/webview-ui-toolkit';
import { h, type ComponentChildren, type JSX } from 'preact';
import { Icon, type IconName } from './icon';

provideVSCodeDesignSystem().register(vsCodeButton());

interface ButtonProps {
  readonly appearance?: 'primary' | 'secondary';
  readonly icon?: IconName;
  /** Names a button whose content is an icon. */
  readonly label?: string;
  readonly disabled?: boolean;
  readonly onClick: () => void;
  readonly children?: ComponentChildren;
}

export function Button(props: ButtonProps): JSX.Element {
  const {
    icon,
    appearance = icon ? 'icon' : 'secondary',
    label,
    disabled = false,
    onClick,
  } = props;
  // The toolkit disables its inner button, but a click on the element around it still gets through.
  const attributes = {
    appearance,
    disabled,
    title: label,
    'aria-label': label,
    onClick: disabled ? undefined : onClick,
  };
  return h('vscode-button', attributes, icon ? <Icon name={icon} /> : props.children);
}
