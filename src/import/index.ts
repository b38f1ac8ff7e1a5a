export { chooseKinds, toRoots } from './arguments.js';
export { toManifests } from './manifests.js';
export { formatReport, showProgress } from './report.js';
export { survey } from './survey.js';
