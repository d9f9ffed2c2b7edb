import java.lang.ref.WeakReference;
import java.math.BigInteger;
import java.time.*;
import java.util.*;
import java.util.concurrent.*;
import java.util.concurrent.atomic.*;
import toolbox.*;
import toolbox.python.*;
import toolbox.server.Server;
import toolbox.values.*;

/** Prints the name of each group of checks, and "ok" or what went wrong. */
public class Checks {
    interface Group { void run() throws Exception; }

    static void same(Object expected, Object found) {
        if (!Objects.equals(expected, found)) throw new IllegalStateException("expected " + expected + ", found " + found);
    }

    static <T extends Throwable> T thrown(Class<T> type, Runnable action) {
        try {
            action.run();
        } catch (Throwable error) {
            if (type.isInstance(error)) return type.cast(error);
            throw error;
        }
        throw new IllegalStateException("expected " + type);
    }

    static void scalars() {
        same("É😀É😀2None", Values.shout("é😀"));
        same("A1!", Values.shout("a", 1, "!"));
        same("[-1, 1]", Arrays.toString(Values.reverse(new byte[] {1, -1})));
        same(List.of(BigInteger.ONE, BigInteger.ONE.shiftLeft(64)), Values.squares(2));
        same(1.5, Values.half(3.0));
        same(null, Values.half(null));
        same(LocalDateTime.of(2024, 2, 29, 1, 0), Values.later(LocalDateTime.of(2024, 2, 28, 23, 0), Duration.ofHours(2)));
        thrown(OverflowError.class, () -> Server.add(Long.MAX_VALUE, 1));
        thrown(TypeError.class, () -> Values.default_(true));
        thrown(TypeError.class, () -> Values.shout(null));
    }

    static void classes() {
        Circle circle = new Circle(2);
        circle.setRadius(1);
        same(1.0, circle.grown().area());
        same("area 3.0, area 4, area 0.5", Toolbox.totalArea(List.<Shape>of(circle, new Square(), () -> 0.5)));
        same(Color.GREEN, Color.valueOf("DARK_RED").other());
        same("g", Color.values()[1].getValue());
        same(Set.of(new Point(1)), new HashSet<>(List.of(new Point(1, 0), new Point(1))));
        same("Point(x=1, y=0)", new Point(1).toString());
        Bag bag = new Bag(List.of("x", "y"));
        bag.getTags().add("t");
        bag.getWords().remove("x");
        Values.setLimit(4);
        same("1 ['t'] 4", bag.toString_());
        for (String word : bag) same("y", word);
    }

    static void collections() {
        List<Long> first = new ArrayList<>(List.of(1L));
        List<List<Long>> rows = new ArrayList<>(List.of(first, List.of(2L)));
        Map<String, Long> counts = new HashMap<>();
        Set<Long> seen = new HashSet<>(Set.of(1L, 2L));
        same(true, Values.grow(rows, counts, seen) == first && rows.get(1) == first);
        same("[[2], [1, 9]]{rows=2}[2]", "" + rows + counts + seen);
        List<Double> halves = new ArrayList<>(Collections.nCopies(100, 0.5));
        same(51.0, Values.rescale(halves, Collections.nCopies(50, 3L)));
        same(List.of(0.5, 1.5, -0.0), halves.subList(98, 101));
        Map<String, List<Long>> kept = Values.kept();
        kept.get("a").add(2L);
        kept.put("b", List.of(3L));
        same(true, kept == Values.kept());
        same(Map.of("a", List.of(1L, 2L), "b", List.of(3L)), Values.kept());
        kept.keySet().remove("a");
        same("{b=[3]}", kept.toString());
        thrown(IndexOutOfBoundsException.class, () -> kept.get("b").get(-1));
    }

    static void functions() {
        same(7L, Values.adder(3).applyAsLong(4));
        same(8L, Server.apply(Values.adder(3), 4));
        same("1true2false", Values.fold((text, number, truth) -> text + number + truth));
    }

    static void dynamic() {
        same(5L, Toolbox.echo(5).asLong());
        same("A-B", Toolbox.echo("a b").callMethod("upper").callMethod("replace", " ", "-").asString());
        same(List.of("a", "b"), Toolbox.echo("a b").callMethod("split").asObject());
        Object own = new Object();
        Circle circle = new Circle(1);
        for (Object value : List.of(own, circle, Color.GREEN)) same(true, Toolbox.echo(value).asObject() == value);
        same("a12.5", Values.useObject(new StringBuilder()).toString());
    }

