import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { basename, join } from 'node:path';
import { decodeText } from '../../../json/decode.js';
import type { Resource } from '../model.js';
import type { Offer } from '../select.js';
import { bicepResources, type BicepNode } from './types.js';

/**
 * What every `types.json` under a folder has. Folder names say little, so each file is searched. All of Azure's come
 * to hundreds of megabytes, so one is parsed only if something in it is chosen.
 */
export function bicepOffers(folder: string): Offer[] {
  return typesFilesIn(folder).flatMap((file) => {
    let resources: Resource[] | undefined;
    const names = decodeText(readFileSync(file)).matchAll(/"name":\s*"([\w.-]+(?:\/[\w.-]+)+)@([\w.-]+)"/g);
    // A matched substring would keep the whole file's text alive.
    return structuredClone([...names].map(([, type = '', apiVersion = '']) => ({ type, apiVersion }))).map((offer) => ({
      ...offer,
      read: () =>
        (resources ??= readTypes(file)).filter(
          ({ type, apiVersion }) => type === offer.type && apiVersion === offer.apiVersion,
        ),
    }));
  });
}

function typesFilesIn(folder: string): string[] {
  if (!existsSync(folder)) throw new Error(`there is no folder ${folder}: check the path given to --bicep`);
  if (statSync(folder).isFile()) return [folder];
  const files = readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter(
    (file) => basename(file) === 'types.json',
  );
  if (files.length > 0) return files.sort().map((file) => join(folder, file));
  throw new Error(`there is no types.json under ${folder}: name a copy of Azure/bicep-types-az, or any part of one`);
}

function readTypes(file: string): Resource[] {
  try {
    const nodes: unknown = JSON.parse(decodeText(readFileSync(file)));
    if (!Array.isArray(nodes)) throw new Error('it is not a list');
    return bicepResources(nodes as BicepNode[]);
  } catch (cause) {
    const reason = cause instanceof Error ? cause.message : String(cause);
    throw new Error(`cannot read ${file} as Bicep types (${reason}): get a current copy from Azure/bicep-types-az`, {
      cause,
    });
  }
}
