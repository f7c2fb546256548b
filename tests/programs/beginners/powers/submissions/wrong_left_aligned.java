import java.util.Scanner;

public class Powers {
    public static void main(String[] args) {
        Scanner teclado = new Scanner(System.in);
        System.out.println("Informe o início e o fim");
        int a = teclado.nextInt();
        int b = teclado.nextInt();
        System.out.printf("%-5s%-10s%-14s%n", "n", "square", "cube");
        for (long i = a; i <= b; i++) {
            System.out.printf("%-5d%-10d%-14d%n", i, i * i, i * i * i);
        }
        teclado.close();
    }
}