    static void errors() {
        ValueError error = thrown(ValueError.class, Server::fail);
        same("bad value", error.getMessage());
        same("toolbox.server.fail(toolbox/server.py:34)", error.getStackTrace()[0].toString());
        same(KeyError.class, error.getCause().getClass());
        for (RuntimeException own : List.of(new ArithmeticException(), new ValueError("own"))) {
            same(true, own == thrown(RuntimeException.class, () -> Server.guarded(() -> { throw own; })));
        }
        same(List.of("finally", "finally"), Server.getLog());
        thrown(SystemExit.class, Server::leave);
    }

    static void stack() throws Exception {
        FutureTask<Long> task = new FutureTask<>(() -> {
            thrown(RecursionError.class, () -> Server.dive(1_000_000));
            try { Server.nest(); } catch (RecursionError allowed) { same(0L, Server.dive(0)); }
            return Server.dive(5);
        });
        new Thread(null, task, "small", 256 << 10).start();
        same(5L, task.get());
        same(900L, Server.dive(900));
    }

    static void threads() throws Exception {
        AtomicLong total = new AtomicLong();
        long before = Server.bump();
        List<Thread> threads = new ArrayList<>();
        for (int number = 0; number < 16; number++) {
            threads.add(new Thread(() -> {
                for (long each = 0; each < 62_500; each++) total.addAndGet(Server.apply(value -> Server.add(value, 1), each));
            }));
        }
        for (Thread thread : threads) thread.start();
        for (Thread thread : threads) thread.join();
        same(16 * (62_500L * 62_499 / 2 + 125_000), total.get());
        same(before + 1, Server.apply(value -> CompletableFuture.supplyAsync(Server::bump).join() - 1, 0));
    }

    static void cancelling() throws Exception {
        for (Runnable endless : List.<Runnable>of(Server::spin, Server::sleep)) {
            try (CallLimit limit = PythonEngine.current().timeLimit(Duration.ofMillis(50))) {
                thrown(CancellationException.class, endless);
            }
            Thread caller = Thread.currentThread();
            CompletableFuture.delayedExecutor(50, TimeUnit.MILLISECONDS).execute(caller::interrupt);
            thrown(CancellationException.class, endless);
            same(true, Thread.interrupted());
            same(3L, Server.add(1, 2));
        }
    }

    static WeakReference<Object> useEngine() {
        StringBuilder output = new StringBuilder();
        Circle outer = new Circle(1), inner;
        try (PythonEngine engine = new PythonEngine(); EngineScope scope = engine.use()) {
            same(1L, Server.bump());
            engine.setOutput(output);
            Server.greet("you");
            inner = new Circle(1);
            same(3.0, outer.area());
        }
        same("hello you\n", output.toString());
        thrown(IllegalStateException.class, inner::area);
        return new WeakReference<>(output);
    }

    static void engines() throws Exception {
        List<WeakReference<Object>> held = new ArrayList<>();
        for (int number = 0; number < 20; number++) held.add(useEngine());
        for (int attempt = 0; attempt < 100 && !held.isEmpty(); attempt++) {
            Thread.sleep(50);
            System.gc();
            held.removeIf(each -> each.get() == null);
        }
        same(0, held.size());
        same(true, List.of("first", "second").parallelStream().allMatch(name -> {
            try (PythonEngine engine = new PythonEngine(); EngineScope scope = engine.use()) { return Server.useFiles(name); }
        }));
    }

    public static void main(String[] args) throws Exception {
        Map<String, Group> groups = new LinkedHashMap<>(Map.of(
            "scalars", Checks::scalars, "classes", Checks::classes, "collections", Checks::collections,
            "functions", Checks::functions, "dynamic", Checks::dynamic, "errors", Checks::errors,
            "stack", Checks::stack, "threads", Checks::threads, "cancelling", Checks::cancelling,
            "engines", Checks::engines));
        groups.put("neighbour", () -> same(Server.add(100, 20), pricing.Pricing.bundleCount(10, 3)));
        for (var group : groups.entrySet()) {
            try {
                group.getValue().run();
                System.out.println(group.getKey() + " ok");
            } catch (Exception error) {
                System.out.println(group.getKey() + " " + error + " " + Arrays.toString(error.getStackTrace()));
            }
        }
    }
}
