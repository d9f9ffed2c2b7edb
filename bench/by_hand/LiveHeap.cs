using System;
using System.Reflection;
using System.Threading;

/// <summary>LiveHeap DLL ARGUMENT... runs an assembly, and prints the live bytes once its own input ends.</summary>
static class LiveHeap
{
    static void PrintWhenAsked()
    {
        Console.In.ReadToEnd();
        Console.WriteLine(GC.GetTotalMemory(forceFullCollection: true));
        Environment.Exit(0);
    }

    static void Main(string[] args)
    {
        new Thread(PrintWhenAsked) { IsBackground = true }.Start();
        Assembly.LoadFrom(args[0]).EntryPoint.Invoke(null, [args[1..]]);
    }
}
