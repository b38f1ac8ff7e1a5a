export { chooseKinds, toRoots } from './arguments.js';
export { toManifests } from './write/manifests.js';
export { formatReport, showProgress } from './report.js';
export { survey } from './read/survey.js';
