import * as vscode from 'vscode';
import type { PageName } from '../protocol/channel';

/** The toolkit adds empty style elements, and fills them through the object model. */
const EMPTY_STYLE_HASH = 'sha256-47DEQpj8HBSa+/TImW+5JCeuQeRkm5NMpJWZG3hSuFU=';

/**
 * Loads a bundle into a webview. The page holds nothing of the user's text.
 * It holds the bundle itself, since each file that a webview asks for is a trip through the workbench.
 */
export function loadPage(
  webview: vscode.Webview,
  extensionUri: vscode.Uri,
  bundle: PageName,
): void {
  const read = async (name: string): Promise<string> =>
    new TextDecoder().decode(
      await vscode.workspace.fs.readFile(vscode.Uri.joinPath(extensionUri, 'dist', name)),
    );
  webview.options = { enableScripts: true, localResourceRoots: [] };
  Promise.all([read(`${bundle}.css`), read(`${bundle}.js`)])
    .then(([style, script]) => pageWith(style, script))
    .catch(() => 'Treebank Lens could not load this view. Close it, and open it again.')
    .then((html) => (webview.html = html))
    // It has been closed meanwhile.
    .catch(() => {});
}

function pageWith(style: string, script: string): string {
  const nonce = crypto.randomUUID();
  const policy = [
    `default-src 'none'`,
    `script-src 'nonce-${nonce}'`,
    `style-src 'nonce-${nonce}' '${EMPTY_STYLE_HASH}'`,
    `img-src data:`,
  ];

  return `<!doctype html>
<html lang="en">
  <head>
    <meta charset="utf-8" />
    <meta http-equiv="Content-Security-Policy" content="${policy.join('; ')}" />
    <meta name="viewport" content="width=device-width, initial-scale=1" />
    <title>Treebank Lens</title>
    <style nonce="${nonce}">${style}</style>
  </head>
  <body>
    <div id="root"></div>
    <script nonce="${nonce}">${script}</script>
  </body>
</html>`;
}
