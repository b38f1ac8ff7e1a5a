import { readdirSync, readFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { afterEach, beforeEach, describe, expect, test } from '@jest/globals';
import { isSupportedNode } from '../../src/node-version.js';
import { findKubernetes, findNode } from '../../src/testing/programs/index.js';
import { installs, KUBERNETES_PROGRAMS, Machine } from './machine.js';

let machine: Machine;
beforeEach(() => void (machine = new Machine()));
afterEach(() => machine.remove());

function have(...names: string[]): void {
  for (const name of names) machine.standIn(name);
}

describe('finding Kubernetes', () => {
  test('prefers programs on PATH, and runs nothing', async () => {
    have(...KUBERNETES_PROGRAMS, 'micromamba', 'kind', 'docker');
    expect(await findKubernetes(machine)).toEqual({
      via: 'native',
      etcd: join(machine.bin, 'etcd'),
      apiServer: join(machine.bin, 'kube-apiserver'),
      controllerManager: join(machine.bin, 'kube-controller-manager'),
      kubectl: join(machine.bin, 'kubectl'),
    });
    expect([...machine.calls('micromamba'), ...machine.calls('docker')]).toEqual([]);
  });

  test.each(['micromamba', 'mamba', 'conda'])(
    'installs pinned versions from conda-forge alone with %s',
    async (name) => {
      have('kubectl', 'kind', 'docker');
      machine.standIn(name, installs(KUBERNETES_PROGRAMS));
      const programs = await findKubernetes(machine);
      expect(programs).toMatchObject({ via: 'native', kubectl: expect.stringContaining(machine.cache) });
      expect(machine.calls(name)[0]?.args).toMatch(/ --override-channels --channel conda-forge( [a-z-]+==[\d.]+){3}$/);
    },
  );

  test('falls back to kind when there is no installer', async () => {
    have('kind', 'kubectl', 'docker');
    expect(await findKubernetes(machine)).toMatchObject({ via: 'kind', kind: join(machine.bin, 'kind') });
  });

  test('falls back to kind when conda-forge has no build for this machine', async () => {
    have('kind', 'kubectl', 'docker');
    machine.standIn('conda', 'exit 1');
    expect(await findKubernetes(machine)).toMatchObject({ via: 'kind' });
  });

  test('goes straight to kind when told to', async () => {
    have(...KUBERNETES_PROGRAMS, 'kind', 'docker');
    expect(await findKubernetes({ env: { ...machine.env, ARMATURE_USE_KIND: '1' } })).toMatchObject({ via: 'kind' });
  });

  test('uses nothing else when told to use kind and it is missing', async () => {
    have(...KUBERNETES_PROGRAMS);
    await expect(findKubernetes({ env: { ...machine.env, ARMATURE_USE_KIND: '1' } })).rejects.toThrow(
      'ARMATURE_USE_KIND is set, but PATH lacks kind, docker',
    );
  });

  test('does not take a folder or a plain file for a program', async () => {
    have('kube-controller-manager', 'kubectl');
    machine.folder('bin/etcd');
    machine.write('bin/kube-apiserver', '');
    await expect(findKubernetes(machine)).rejects.toThrow('(PATH lacks etcd, kube-apiserver)');
  });

  test('lists every choice, and what stands in its way, in one message', async () => {
    have('kind', 'kubectl');
    machine.standIn('mamba', 'echo "nothing provides etcd" >&2; exit 1');
    machine.standIn('docker', 'exit 1');
    await expect(findKubernetes(machine)).rejects.toThrow(
      [
        'A local Kubernetes control plane is needed, and there is no way to run one. Do one of these, then try again:',
        '  - put etcd, kube-apiserver, kube-controller-manager, kubectl on PATH',
        '    (PATH lacks etcd, kube-apiserver, kube-controller-manager)',
        '  - install micromamba, mamba or conda, to fetch Kubernetes 1.34.3 and etcd 3.4.16 from conda-forge',
        '    (mamba failed (exit 1): nothing provides etcd)',
        '  - install kind and kubectl, and start Docker',
        '    (`docker info` gets no answer from Docker)',
      ].join('\n'),
    );
  });
});

describe('finding Node', () => {
  test.each<[string, boolean]>([
    ['v20.20.2', false],
    ['v22.9.0', false],
    ['v22.18.9', false],
    ['v22.19.0', true],
    ['v24.0.0', true],
    ['', false],
    ['no version is selected', false],
  ])('"%s" is supported: %s', (version, supported) => {
    expect(isSupportedNode(version)).toBe(supported);
  });

  test("the oldest supported version is the one in the package's engines", () => {
    const { engines } = JSON.parse(readFileSync('package.json', 'utf8')) as { engines: { node: string } };
    const [major, minor] = engines.node.replace('>=', '').split('.').map(Number) as [number, number];
    expect([isSupportedNode(`v${major}.${minor - 1}.0`), isSupportedNode(`v${major}.${minor}.0`)]).toEqual([
      false,
      true,
    ]);
  });

  test.each([
    ['an old one', 'echo v20.20.2'],
    ['a broken one', 'exit 1'],
  ])('looks past %s on PATH', async (_name, script) => {
    machine.standIn('node', script);
    const newer = machine.write('later/node', '#!/bin/sh\necho v22.19.0', 0o755);
    const PATH = [machine.bin, machine.folder('later')].join(delimiter);
    expect(await findNode({ env: { ...machine.env, PATH } })).toBe(newer);
  });

  test('installs a pinned one when PATH has only an old one', async () => {
    machine.standIn('node', 'echo v20.20.2');
    machine.standIn('micromamba', installs(['node']));
    expect(await findNode(machine)).toContain(machine.cache);
    expect(machine.calls('micromamba')[0]?.args).toMatch(/ nodejs==24\.[\d.]+$/);
  });

  test('says what it found and what would do', async () => {
    machine.standIn('node', 'echo v20.20.2');
    await expect(findNode(machine)).rejects.toThrow(
      /22\.19 or later.*PATH has v20\.20\.2.*micromamba, mamba or conda/s,
    );
  });
});

test('the code that finds programs imports only built-ins and itself, so that any Node can load it', () => {
  const folder = 'src/testing/programs';
  const source = readdirSync(folder).map((name) => readFileSync(join(folder, name), 'utf8'));
  const imports = [...source.join('').matchAll(/ from '(.+)';/g)].map((match) => match[1]!);
  expect(imports.filter((name) => !/^(node:|\.\/|\.\.\/\.\.\/node-version\.js$)/.test(name))).toEqual([]);
});
