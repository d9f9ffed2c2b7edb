// Prints the name of each group of checks, and "ok" or what went wrong.
using System.Numerics;
using System.Runtime.CompilerServices;
using System.Text;
using Toolbox;
using Toolbox.Python;
using Toolbox.Values;
using Server = Toolbox.Server.ServerModule;
using Values = Toolbox.Values.ValuesModule;

static class Checks
{
    class Half : Shape { public double Area() => 0.5; }

    static void Same<T>(T expected, T found)
    {
        if (!Equals(expected, found)) throw new InvalidDataException($"expected {expected}, found {found}");
    }

    static string Text<T>(IEnumerable<T> items) => string.Join(",", items);

    static T Thrown<T>(Action action) where T : Exception
    {
        try { action(); } catch (T error) { return error; }
        throw new InvalidDataException($"expected {typeof(T)}");
    }

    static void Scalars()
    {
        Same("É😀É😀2None", Values.Shout("é😀"));
        Same("AA1!", Values.Shout("a", end: "!"));
        Same("255,1", Text(Values.Reverse([1, 255])));
        Same(BigInteger.One << 64, Values.Squares(2)[1]);
        Same(1.5, Values.Half(3));
        Same(null, Values.Half(null));
        Same(new DateTime(2024, 2, 29, 1, 0, 0), Values.Later(new DateTime(2024, 2, 28, 23, 0, 0), TimeSpan.FromHours(2)));
        Thrown<OverflowError>(() => Server.Add(long.MaxValue, 1));
        Thrown<TypeError>(() => Values.Default(true));
        Thrown<TypeError>(() => Values.Shout(null));
    }

    static void Classes()
    {
        var circle = new Circle(2) { Radius = 1 };
        Same(1.0, circle.Grown().Area());
        Same("area 3.0, area 4, area 0.5", ToolboxModule.TotalArea([circle, new Square(), new Half()]));
        Same(Color.Green, Color.DarkRed.Other());
        Same("g", Color.Green.Value());
        Same("Point(x=1, y=0)", Text(new HashSet<Point> { new(1, 0), new(1) }));
        var bag = new Bag(["x", "y"]);
        bag.Tags.UnionWith(["t"]);
        bag.Words.Remove("x");
        Values.Limit = 4;
        Same("1 ['t'] 4", bag.ToString_());
        Same("y", Text(bag));
    }

    static void Collections()
    {
        List<long> first = [1];
        IList<long>[] rows = [first, new long[] { 2 }];
        var counts = new Dictionary<string, long>();
        HashSet<long> seen = [1, 2];
        Same(true, Values.Grow(rows, counts, seen) == first && rows[1] == first);
        Same("2,1,9 [rows, 2] 2", $"{Text(rows.Select(Text))} {Text(counts)} {Text(seen)}");
        var halves = Enumerable.Repeat(0.5, 100).ToList();
        Same(51.0, Values.Rescale(halves, [.. Enumerable.Repeat(3L, 50)]));
        Same("0.5,1.5,-0", Text(halves.Skip(98)));
        var kept = Values.Kept();
        kept["a"].Add(2);
        kept.Add("b", [3]);
        Same(true, kept == Values.Kept());
        Same("a,b 1,2", $"{Text(kept.Keys)} {Text(kept.ToArray()[0].Value.ToList())}");
        Same((true, false), (kept.Remove("a"), kept.TryGetValue("a", out _)));
        Same(3, kept.TryGetValue("b", out var found) ? found[0] : 0);
        Thrown<ArgumentOutOfRangeException>(() => _ = found[-1]);
        Thrown<KeyNotFoundException>(() => _ = kept["a"]);
    }

    static void Functions()
    {
        Same(7, Values.Adder(3)(4));
        Same(8, Server.Apply(Values.Adder(3), 4));
        Same("1True2False", Values.Fold((text, number, truth) => text + number + truth));
    }

