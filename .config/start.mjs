// `npm start`: installs what is missing, then serves the gallery with live reload.
import { runCommand } from './command.mjs';
import { ensurePackages } from './packages.mjs';

const DEFAULT_PORT = 8080;

await runCommand(async () => {
  const port = Number(process.env.PORT || DEFAULT_PORT);
  if (!Number.isInteger(port) || port < 0 || port > 65535) {
    throw new Error(`PORT is "${process.env.PORT}". Set it to a whole number from 0 to 65535, or unset it.`);
  }
  ensurePackages();
  // Imported late, because it needs the packages.
  const { startDevServer } = await import('./dev-server.mjs');
  const { url } = await startDevServer({ port, liveReload: true });
  console.log(`The gallery is at ${url}`);
});
