var Box = function(label, start) {
    this.name = label;
    this.total = start;
};

const same = (value) => value;
Box.prototype.text = same;
Box.prototype.letter = same;
Box.prototype.words = same;
Box.prototype.grid = same;
Box.prototype.chain = same;
Box.prototype.tree = same;
Box.prototype.add = function(amount) { this.total += amount; };
Box.prototype.getTotal = function() { return this.total; };
Box.prototype.label = function() { return this.name + "\n\t"; };
Box.prototype.stairs = function() { return [[], [1], [1, 2]]; };
Box.prototype.knot = function() {
    const root = new TreeNode(1);
    root.left = root;
    return root;
};
