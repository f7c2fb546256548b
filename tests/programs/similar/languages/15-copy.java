import java.util.BitSet;
import java.util.Scanner;
final class Rooms {
  public static void main(String[] words) {
    final BitSet used = new BitSet();
    final Scanner reader = new Scanner(System.in);
    int rows = reader.nextInt();
    while (0 < rows) { used.set(reader.nextInt(), reader.nextInt()); rows -= 1; }
    int pause = 0;
    int runs = 0;
    for (int from = used.nextSetBit(0); 0 <= from; runs += 1) {
      int to = used.nextClearBit(from);
      from = used.nextSetBit(to);
      pause = Math.max(pause, from - to);
    }
    System.out.println(runs + "\u0020" + used.cardinality() + "\u0020" + pause);
  }
}
