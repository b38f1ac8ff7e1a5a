/** Single passes of the managed reconciler against a real API server. The suites share it, since it is slow to start. */
import './passes/observing.js';
import './passes/creating.js';
import './passes/updating.js';
import './passes/deleting.js';
import './passes/policies.js';
import './passes/polling.js';
import './passes/glances.js';
import './passes/connection-secrets.js';
import './passes/redaction.js';
import './passes/operations.js';
import './passes/state.js';
import './passes/ownership.js';
import './passes/careless-clients.js';
import './passes/generated-secrets.js';
import './passes/limits.js';
import './passes/metrics.js';
