/** The machine against a model of ARM, over random answers, crashes, edits and strangers. No request is made. */
import assert from 'node:assert';
import { expect, test } from '@jest/globals';
import * as fc from 'fast-check';
import { ArmError } from '../../../src/azure/http/errors/errors.js';
import type { Progress } from '../../../src/azure/http/operations.js';
import { decide } from '../../../src/external/arm/machine/decide.js';
import type { Action, Facts, Reads, Report, Send } from '../../../src/external/arm/machine/decision.js';
import { acknowledge } from '../../../src/external/arm/machine/follow.js';
import { knownOf, owns, type State } from '../../../src/external/arm/machine/state.js';
import { decodeState, encodeState } from '../../../src/external/arm/stored/format.js';
import { getAt } from '../../../src/json/access.js';
import { sameJson } from '../../../src/json/value.js';
import { factsOf, MINUTE, NOW, shown, sized } from './support.js';

const ANSWERS = ['done', 'running', 'lost', 'fails late', 'refused', 'cut before', 'cut after'] as const;
const step = fc.record(
  {
    user: fc.oneof(fc.integer({ min: 1, max: 3 }), fc.constant('deletes' as const)),
    other: fc.constantFrom('edits', 'removes', 'creates'),
    answer: fc.constantFrom(...ANSWERS),
    crash: fc.constantFrom('before the intent is stored', 'before the write', 'before the answer is stored'),
    minutes: fc.constantFrom(1, 20, -600),
  },
  { requiredKeys: [] },
);
type Step = fc.ArbitraryValue<typeof step>;

class Model {
  state: State = { phase: 'unclaimed' };
  now = NOW;
  size = 1;
  deleting = false;
  released = false;
  resource: { size: number; isOurs: boolean; guid: number; tag?: unknown } | undefined;
  /** The object has reported a resource of its own as Ready. */
  wasReady = false;
  #operation: Progress = { phase: 'lost' };
  #counter = 100;

  constructor(readonly type: string) {}

  play({ user, other, answer = 'done', crash, minutes = 0 }: Step): Report | undefined {
    this.now += minutes * MINUTE + 1000;
    if (user === 'deletes') this.deleting = true;
    else if (user) this.size = user;
    // Each edit has a new value, since the same one after two writes is proof by design.
    if (other === 'edits' && this.resource) this.resource.size = this.#counter++;
    if (other === 'removes') this.resource = undefined;
    // Until a read has shown what an accepted create made, no client can tell that from what a stranger makes.
    const isUnseen = knownOf(this.state).phase === 'claimed' && ['accepted', 'verifying'].includes(this.state.phase);
    if (other === 'creates' && !isUnseen) this.resource ??= { size: 1, isOurs: false, guid: this.#counter++ };

    const report = this.#call('observe', answer, crash);
    if (report?.is === 'present' && !this.deleting) {
      assert(this.resource?.isOurs, "it took a stranger's resource for its own");
      if (report.reasons.length === 0) assert.equal(this.resource.size, this.size, 'it is up to date, and differs');
      this.wasReady ||= report.ready;
    }
    this.released = this.deleting && report?.is === 'absent';
    if (this.released) assert(!this.resource?.isOurs, 'it leaked its resource');
    else if (report?.is === 'absent') this.#call('create', answer, crash);
    else if (report?.is === 'present' && this.deleting) this.#call('delete', answer, crash);
    else if (report?.is === 'present' && report.reasons.length > 0) this.#call('update', answer, crash);
    return report;
  }

  #call(verb: Facts['verb'], answer: (typeof ANSWERS)[number], crash: Step['crash']): Report | undefined {
    const { type, deleting, resource: live } = this;
    const body = live && { ...sized(live.size, { resourceGuid: `${live.guid}` }), tags: live.tag as never };
    const reads: Partial<Reads> = { resource: body ? shown(body) : null, operation: this.#operation };
    const free = { sameGrant: null, softDeleted: null, parentTag: null, isEmpty: true, isOwner: true } as const;
    const facts = factsOf({ verb, type, deleting, body: sized(this.size), ownerId: 'west', ...reads, ...free });
    const decision = decide(this.state, facts, this.now);
    if ('read' in decision) throw new Error(`it asked for ${decision.read}, which it has`);
    if ('report' in decision) return this.#save(decision.next) && decision.report;

    if (crash === 'before the intent is stored') return undefined;
    this.#save(decision.next);
    if (crash === 'before the write') return undefined;
    const acknowledged = acknowledge(decision, this.#perform(decision.action, answer), facts, this.now);
    return crash ? undefined : this.#save(acknowledged.next) && acknowledged.report;
  }

  #save(next: State): State {
    const stored = decodeState(JSON.parse(JSON.stringify(encodeState(next))), owns(next));
    assert(sameJson(stored, next), 'its state does not survive being stored');
    return (this.state = stored);
  }

  #perform(action: Action, answer: (typeof ANSWERS)[number]): Progress | ArmError {
    assert(this.state.phase === 'intended' && owns(this.state), 'it wrote with no stored intent');
    assert(this.resource?.isOurs ?? true, "it wrote to a stranger's resource");
    if (!this.resource && this.type.endsWith('disks')) assert(!this.wasReady, 'it made anew what held data');
    const error = new ArmError('No.', { class: 'retry', refused: answer === 'refused' });
    if (answer === 'refused' || answer === 'cut before') return error;

    if (answer !== 'fails late') {
      const guid = this.resource?.guid ?? this.#counter++;
      const { method, body } = (action as Send).request;
      const size = (getAt(body, ['properties', 'size']) as number | undefined) ?? this.resource?.size ?? 0;
      const tag =
        body?.tags ?? getAt(body, ['properties', 'tags']) ?? (method === 'PATCH' ? this.resource?.tag : undefined);
      this.resource = body && { size, isOurs: true, guid, tag };
    }
    if (answer === 'cut after') return error;
    this.#operation = answer === 'fails late' ? { phase: 'failed', error } : { phase: 'done', result: undefined };
    if (answer === 'done' || answer === 'lost') return { phase: answer, result: undefined } as Progress;
    return { phase: 'running', operation: { via: 'status', url: 'https://arm/op' }, retryAfter: undefined };
  }
}

test.each(['Microsoft.Example/widgets', 'Microsoft.Compute/disks'])(
  'whatever befalls one of %s, it takes nothing over, leaks nothing, and is up to date only when it is',
  async (type) => {
    const phases = new Set<string>();
    const property = fc.property(fc.array(step, { maxLength: 14, size: 'max' }), (steps) => {
      const model = new Model(type);
      for (const each of steps) {
        if (!model.released) model.play(each);
        phases.add(model.state.phase).add(knownOf(model.state).phase);
      }
      let last: Report | undefined;
      for (let calm = 0; calm < 8 && !model.released; calm++) last = model.play({ minutes: 20 });

      const isStuckByDesign = model.resource ? !model.resource.isOurs : model.wasReady && type.endsWith('disks');
      const ending = isStuckByDesign ? { is: 'failed' } : { is: 'present', ready: true, reasons: [] };
      expect(last ?? { is: 'absent' }).toMatchObject(model.deleting ? { is: 'absent' } : ending);
    });
    await fc.assert(property, { seed: 16, numRuns: Number(process.env.ARMATURE_LIVES ?? 400) });
    expect([...phases].sort().join(' ')).toBe(
      'accepted backingOff claimed intended settled unclaimed vanished verifying',
    );
  },
);
