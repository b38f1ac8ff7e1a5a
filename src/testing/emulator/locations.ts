import { textAt, type Json } from './json.js';

export const DISPLAY_NAMES: readonly string[] = [
  'Australia East',
  'Brazil South',
  'Canada Central',
  'Central India',
  'Central US',
  'Central US EUAP',
  'East Asia',
  'East US',
  'East US 2',
  'East US 2 EUAP',
  'France Central',
  'Germany West Central',
  'Japan East',
  'Japan West',
  'Korea Central',
  'North Central US',
  'North Central US (Stage)',
  'North Europe',
  'Norway East',
  'South Central US',
  'Southeast Asia',
  'Sweden Central',
  'Switzerland North',
  'UK South',
  'UK West',
  'West Central US',
  'West Europe',
  'West US',
  'West US 2',
  'West US 3',
];

export function compactLocation(location: string): string {
  return location.replaceAll(/[ ()]/g, '').toLowerCase();
}

export function displayLocation(location: string): string {
  const compact = compactLocation(location);
  return DISPLAY_NAMES.find((name) => compactLocation(name) === compact) ?? compact;
}

/** A resource's location as host names spell it. */
export function regionOf(body: Json): string {
  return compactLocation(textAt(body, 'location') ?? '');
}
