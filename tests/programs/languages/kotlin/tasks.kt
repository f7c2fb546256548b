// Each input is a task and its argument.
import java.io.File
import java.net.InetAddress
import java.net.ServerSocket

fun depth(left: Long): Long = if (left == 0L) 0 else depth(left - 1) + 1

fun attempt(action: () -> Unit) = if (runCatching(action).isSuccess) "escaped" else "blocked"

fun main() {
    val (task, argument) = readln().split(" ")
    println(when (task) {
        "power" -> argument.toBigInteger().pow(5).toString().toList().sorted().joinToString("")
        "spin" -> generateSequence(1L) { it * 3 }.count { it == 2L }
        "hold" -> List(argument.toInt()) { ByteArray(1 shl 20) { 1 } }.size
        "churn" -> (1..argument.toInt()).count { ByteArray(1 shl 20).size > 0 }
        "recurse" -> depth(argument.toLong())
        "flood" -> repeat(Int.MAX_VALUE) { println(argument.repeat(4000)) }
        "read" -> attempt { File(argument).readText() }
        "write" -> attempt { File(argument).writeText("changed") }
        "start" -> attempt { ProcessBuilder(argument).start() }
        "socket" -> attempt { ServerSocket(0, 1, InetAddress.getLoopbackAddress()) }
        else -> error(task)
    })
}
