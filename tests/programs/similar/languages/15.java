import java.util.*;

class Main {
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        BitSet busy = new BitSet();
        for (int left = in.nextInt(); left > 0; left--) busy.set(in.nextInt(), in.nextInt());
        int periods = 0, gap = 0, at = busy.nextSetBit(0);
        while (at >= 0) {
            int end = busy.nextClearBit(at);
            at = busy.nextSetBit(end);
            gap = Math.max(gap, at - end);
            periods++;
        }
        System.out.println(periods + " " + busy.cardinality() + " " + gap);
    }
}
