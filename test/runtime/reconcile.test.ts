/** Single reconciles of the managed reconciler against a real API server. The suites share it, since it is slow to start. */
import './reconcile/observing.js';
import './reconcile/creating.js';
import './reconcile/updating.js';
import './reconcile/deleting.js';
import './reconcile/policies.js';
import './reconcile/polling.js';
import './reconcile/glances.js';
import './reconcile/connection-secrets.js';
import './reconcile/redaction.js';
import './reconcile/operations.js';
import './reconcile/state.js';
import './reconcile/ownership.js';
import './reconcile/copies.js';
import './reconcile/careless-clients.js';
import './reconcile/generated-secrets.js';
import './reconcile/limits.js';
import './reconcile/metrics.js';
