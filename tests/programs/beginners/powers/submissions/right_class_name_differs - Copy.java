package com.mycompany.table;

import java.util.Scanner;
import java.lang.Math;

class Table {

    static Scanner console = new Scanner(System.in);

    public static void main(String[] args) {
        System.out.print("Start and end, separated by a space:\t");
        long start = console.nextLong(), end = console.nextLong();
        System.out.format("%5s%10s%14s\n", "n", "square", "cube");
        for (long n = start; n <= end; n++) {
            String row = String.format("%5d%10d%14d", n, n * n, n * n * n);
            System.out.println(row);
        }
    }
}
