import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { Option } from 'commander';
import { CATALOG, Catalog, useCatalog } from '../azure/catalog/catalog.js';
import { INDEX } from '../azure/catalog/files.js';

export function catalogOption(): Option {
  return new Option('--catalog <folder>', 'kinds that armature generate wrote there, in place of the built-in ones');
}

export function openCatalog(folder: string | undefined): Catalog {
  if (folder === undefined) return CATALOG;
  if (existsSync(join(folder, INDEX))) return useCatalog(new Catalog(folder, join(folder, 'descriptions')));
  throw new Error(`${folder} has no ${INDEX}: give the folder that armature generate --out wrote to`);
}
