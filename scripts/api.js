// Writes the report of the public surface to api/, or checks it. It imports dist/, so it needs a supported Node.
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { parseArgs } from 'node:util';
import { commandsReport } from './api/commands.js';
import { declarationReports } from './api/declarations.js';
import { namesReport } from './api/names.js';
import { kindsReport, resourcesReport } from './api/resources.js';
import { inProject, main, progress } from './lib/project.js';

await main(() => {
  const { values } = parseArgs({ options: { check: { type: 'boolean' } } });
  const reports = {
    ...declarationReports(),
    'commands.txt': commandsReport(),
    'resources.txt': resourcesReport(),
    'kinds.txt': kindsReport(),
    'names.txt': namesReport(),
  };
  const stale = Object.keys(reports).filter((name) => committed(name) !== reports[name]);
  if (values.check && stale.length > 0) {
    throw new Error(
      `the public surface differs from api/ in ${stale.join(', ')}. Run \`npm run api\` and read \`git diff api\`: ` +
        'an addition is promised for good, and whatever went or changed must still work',
    );
  }
  for (const name of stale) {
    mkdirSync(dirname(inProject('api', name)), { recursive: true });
    writeFileSync(inProject('api', name), reports[name]);
  }
  progress(`${stale.length} files changed in api/`);
});

/** Git may have changed the line endings. */
function committed(name) {
  const file = inProject('api', name);
  return existsSync(file) ? readFileSync(file, 'utf8').replaceAll('\r\n', '\n') : undefined;
}
