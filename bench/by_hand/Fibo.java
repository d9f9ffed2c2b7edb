/** fibo.py in 64-bit words, with no overflow checks. */
public final class Fibo {
    static long fibo(long n) {
        long a = 1, b = 1;
        for (long i = 0; i < n - 1; i++) {
            long sum = a + b;
            a = b;
            b = sum;
        }
        return b;
    }

    static long run(long n, long mask, long calls) {
        long total = 0;
        for (long call = 0; call < calls; call++) {
            total += fibo(n + (call & mask)) & 0xFFFF;
        }
        return total;
    }

    public static void main(String[] args) {
        long result = 0;
        for (int repeat = 0; repeat < Integer.parseInt(args[3]); repeat++) {
            long start = System.nanoTime();
            result = run(Long.parseLong(args[0]), Long.parseLong(args[1]), Long.parseLong(args[2]));
            System.err.println((System.nanoTime() - start) / 1e9);
        }
        System.out.println(result);
    }
}
