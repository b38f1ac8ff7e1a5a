import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  realpathSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, dirname, join } from 'node:path';

/** A pretend machine: its own home, temporary folder and PATH, on which there are only the programs put there. */
export class Machine {
  // The space and the apostrophe make every test a test of quoting.
  readonly root = realpathSync(mkdtempSync(join(tmpdir(), "armature's machine ")));
  readonly bin = this.folder('bin');
  readonly home = this.folder('home');
  readonly tmp = this.folder('tmp');
  readonly cache = join(this.home, '.cache', 'armature');
  readonly env: NodeJS.ProcessEnv = { PATH: this.bin, HOME: this.home, TMPDIR: this.tmp };

  folder(name: string): string {
    const path = join(this.root, name);
    mkdirSync(path, { recursive: true });
    return path;
  }

  write(name: string, content: string, mode = 0o644): string {
    const path = join(this.folder(dirname(name)), basename(name));
    rmSync(path, { force: true });
    writeFileSync(path, content, { mode });
    return path;
  }

  /** Puts a shell script on PATH that records its calls. It runs with `$ROOT` set to this machine's root. */
  standIn(name: string, script = ''): string {
    const preamble = [
      '#!/bin/sh',
      `PATH=/usr/bin:/bin ROOT=${quote(this.root)}`,
      `echo "$$ $*" >> "$ROOT/${name}.calls"`,
    ];
    return this.write(`bin/${name}`, [...preamble, script, ''].join('\n'), 0o755);
  }

  /** Puts a real program on PATH. */
  link(name: string, program: string): void {
    symlinkSync(program, join(this.bin, name));
  }

  calls(name: string): { pid: number; args: string }[] {
    const path = join(this.root, `${name}.calls`);
    const lines = existsSync(path) ? readFileSync(path, 'utf8').split('\n').slice(0, -1) : [];
    return lines.map((line) => ({ pid: Number.parseInt(line), args: line.slice(line.indexOf(' ') + 1) }));
  }

  remove(): void {
    rmSync(this.root, { recursive: true, force: true });
  }
}

export function quote(word: string): string {
  return `'${word.replaceAll("'", "'\\''")}'`;
}

export const KUBERNETES_PROGRAMS = ['etcd', 'kube-apiserver', 'kube-controller-manager', 'kubectl'];

/** The part of a stand-in for conda that fills `--prefix` with programs, each of which runs `script`. */
export function installs(programs: readonly string[], script = ''): string {
  return `
    while [ "$1" != --prefix ]; do shift; done
    mkdir -p "$2/bin"
    for name in ${programs.join(' ')}; do
      printf '#!/bin/sh\\n%s\\n' ${quote(script)} > "$2/bin/$name"
      chmod +x "$2/bin/$name"
    done`;
}

export function isRunning(pid: number): boolean {
  try {
    process.kill(pid, 0);
    // In a container, nothing may ever collect an orphan that has died.
    return process.platform !== 'linux' || !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, 'utf8'));
  } catch {
    return false;
  }
}
