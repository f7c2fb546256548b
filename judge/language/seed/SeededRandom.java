package judgeseed;

import java.util.Collections;
import java.util.List;
import java.util.Random;

/**
 * All of these draw from one sequence, that of new Random(SEED), so it does not matter how many a
 * program makes. One that is given a small fixed seed has a sequence of its own.
 */
public class SeededRandom extends Random {
    private static final long serialVersionUID = 1;
    private static final long SEED = Long.parseLong("{seed}");
    private static final long LEAST_CLOCK_SEED = 1_000_000_000;
    private static final SeededRandom SHARED = new SeededRandom(0);

    static {
        SHARED.restart(SEED);
    }

    private boolean hasOwnSequence;

    public SeededRandom() {
        this(LEAST_CLOCK_SEED);
    }

    public SeededRandom(long seed) {
        super(seed);
        setSeed(seed);
    }

    private void restart(long seed) {
        super.setSeed(seed);
    }

    @Override
    public synchronized void setSeed(long seed) {
        super.setSeed(seed);
        hasOwnSequence = seed > -LEAST_CLOCK_SEED && seed < LEAST_CLOCK_SEED;
    }

    @Override
    protected int next(int bits) {
        return hasOwnSequence ? super.next(bits) : SHARED.next(bits);
    }

    @Override
    public synchronized double nextGaussian() {
        return hasOwnSequence ? super.nextGaussian() : SHARED.nextGaussian();
    }

    public static SeededRandom current() {
        return new SeededRandom();
    }

    public static SeededRandom getDefault() {
        return new SeededRandom();
    }

    public static double random() {
        return SHARED.nextDouble();
    }

    public static void shuffle(List<?> list) {
        Collections.shuffle(list, SHARED);
    }

    public static void shuffle(List<?> list, Random random) {
        Collections.shuffle(list, random);
    }
}
