import { randomUUID } from 'node:crypto';
import * as vscode from 'vscode';

/** The toolkit adds empty style elements, and fills them through the object model. */
const EMPTY_STYLE_HASH = 'sha256-47DEQpj8HBSa+/TImW+5JCeuQeRkm5NMpJWZG3hSuFU=';

/** Loads the panel's script into a webview. The page holds nothing of the user's text. */
export function loadPage(
  webview: vscode.Webview,
  extensionUri: vscode.Uri,
  bundle = 'panel',
): void {
  const dist = vscode.Uri.joinPath(extensionUri, 'dist');
  const url = (name: string): string =>
    webview.asWebviewUri(vscode.Uri.joinPath(dist, name)).toString();
  const nonce = randomUUID();
  const policy = [
    `default-src 'none'`,
    `script-src 'nonce-${nonce}'`,
    `style-src ${webview.cspSource} '${EMPTY_STYLE_HASH}'`,
    `img-src ${webview.cspSource} data:`,
  ];

  webview.options = { enableScripts: true, localResourceRoots: [dist] };
  webview.html = `<!doctype html>
<html lang="en">
  <head>
    <meta charset="utf-8" />
    <meta http-equiv="Content-Security-Policy" content="${policy.join('; ')}" />
    <meta name="viewport" content="width=device-width, initial-scale=1" />
    <title>Treebank Lens</title>
    <link rel="stylesheet" href="${url(`${bundle}.css`)}" />
  </head>
  <body>
    <div id="root"></div>
    <script nonce="${nonce}" src="${url(`${bundle}.js`)}"></script>
  </body>
</html>`;
}