    static void Dynamic()
    {
        Same(5, ToolboxModule.Echo(5).AsLong());
        Same("A-B", ToolboxModule.Echo("a b").CallMethod("upper").CallMethod("replace", " ", "-").AsString());
        Same("a,b", Text(ToolboxModule.Echo("a b").CallMethod("split").Items()));
        foreach (var value in new[] { new object(), new Circle(1), Color.Green }) Same(value, ToolboxModule.Echo(value).AsObject());
        Same("a12.5", Values.UseObject(new StringBuilder()).ToString());
    }

    static void Errors()
    {
        var error = Thrown<ValueError>(Server.Fail);
        Same("bad value", error.Message);
        Same("   at toolbox.server.fail in toolbox/server.py:line 34", error.StackTrace.Split('\n')[0]);
        Same(typeof(KeyError), error.InnerException.GetType());
        foreach (var own in new Exception[] { new ArithmeticException(), new ValueError("own") })
        {
            Same(own, Thrown<Exception>(() => Server.Guarded(() => throw own)));
        }
        Same("finally,finally", Text(Server.Log));
        Thrown<SystemExit>(Server.Leave);
    }

    static void Stack()
    {
        var task = new Task<long>(() =>
        {
            Thrown<RecursionError>(() => Server.Dive(1_000_000));
            try { Server.Nest(); } catch (RecursionError) { Same(0, Server.Dive(0)); }
            return Server.Dive(5);
        });
        new Thread(() => task.RunSynchronously(), 256 << 10).Start();
        Same(5, task.Result);
        Same(900, Server.Dive(900));
    }

    static void Threads()
    {
        long total = 0, before = Server.Bump();
        var threads = Enumerable.Range(0, 16).Select(_ => new Thread(() =>
        {
            for (long each = 0; each < 62_500; each++) Interlocked.Add(ref total, Server.Apply(value => Server.Add(value, 1), each));
        })).ToList();
        threads.ForEach(thread => thread.Start());
        threads.ForEach(thread => thread.Join());
        Same(16 * (62_500L * 62_499 / 2 + 125_000), total);
        Same(before + 1, Server.Apply(value => Task.Run(Server.Bump).Result - 1, 0));
    }

    static void Cancelling()
    {
        foreach (var endless in new Action[] { Server.Spin, Server.Sleep })
        {
            using (PythonEngine.Current().TimeLimit(TimeSpan.FromMilliseconds(50))) Thrown<TimeoutException>(endless);
            using (PythonEngine.Current().CancelWith(new CancellationTokenSource(50).Token)) Thrown<OperationCanceledException>(endless);
            Same(3, Server.Add(1, 2));
        }
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    static WeakReference UseEngine()
    {
        var output = new StringWriter();
        Circle outer = new(1), inner;
        using (var engine = new PythonEngine())
        using (engine.Use())
        {
            Same(1, Server.Bump());
            engine.SetOutput(output);
            Server.Greet("you");
            inner = new Circle(1);
            Same(3.0, outer.Area());
        }
        Same("hello you\n", output.ToString());
        Thrown<InvalidOperationException>(() => inner.Area());
        return new WeakReference(output);
    }

    static void Engines()
    {
        var held = Enumerable.Range(0, 20).Select(_ => UseEngine()).ToList();
        for (var attempt = 0; attempt < 100 && held.Count > 0; attempt++)
        {
            Thread.Sleep(50);
            GC.Collect();
            held.RemoveAll(each => !each.IsAlive);
        }
        Same(0, held.Count);
        Same(true, new[] { "first", "second" }.AsParallel().All(name =>
        {
            using var engine = new PythonEngine();
            using (engine.Use()) return Server.UseFiles(name);
        }));
    }

    static void Neighbour() => Same(Server.Add(100, 20), Pricing.PricingModule.BundleCount(10, 3));

    static void Main()
    {
        Action[] groups = [Scalars, Classes, Collections, Functions, Dynamic, Errors, Stack, Threads, Cancelling, Engines, Neighbour];
        foreach (var group in groups)
        {
            var outcome = "ok";
            try { group(); } catch (Exception error) { outcome = error.ToString().ReplaceLineEndings(" "); }
            Console.WriteLine($"{group.Method.Name.ToLower()} {outcome}");
        }
    }
}
