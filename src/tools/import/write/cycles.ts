interface Visit<T> {
  readonly node: T;
  readonly edges: Iterator<T>;
  /** Where it is among the nodes that are still open, and the earliest of those that it reaches. */
  readonly position: number;
  lowest: number;
}

/**
 * Gives nodes the same value if each can be reached from the other, so that an edge is on a cycle exactly when its ends
 * agree. This is Tarjan's algorithm, without recursion: a chain of references can be longer than the stack is deep.
 */
export function cyclesAmong<T>(nodes: Iterable<T>, edgesOf: (node: T) => Iterable<T>): Map<T, T> {
  const cycles = new Map<T, T>();
  const positions = new Map<T, number>();
  const open: T[] = [];
  const trail: Visit<T>[] = [];
  function enter(node: T): void {
    const position = open.push(node) - 1;
    positions.set(node, position);
    trail.push({ node, edges: edgesOf(node)[Symbol.iterator](), position, lowest: position });
  }

  for (const start of nodes) {
    if (!positions.has(start)) enter(start);
    for (let visit = trail.at(-1); visit; visit = trail.at(-1)) {
      const edge = visit.edges.next();
      if (edge.done) {
        trail.pop();
        const caller = trail.at(-1);
        if (caller) caller.lowest = Math.min(caller.lowest, visit.lowest);
        if (visit.lowest === visit.position)
          for (const node of open.splice(visit.position)) cycles.set(node, visit.node);
      } else if (!positions.has(edge.value)) enter(edge.value);
      else if (!cycles.has(edge.value)) visit.lowest = Math.min(visit.lowest, positions.get(edge.value) ?? Infinity);
    }
  }
  return cycles;
}
