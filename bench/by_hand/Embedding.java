import calls.Calls;
import calls.Tally;
import calls.python.EngineScope;
import calls.python.PythonEngine;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.function.DoubleUnaryOperator;
import java.util.function.IntToDoubleFunction;
import org.python.core.Py;
import org.python.core.PyObject;
import org.python.util.PythonInterpreter;

/** Prints lines of "label|column|number". The argument is the source for Jython. */
public class Embedding {
    static double sink;

    static double scale(double value, double factor) { return value * factor + 1.0; }

    static double best(int calls, IntToDoubleFunction loop) {
        double best = Double.MAX_VALUE;
        for (int repeat = 0; repeat < 10; repeat++) {
            long start = System.nanoTime();
            sink += loop.applyAsDouble(calls);
            best = Math.min(best, (double) (System.nanoTime() - start) / calls);
        }
        return best;
    }

    static void time(String label, int calls, IntToDoubleFunction loop) {
        System.out.println(label + "|" + best(calls, loop));
    }

    static double inEngines(int count) {
        List<Thread> threads = new ArrayList<>();
        for (int number = 0; number < count; number++) {
            threads.add(new Thread(() -> {
                try (PythonEngine engine = new PythonEngine(); EngineScope scope = engine.use()) { Calls.work(30_000_000); }
            }));
        }
        threads.forEach(Thread::start);
        for (Thread thread : threads) {
            try { thread.join(); } catch (InterruptedException error) { throw new IllegalStateException(error); }
        }
        return 0;
    }

    static long liveHeap(int engines) throws InterruptedException {
        for (int number = 0; number < engines; number++) {
            try (PythonEngine engine = new PythonEngine(); EngineScope scope = engine.use()) { Calls.work(1); }
        }
        Thread.sleep(100);
        System.gc();
        return Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory();
    }

    public static void main(String[] args) throws Exception {
        List<Double> million = new ArrayList<>();
        for (int each = 0; each < 1_000_000; each++) million.add(each * 0.5);
        DoubleUnaryOperator twice = value -> 2 * value;
        Tally tally = new Tally();
        time("Two floats|host", 1_000_000, n -> { double sum = 0; while (n-- > 0) sum += scale(n, 0.5); return sum; });
        time("Two floats|ours", 1_000_000, n -> { double sum = 0; while (n-- > 0) sum += Calls.scale(n, 0.5); return sum; });
        time("A string|ours", 500_000, n -> { double sum = 0; while (n-- > 0) sum += Calls.greet("you").length(); return sum; });
        time("A method|ours", 500_000, n -> { double sum = 0; while (n-- > 0) sum += tally.add(1); return sum; });
        time("A callback|ours", 500_000, n -> { double sum = 0; while (n-- > 0) sum += Calls.apply(twice, n); return sum; });
        time("A million floats|ours", 1, n -> Calls.total(million));

        System.out.println("Work of two engines over one|ours|" + 2 * best(1, n -> inEngines(1)) / best(1, n -> inEngines(2)));
        long before = liveHeap(20);
        System.out.println("KB left by 200 engines|ours|" + (liveHeap(200) - before) / 1e3);
        long start = System.nanoTime();
        try (var limit = PythonEngine.current().timeLimit(java.time.Duration.ofMillis(55))) {
            Calls.work(Long.MAX_VALUE);
        } catch (CancellationException expected) {
            System.out.println("Milliseconds to cancel|ours|" + ((System.nanoTime() - start) / 1e6 - 55));
        }

        PythonInterpreter jython = new PythonInterpreter();
        jython.exec(args[0]);
        PyObject scale = jython.get("scale"), greet = jython.get("greet"), apply = jython.get("apply");
        PyObject other = jython.eval("Tally()"), total = jython.get("total"), callback = Py.java2py(twice).__getattr__("applyAsDouble");
        time("Two floats|rival", 500_000, n -> { double sum = 0; while (n-- > 0) sum += scale.__call__(Py.newFloat((double) n), Py.newFloat(0.5)).asDouble(); return sum; });
        time("A string|rival", 500_000, n -> { double sum = 0; while (n-- > 0) sum += greet.__call__(Py.newString("you")).asString().length(); return sum; });
        time("A method|rival", 500_000, n -> { double sum = 0; while (n-- > 0) sum += other.invoke("add", Py.newInteger(1)).asLong(); return sum; });
        time("A callback|rival", 200_000, n -> { double sum = 0; while (n-- > 0) sum += apply.__call__(callback, Py.newFloat((double) n)).asDouble(); return sum; });
        time("A million floats|rival", 1, n -> total.__call__(Py.java2py(million)).asDouble());
    }
}
