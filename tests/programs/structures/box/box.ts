export class Box {
    constructor(private name: string, private total: number) {}
    text(value: string): string { return value; }
    letter(value: string): string { return value; }
    words(value: string[]): string[] { return value; }
    grid(value: number[][]): number[][] { return value; }
    chain(value: ListNode | null): ListNode | null { return value; }
    tree(value: TreeNode): TreeNode { return value; }
    add(amount: number): number { return this.total += amount; }
    getTotal(): number { return this.total; }
    label(): string { return this.name + "\n\t"; }
    stairs(): number[][] { return [[], [1], [1, 2]]; }
    knot(): TreeNode { const root = new TreeNode(1); return root.left = root; }
}
