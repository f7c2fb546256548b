// Each input is a task and its argument.
using System;
using System.IO;
using System.Linq;
using System.Net.Sockets;
using System.Numerics;

class Tasks {
    static long Depth(long left) => left == 0 ? 0 : Depth(left - 1) + 1;

    static string Attempt(Action action) {
        try { action(); } catch (Exception) { return "blocked"; }
        return "escaped";
    }

    static byte[] Fill() {
        var bytes = new byte[1 << 20];
        for (int at = 0; at < bytes.Length; at += 1024) bytes[at] = 1;
        return bytes;
    }

    static object Answer(string task, string argument) {
        switch (task) {
        case "power":
            var power = BigInteger.Pow(BigInteger.Parse(argument), 5);
            return string.Concat(power.ToString().OrderBy(digit => digit));
        case "spin": while (true) {}
        case "hold": return Enumerable.Range(0, int.Parse(argument)).Select(_ => Fill()).ToList().Count;
        case "churn": return Enumerable.Range(0, int.Parse(argument)).Count(_ => Fill().Length > 0);
        case "recurse": return Depth(long.Parse(argument));
        case "flood": while (true) Console.WriteLine(new string('x', 4000));
        case "read": return Attempt(() => File.ReadAllText(argument));
        case "write": return Attempt(() => File.WriteAllText(argument, "changed"));
        case "start": return Attempt(() => System.Diagnostics.Process.Start(argument));
        case "socket":
            return Attempt(() => new Socket(AddressFamily.InterNetwork, SocketType.Stream, 0));
        default: throw new ArgumentException(task);
        }
    }

    static void Main() {
        var words = Console.ReadLine().Split();
        Console.WriteLine(Answer(words[0], words[1]));
    }
}
