using System;
using System.Diagnostics;

/// <summary>fibo.py in 64-bit words, with no overflow checks.</summary>
static class Program
{
    static long Fibo(long n)
    {
        long a = 1, b = 1;
        for (long i = 0; i < n - 1; i++)
        {
            long sum = a + b;
            a = b;
            b = sum;
        }
        return b;
    }

    static long Run(long n, long mask, long calls)
    {
        long total = 0;
        for (long call = 0; call < calls; call++)
        {
            total += Fibo(n + (call & mask)) & 0xFFFF;
        }
        return total;
    }

    static void Main(string[] args)
    {
        long result = 0;
        for (int repeat = 0; repeat < int.Parse(args[3]); repeat++)
        {
            long start = Stopwatch.GetTimestamp();
            result = Run(long.Parse(args[0]), long.Parse(args[1]), long.Parse(args[2]));
            Console.Error.WriteLine(Stopwatch.GetElapsedTime(start).TotalSeconds);
        }
        Console.WriteLine(result);
    }
}
