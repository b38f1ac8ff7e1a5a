import { cycleError, inOrder } from '../../serializers/order.js';
import { about, nameOf, type Member } from './member.js';
import { resolveMember } from './resolve.js';
import type { Stack } from './stack.js';

export interface Step {
  readonly member: Member;
  /** Those that its references and selectors lead to. */
  readonly needs: readonly Member[];
}

/** Both text and JSON. */
const ANYTHING = '0';

/** Each member after those that it refers to. A missing target or a cycle is an error. */
export async function stepsOf(stack: Stack): Promise<Step[]> {
  const needs = new Map<Member, Member[]>();
  for (const member of stack.members) needs.set(member, await about(member, () => needsOf(stack, member)));
  const needed = (member: Member): Member[] => needs.get(member) ?? [];
  const ordered = inOrder(stack.members, needed, (cycle) => cycleError(cycle.map(nameOf)));
  return ordered.map((member) => ({ member, needs: needed(member) }));
}

async function needsOf(stack: Stack, member: Member): Promise<Member[]> {
  const followed = new Set<Member>();
  const observed = (target: Member): string => {
    followed.add(target);
    return ANYTHING;
  };
  await resolveMember(stack, member, { observed, secret: () => ANYTHING }, async () => ANYTHING);
  return [...followed];
}
