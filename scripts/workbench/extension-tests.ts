import { launchChromium } from './chromium';
import { startCodeServer, type ServerOptions, type WindowPaths } from './code-server';
import { unattendedSettings } from './profile';

/** What every workbench logs, on the channel that also carries the tests' output. */
const chatter =
  /connection token|a socket|builtin extensions|grace time|Service Worker|^Canceled$|^Creation of workbench|responsive\.$/;

/** Runs the module at `extensionTestsPath` in code-server's extension host, and gives its exit status. */
export async function runExtensionTests(
  paths: WindowPaths,
  { settings, ...options }: ServerOptions,
): Promise<number> {
  const [server, browser] = await Promise.all([
    startCodeServer({ ...options, settings: { ...unattendedSettings, ...settings } }),
    launchChromium(),
  ]);
  try {
    const page = await browser.newPage({ viewport: { width: 1400, height: 900 } });
    return await new Promise<number>((finish, fail) => {
      page.on('crash', () => fail(new Error('The browser crashed.')));
      // The workbench calls these two, if they exist, while it runs an extension's tests.
      Promise.all([
        page.exposeFunction('codeAutomationLog', printLog),
        page.exposeFunction('codeAutomationExit', finish),
      ])
        .then(() => page.goto(server.windowUrl(paths), { timeout: 120_000 }))
        .catch(fail);
    });
  } finally {
    await browser.close();
    await server.stop();
  }
}

function printLog(_level: string, args: unknown[]): void {
  if (!chatter.test(String(args[0]))) console.log(...args);
}
