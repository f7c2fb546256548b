/*
 * To change this license header, choose License Headers in Project Properties.
 * To change this template file, choose Tools | Templates
 * and open the template in the editor.
 */
package javaapplication7;

import java.util.Scanner;

public class JavaApplication7 {

    static int lire(String message) {
        Scanner clavier = new Scanner(System.in);
        System.out.println(message);
        return clavier.nextInt();
    }

    /**
     * @param args the command line arguments
     */
    public static void main(String[] args) {
        int t = lire("Combien de nombres à tester ?");
        for (int i = 1; i <= t; i++) {
            int n = lire("Entrez le nombre n°" + i + " :");
            int d = 2;
            while (d < n && n % d != 0) {
                d++;
            }
            // premier si on est arrivé jusqu'à n
            if (d == n) {
                System.out.println("PRIME");
            } else {
                System.out.println("NOT PRIME");
            }
        }
    }
    
}
