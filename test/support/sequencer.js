import Sequencer from '@jest/test-sequencer';

/** These take a minute or more. Without timings from an earlier run jest goes by size, and would leave some of them for last. */
const LONGEST = /restore|interruptions|cli\/command|plan\/cluster|conformance\/|compose\/(story|sandbox)/;

export default class LongestFirst extends Sequencer {
  /** @override */
  sort(tests) {
    return super.sort(tests).toSorted((a, b) => LONGEST.test(b.path) - LONGEST.test(a.path));
  }
}
