public class ExitHooks {
    public static void main(String[] arguments) {
        Runtime.getRuntime().addShutdownHook(new Thread(() -> System.out.println("hook")));
        new Thread(() -> {
            java.util.concurrent.locks.LockSupport.parkNanos(20_000_000);
            System.out.println("thread");
            System.exit(3);
        }).start();
    }
}
