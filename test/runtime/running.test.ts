/** A whole provider against a real API server. The suites share both, since they are slow to start. */
import './running/lifecycle.js';
import './running/waking.js';
import './running/configs.js';
import './running/starting.js';
