import { describe, expect, it } from '@jest/globals';
import { builtInRoleId, ROLE_NAMES } from '../../../src/azure/catalog/roles.js';

describe('builtInRoleId', () => {
  it.each([
    ['Owner', '8e3af657-a8ff-443c-a75c-2fe8c4bcb635'],
    ['Contributor', 'b24988ac-6180-42a0-ab88-20f7382dd24c'],
    ['Reader', 'acdd72a7-3385-48ef-bd42-f606fba81ae7'],
    ['AcrPull', '7f951dda-4ed3-4680-a7ca-43fe172d538d'],
    ['Key Vault Secrets User', '4633458b-17de-408a-b874-0445c86b69e6'],
  ])('finds %s in any case', (name, id) => {
    expect(builtInRoleId(name)).toBe(id);
    expect(builtInRoleId(name.toLowerCase())).toBe(id);
    expect(builtInRoleId(name.toUpperCase())).toBe(id);
  });

  it('ignores white space around the name', () => {
    expect(builtInRoleId(' \tStorage Blob Data Reader\n')).toBe('2a2b9908-6ea1-4ae2-8e65-a410df84e7d1');
  });

  it.each(['No Such Role', 'Storage Blob Data', '', 'constructor', '__proto__'])('finds no role named "%s"', (name) => {
    expect(builtInRoleId(name)).toBeUndefined();
  });
});

describe('the table of built-in roles', () => {
  it('gives every role a well-formed GUID', () => {
    const guid = /^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$/;
    expect(ROLE_NAMES.length).toBeGreaterThanOrEqual(150);
    expect(ROLE_NAMES.filter((name) => !guid.test(builtInRoleId(name) ?? ''))).toEqual([]);
  });

  it('gives no two roles the same GUID', () => {
    expect(new Set(ROLE_NAMES.map(builtInRoleId)).size).toBe(ROLE_NAMES.length);
  });

  it('is sorted by name', () => {
    const names = ROLE_NAMES.map((name) => name.toLowerCase());
    expect(names).toEqual(names.toSorted());
  });
});
