/** Where Crossplane and its packages run. */
export const SYSTEM_NAMESPACE = 'crossplane-system';
