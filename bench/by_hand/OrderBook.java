import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** programs/order_book.py in plain Java. */
public final class OrderBook {
    static final List<String> SYMBOLS = List.of("ALDR", "BRCH", "CEDR", "ELMS", "FIRS");
    static final Map<String, Integer> OPENING_PRICES =
            Map.of("ALDR", 4210, "BRCH", 18750, "CEDR", 965, "ELMS", 7320, "FIRS", 52040);

    enum Side { BUY, SELL }

    enum Policy { DAY, IMMEDIATE_OR_CANCEL, FILL_OR_KILL }

    static final class Random {
        private long state;

        Random(long seed) {
            state = seed;
        }

        int below(int limit) {
            state = (state * 1664525 + 1013904223) & 0xFFFFFFFFL;
            return (int) (state >> 8) % limit;
        }

        <T> T choice(List<T> items) {
            return items.get(below(items.size()));
        }
    }

    /** A rejection is routine, so it records no stack trace. */
    static final class Rejected extends Exception {
        Rejected(String reason) {
            super(reason, null, false, false);
        }
    }

    static final class Order {
        final int number, quantity;
        final Account trader;
        final String symbol;
        final Side side;
        final Policy policy;
        final boolean atMarket;
        int price, filled;

        Order(int number, Account trader, String symbol, Side side, int quantity, boolean atMarket,
                int price, Policy policy) {
            this.number = number;
            this.trader = trader;
            this.symbol = symbol;
            this.side = side;
            this.quantity = quantity;
            this.atMarket = atMarket;
            this.price = price;
            this.policy = policy;
        }

        int remaining() {
            return quantity - filled;
        }

        boolean accepts(int offered) {
            return atMarket || (side == Side.BUY ? offered <= price : offered >= price);
        }
    }

    static final class BookSide {
        private final int sign;
        private final Map<Integer, ArrayDeque<Order>> levels = new HashMap<>();
        private final PriorityQueue<Integer> heap = new PriorityQueue<>();

        BookSide(int sign) {
            this.sign = sign;
        }

        void add(Order order) {
            levels.computeIfAbsent(order.price, price -> {
                heap.add(sign * price);
                return new ArrayDeque<>();
            }).add(order);
        }

        Order best() {
            while (!heap.isEmpty()) {
                int price = sign * heap.peek();
                Order first = levels.get(price).peek();
                if (first != null) {
                    return first;
                }
                levels.remove(price);
                heap.remove();
            }
            return null;
        }

        void remove(Order order) {
            levels.get(order.price).remove(order);
        }

        long availableTo(Order order) {
            long total = 0;
            for (var level : levels.entrySet()) {
                if (order.accepts(level.getKey())) {
                    for (Order resting : level.getValue()) {
                        total += resting.remaining();
                    }
                }
            }
            return total;
        }
    }

    record Book(BookSide bids, BookSide asks) {
        BookSide of(Side side) {
            return side == Side.BUY ? bids : asks;
        }
    }

    record Trade(String symbol, int price, int quantity) {}

    static final class Account {
        final String name;
        private long cash;
        private final Map<String, Long> positions = new HashMap<>();

        Account(String name) {
            this.name = name;
        }

        void settle(Order order, int quantity, int price) {
            long signed = order.side == Side.BUY ? quantity : -quantity;
            cash -= signed * price;
            positions.merge(order.symbol, signed, Long::sum);
        }

        long worth(Map<String, Integer> prices) {
            long total = cash;
            for (var position : positions.entrySet()) {
                total += position.getValue() * prices.get(position.getKey());
            }
            return total;
        }
    }

    static final class Exchange {
        final Map<String, Integer> last;
        final Map<String, Book> books = new HashMap<>();
        final Map<Integer, Order> resting = new HashMap<>();
        final List<Trade> tape = new ArrayList<>();

        Exchange(Map<String, Integer> prices) {
            last = new HashMap<>(prices);
            for (String symbol : prices.keySet()) {
                books.put(symbol, new Book(new BookSide(-1), new BookSide(1)));
            }
        }

        void submit(Order order) throws Rejected {
            if (order.quantity <= 0) {
                throw new Rejected("quantity");
            }
            Book book = books.get(order.symbol);
            BookSide opposite = book.of(order.side == Side.BUY ? Side.SELL : Side.BUY);
            if (order.policy == Policy.FILL_OR_KILL && opposite.availableTo(order) < order.quantity) {
                throw new Rejected("liquidity");
            }
            while (order.remaining() > 0) {
                Order maker = opposite.best();
                if (maker == null || !order.accepts(maker.price)) {
                    break;
                }
                if (maker.trader == order.trader) {
                    cancel(maker.number);
                    continue;
                }
                trade(order, maker);
                if (maker.remaining() == 0) {
                    cancel(maker.number);
                }
            }
            if (order.remaining() > 0 && order.policy == Policy.DAY && !order.atMarket) {
                book.of(order.side).add(order);
                resting.put(order.number, order);
            }
        }

