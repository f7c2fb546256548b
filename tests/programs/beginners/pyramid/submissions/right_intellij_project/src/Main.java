import java.util.Scanner;

//TIP To <b>Run</b> code, press <shortcut actionId="Run"/> or
// click the <icon src="AllIcons.Actions.Execute"/> icon in the gutter.
public class Main {
    public static void main(String[] args) {
        Scanner scan = new Scanner(System.in);
        System.out.println("*******************");
        System.out.println("* Pyramid Builder *");
        System.out.println("*******************");
        System.out.print("How tall should it be? ");
        Pyramid p = new Pyramid(scan.nextInt());
        p.draw();
    }
}