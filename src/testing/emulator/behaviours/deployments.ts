import { BY_LOCATION, type Row } from './behaviour.js';

export const DEPLOYMENTS = 'Microsoft.Resources/deployments';

/** A deployment as it is read, listed and deleted. Writing one runs it, which is the job of `../deployments/`. */
export const DEPLOYMENT: Row = {
  type: DEPLOYMENTS,
  history: true,
  delete: BY_LOCATION,
  notFound: 'DeploymentNotFound',
  withheld: ['template'],
};