        private void trade(Order taker, Order maker) {
            int quantity = Math.min(taker.remaining(), maker.remaining());
            for (Order order : new Order[] {taker, maker}) {
                order.filled += quantity;
                order.trader.settle(order, quantity, maker.price);
            }
            last.put(maker.symbol, maker.price);
            tape.add(new Trade(maker.symbol, maker.price, quantity));
        }

        Order cancel(int number) throws Rejected {
            Order order = resting.remove(number);
            if (order == null) {
                throw new Rejected("unknown");
            }
            books.get(order.symbol).of(order.side).remove(order);
            return order;
        }

        void amend(int number, int ticks) throws Rejected {
            Order order = cancel(number);
            order.price += ticks;
            submit(order);
        }
    }

    static Order newOrder(Random rng, List<Account> traders, Map<String, Integer> fair, int number, int roll) {
        String symbol = rng.choice(SYMBOLS);
        Side side = rng.below(2) == 0 ? Side.BUY : Side.SELL;
        int value = Math.max(100, fair.get(symbol) + rng.below(3) - 1);
        fair.put(symbol, value);
        int edge = rng.below(16) - 4;
        Policy policy = roll > 93 ? Policy.IMMEDIATE_OR_CANCEL : roll > 91 ? Policy.FILL_OR_KILL : Policy.DAY;
        return new Order(number, rng.choice(traders), symbol, side, 10 * rng.below(50), roll < 27,
                side == Side.BUY ? value - edge : value + edge, policy);
    }

    static String run(int count) {
        List<Account> traders = new ArrayList<>();
        for (int i = 0; i < 120; i++) {
            traders.add(new Account(String.format("T%03d", i)));
        }
        Exchange exchange = new Exchange(OPENING_PRICES);
        Map<String, Integer> fair = new HashMap<>(OPENING_PRICES), rejects = new TreeMap<>();
        Random rng = new Random(77);
        for (int number = 0; number < count; number++) {
            int roll = rng.below(100);
            try {
                if (roll < 14) {
                    exchange.cancel(number - 1 - rng.below(60));
                } else if (roll < 20) {
                    exchange.amend(number - 1 - rng.below(60), rng.below(9) - 4);
                } else {
                    exchange.submit(newOrder(rng, traders, fair, number, roll));
                }
            } catch (Rejected error) {
                rejects.merge(error.getMessage(), 1, Integer::sum);
            }
        }
        return summary(exchange, traders, rejects);
    }

    static String summary(Exchange exchange, List<Account> traders, Map<String, Integer> rejects) {
        Map<String, Long> volume = new HashMap<>(), turnover = new HashMap<>();
        for (Trade trade : exchange.tape) {
            volume.merge(trade.symbol, (long) trade.quantity, Long::sum);
            turnover.merge(trade.symbol, (long) trade.price * trade.quantity, Long::sum);
        }
        Stream<String> vwap = volume.keySet().stream().sorted().map(symbol -> {
            BigDecimal mean = new BigDecimal((double) turnover.get(symbol) / volume.get(symbol));
            return "'" + symbol + "': " + mean.setScale(2, RoundingMode.HALF_EVEN).doubleValue();
        });
        Stream<String> leaders = traders.stream()
                .sorted(Comparator.comparingLong((Account account) -> -account.worth(exchange.last))
                        .thenComparing(account -> account.name))
                .limit(2)
                .map(account -> "('" + account.name + "', " + account.worth(exchange.last) + ")");
        Stream<String> reasons = rejects.entrySet().stream()
                .map(entry -> "('" + entry.getKey() + "', " + entry.getValue() + ")");
        var commas = Collectors.joining(", ");
        return String.format("trades=%d resting=%d rejects=[%s] vwap={%s} leaders=[%s]", exchange.tape.size(),
                exchange.resting.size(), reasons.collect(commas), vwap.collect(commas), leaders.collect(commas));
    }

    public static void main(String[] args) {
        String result = "";
        for (int repeat = 0; repeat < Integer.parseInt(args[1]); repeat++) {
            long start = System.nanoTime();
            result = run(Integer.parseInt(args[0]));
            System.err.println((System.nanoTime() - start) / 1e9);
        }
        System.out.println(result);
    }
}
