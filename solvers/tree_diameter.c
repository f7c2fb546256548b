/*
 * Longest Cable: takes leaves off one by one, and hands each one's longest way down to its
 * neighbour. A computer's neighbours are kept as their exclusive or, which for a leaf is its only
 * one. O(n) time.
 */

enum { MAX_COMPUTERS = 100000 };

int tree_diameter(int computers, int **links, int count, int columns)
{
    static int degree[MAX_COMPUTERS + 1];
    static int neighbours[MAX_COMPUTERS + 1];
    static int way_down[MAX_COMPUTERS + 1];
    (void)columns;
    for (int i = 0; i < count; i++) {
        for (int end = 0; end < 2; end++) {
            degree[links[i][end]]++;
            neighbours[links[i][end]] ^= links[i][1 - end];
        }
    }
    int longest = 0;
    for (int first = 1; first <= computers; first++) {
        for (int leaf = first; degree[leaf] == 1; leaf = neighbours[leaf]) {
            int parent = neighbours[leaf];
            int branch = way_down[leaf] + 1;
            if (way_down[parent] + branch > longest)
                longest = way_down[parent] + branch;
            if (branch > way_down[parent])
                way_down[parent] = branch;
            degree[leaf] = 0;
            degree[parent]--;
            neighbours[parent] ^= leaf;
        }
    }
    return longest;
}
