// Prints lines of "label|column|number". The arguments are the source for pythonnet, and libpython.
using System;
using System.Diagnostics;
using System.Linq;
using System.Threading;
using Calls;
using Python.Runtime;
using Engine = Calls.Python.PythonEngine;

static class Embedding
{
    static double sink;

    static double Scale(double value, double factor) => value * factor + 1.0;

    static double Best(int calls, Func<int, double> loop, int repeats = 10) => Enumerable.Range(0, repeats).Min(_ =>
    {
        var watch = Stopwatch.StartNew();
        sink += loop(calls);
        return watch.Elapsed.TotalNanoseconds / calls;
    });

    static void Time(string label, int calls, Func<int, double> loop, int repeats = 25) => Console.WriteLine($"{label}|{Best(calls, loop, repeats)}");

    static void InEngine(long turns)
    {
        using var engine = new Engine();
        using (engine.Use()) CallsModule.Work(turns);
    }

    static double InEngines(int count)
    {
        var threads = Enumerable.Range(0, count).Select(_ => new Thread(() => InEngine(30_000_000))).ToList();
        threads.ForEach(thread => thread.Start());
        threads.ForEach(thread => thread.Join());
        return 0;
    }

    static long LiveHeap(int engines)
    {
        while (engines-- > 0) InEngine(1);
        Thread.Sleep(100);
        return GC.GetTotalMemory(true);
    }

    static void Main(string[] args)
    {
        var million = Enumerable.Range(0, 1_000_000).Select(each => each * 0.5).ToList();
        Func<double, double> twice = value => 2 * value;
        var tally = new Tally();
        Time("Two floats|host", 1_000_000, n => { double sum = 0; while (n-- > 0) sum += Scale(n, 0.5); return sum; });
        Time("Two floats|ours", 1_000_000, n => { double sum = 0; while (n-- > 0) sum += CallsModule.Scale(n, 0.5); return sum; });
        Time("A string|ours", 500_000, n => { double sum = 0; while (n-- > 0) sum += CallsModule.Greet("you").Length; return sum; });
        Time("A method|ours", 500_000, n => { double sum = 0; while (n-- > 0) sum += tally.Add(1); return sum; });
        Time("A callback|ours", 500_000, n => { double sum = 0; while (n-- > 0) sum += CallsModule.Apply(twice, n); return sum; });
        Time("A million floats|ours", 1, n => CallsModule.Total(million));

        Console.WriteLine($"Work of two engines over one|ours|{2 * Best(1, n => InEngines(1)) / Best(1, n => InEngines(2))}");
        var before = LiveHeap(20);
        Console.WriteLine($"KB left by 200 engines|ours|{(LiveHeap(200) - before) / 1e3}");
        var watch = Stopwatch.StartNew();
        try
        {
            using (Engine.Current().TimeLimit(TimeSpan.FromMilliseconds(55))) CallsModule.Work(long.MaxValue);
        }
        catch (TimeoutException)
        {
            Console.WriteLine($"Milliseconds to cancel|ours|{watch.Elapsed.TotalMilliseconds - 55}");
        }

        // Each call takes the interpreter's lock, as it must in a server.
        Runtime.PythonDLL = args[1];
        PythonEngine.Initialize();
        var scope = Py.CreateScope().Exec(args[0]);
        dynamic scale = scope.Get("scale"), greet = scope.Get("greet"), apply = scope.Get("apply"), total = scope.Get("total");
        PyObject other = scope.Eval("Tally()"), callback = twice.ToPython();
        PythonEngine.BeginAllowThreads();
        void Rival(string label, int calls, Func<int, double> call) =>
            Time($"{label}|rival", calls, n => { double sum = 0; while (n-- > 0) using (Py.GIL()) sum += call(n); return sum; }, calls == 1 ? 2 : 10);
        Rival("Two floats", 20_000, n => ((PyObject)scale).Invoke(new PyFloat((double)n), new PyFloat(0.5)).As<double>());
        Rival("A string", 20_000, n => ((PyObject)greet).Invoke(new PyString("you")).As<string>().Length);
        Rival("A method", 20_000, n => other.InvokeMethod("add", new PyInt(1)).As<long>());
        Rival("A callback", 20_000, n => ((PyObject)apply).Invoke(callback, new PyFloat((double)n)).As<double>());
        Rival("A million floats", 1, n => ((PyObject)total).Invoke(million.ToPython()).As<double>());
    }
}
