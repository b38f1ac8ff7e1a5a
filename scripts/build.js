import { compile } from './lib/compile.js';
import { ensureDependencies } from './lib/dependencies.js';
import { main } from './lib/project.js';

await main(() => {
  ensureDependencies();
  compile();
});
