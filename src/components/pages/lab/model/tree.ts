// Every problem of the lab has the same tree of reasoning steps. A step is named by the node that it leads to.

export interface TreeNode {
  parent: number;
  depth: number;
  /** Empty where the response ends. */
  children: number[];
}

/** Three choices at each fork. Responses take two, three or four steps, so that ways of averaging a loss differ. */
function grow(): TreeNode[] {
  const nodes: TreeNode[] = [{parent: -1, depth: 0, children: []}];
  for (let id = 0; id < nodes.length; id++) {
    const {depth, children} = nodes[id];
    const choice = (id - 1) % 3;
    const forks = depth < 2 || (depth === 2 && choice !== 1) || (depth === 3 && choice === 1);
    if (forks) for (let i = 0; i < 3; i++) children.push(nodes.push({parent: id, depth: depth + 1, children: []}) - 1);
  }
  return nodes;
}

/** Node 0 is the question, and a parent comes before its children. */
export const TREE: readonly TreeNode[] = grow();
export const FORKS = TREE.flatMap(({children}, id) => (children.length ? [id] : []));
export const LEAVES = TREE.flatMap(({children}, id) => (children.length ? [] : [id]));

/** The steps from the question to a node. */
export function pathTo(node: number): number[] {
  return node === 0 ? [] : [...pathTo(TREE[node].parent), node];
}
