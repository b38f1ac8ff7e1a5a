import { resolve } from 'node:path';
import type { Descriptor } from '../../azure/catalog/descriptor.js';
import { listSome } from '../../json/text.js';
import { bicepOffers } from './bicep/folder.js';
import { findBreaks } from './compatibility.js';
import { kindsOf, type Kind } from './kinds.js';
import { identityOf } from './model.js';
import { applyChanges, changesIn, readPublished, writeDescriptions } from './output.js';
import { readPythonPackages } from './python/operations.js';
import { declaredPackages, findPackage, readPackage } from './sdk/packages.js';
import { isAmong, mayMove, select, type Choice, type Offer } from './select.js';

export interface Request extends Choice {
  /** Where packages are found from, and what relative paths are relative to. */
  readonly project: string;
  /** SDK packages, by name or path. With no source at all, those that the project depends on. */
  readonly packages: readonly string[];
  /** Folders into which pip has installed SDK packages. */
  readonly python: readonly string[];
  readonly bicep: readonly string[];
  readonly out: string;
  readonly descriptions?: string;
  /** Fail if `out` would change, and write nothing. */
  readonly check?: boolean;
  readonly allowBreaking?: boolean;
}

/** Brings a catalogue up to date with its schemas, unless that would break what it has published. */
export function generate(request: Request): { kinds: Kind[]; changed: number } {
  const out = resolve(request.project, request.out);
  const { published, kinds } = readKinds(request);
  const next = kinds.map(({ descriptor }) => descriptor);
  guard(published, next, request);

  const changes = changesIn(out, published, next);
  if (request.check && changes.length > 0) {
    const paths = listSome(changes.map(({ path }) => path));
    throw new Error(`${out} is stale in ${paths}: run the same command without --check`);
  }
  applyChanges(out, changes);
  if (request.descriptions !== undefined && !request.check) {
    writeDescriptions(resolve(request.project, request.descriptions), kinds);
  }
  return { kinds, changed: changes.length };
}

/** The kinds that a catalogue has, and those that it would have. Writes nothing. */
export function readKinds(request: Request): { published: Descriptor[]; kinds: Kind[] } {
  const published = readPublished(resolve(request.project, request.out));
  const resources = select(offersOf(request), request, published);
  const keepsVersions = ({ type, versions }: Descriptor): boolean => !!versions || isAmong(type, request.beside);
  return { published, kinds: kindsOf(resources, published, keepsVersions) };
}

function offersOf({ project, packages, python, bicep, types }: Request): Offer[] {
  if (bicep.length > 0 && types.length === 0) {
    throw new Error("Bicep has thousands of types: name those you want, such as 'Microsoft.Cdn/*'");
  }
  const names = packages.length + python.length + bicep.length > 0 ? packages : declaredPackages(project);
  if (names.length + python.length + bicep.length === 0) {
    throw new Error(
      `there are no schemas: ${resolve(project, 'package.json')} lists no @azure/arm-* package. ` +
        'Install one, or use --package, --python or --bicep',
    );
  }
  const resources = [
    ...names.flatMap((name) => readPackage(findPackage(name, project))),
    ...python.flatMap((folder) => readPythonPackages(resolve(project, folder))),
  ];
  return [
    ...resources.map((resource) => ({ type: resource.type, apiVersion: resource.apiVersion, read: () => [resource] })),
    ...bicep.flatMap((folder) => bicepOffers(resolve(project, folder))),
  ];
}

function guard(published: readonly Descriptor[], next: readonly Descriptor[], request: Request): void {
  const versions = new Map(next.map((kind) => [identityOf(kind), kind.apiVersion]));
  const moves = published.flatMap((kind) => {
    const version = versions.get(identityOf(kind)) ?? kind.apiVersion;
    if (version === kind.apiVersion || mayMove(kind.type, request)) return [];
    return [`${kind.type}: locked at ${kind.apiVersion}, but the schemas have ${version}`];
  });
  const breaks = request.allowBreaking ? [] : findBreaks(published, next);
  const sections = [
    section('API versions would move. To let them, pass --upgrade with their types:', moves),
    section(
      'Published kinds would break. Keep the former schemas and types, or pass --beside or --allow-breaking:',
      breaks,
    ),
  ].flat();
  if (sections.length > 0) throw new Error(['nothing was written.', ...sections].join('\n'));
}

function section(heading: string, lines: readonly string[]): string[] {
  return lines.length === 0 ? [] : [heading, ...lines.map((line) => `  ${line}`)];
}
