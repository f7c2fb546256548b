import java.util.*;

public class Opdracht6 {
  public static void main (String [] args) {
    Scanner invoer = new Scanner (System.in);
    System.out.print ("Aantal regels ");
    int aantal = invoer.nextInt ();
    invoer.nextLine (); // anders slaat hij er een over
    String [] regels = new String [aantal];
    for (int i = 0; i < aantal; i++) {
      System.out.print ("Typ de " + (i + 1) + "e regel ");
      regels [i] = invoer.nextLine ();
    }
    String langste = regels [0];
    for (String r : regels)
      if (r.length () > langste.length ()) langste = r;
    System.out.print ("Longest: " + langste + "\nLength: " + langste.length ());
  }
}