import { describeScenario } from '../crossplane/scenario.js';
import { startKindSite } from './site.js';

describeScenario(startKindSite);
