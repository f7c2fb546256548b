import java.lang.ref.*;

/** Needs the JVM's own threads: the collector, the reference handler, the cleaner, the compilers. */
public class RuntimeThreads {
    static int depth(int left) { return left == 0 ? 0 : depth(left - 1) + 1; }

    public static void main(String[] arguments) throws Exception {
        ReferenceQueue<Object> queue = new ReferenceQueue<>();
        WeakReference<Object> weak = new WeakReference<>(new Object(), queue);
        System.gc();
        System.out.println(queue.remove() == weak);
        long sum = 0;
        for (int at = 0; at < 3_000_000; at++) sum += new int[at % 20].length;
        int[] none = null;
        try { sum += none.length; } catch (NullPointerException caught) { sum++; }
        Thread deep = new Thread(null, () -> System.out.println(depth(100_000)), "deep", 1 << 26);
        deep.start();
        deep.join();
        System.out.println(sum);
    }
}
