import java.util.Arrays;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.ToDoubleFunction;

/** programs/option_pricing.py in plain Java. */
public final class OptionPricing {
    static final int TREE_STEPS = 120, PATH_PAIRS = 200, FIXINGS = 24;

    enum Style { EUROPEAN, AMERICAN, ASIAN, KNOCKOUT, LOOKBACK }

    static final class Random {
        private long state;
        private double spare;
        private boolean hasSpare;

        Random(long seed) {
            state = seed;
        }

        double random() {
            state = state * 48271 % 2147483647;
            return state / 2147483647.0;
        }

        double uniform(double low, double high) {
            return low + (high - low) * random();
        }

        double gauss() {
            if (hasSpare) {
                hasSpare = false;
                return spare;
            }
            double u, v, s;
            do {
                u = uniform(-1, 1);
                v = uniform(-1, 1);
                s = u * u + v * v;
            } while (s <= 0 || s >= 1);
            double scale = Math.sqrt(-2 * Math.log(s) / s);
            spare = v * scale;
            hasSpare = true;
            return u * scale;
        }
    }

    record Market(double spot, double rate, double dividend, double vol) {
        double carry() {
            return rate - dividend;
        }

        double discount(double years) {
            return Math.exp(-rate * years);
        }

        Market withVol(double other) {
            return new Market(spot, rate, dividend, other);
        }
    }

    record Option(Style style, double strike, double expiry, boolean isCall, int quantity) {
        double intrinsic(double price) {
            return Math.max(isCall ? price - strike : strike - price, 0.0);
        }
    }

    record TreePrice(double price, double delta) {}

    record Estimate(double price, double error) {}

    /** The library has none. This sums the series whose terms are all positive. */
    static double erf(double x) {
        if (Math.abs(x) > 6) {
            return Math.signum(x);
        }
        double term = x, sum = x;
        for (int n = 3; Math.abs(term) > 1e-17 * Math.abs(sum); n += 2) {
            term *= 2 * x * x / n;
            sum += term;
        }
        return 2 / Math.sqrt(Math.PI) * Math.exp(-x * x) * sum;
    }

    static double normalCdf(double x) {
        return 0.5 * (1 + erf(x / Math.sqrt(2)));
    }

    static double blackScholes(Option option, Market market) {
        double forward = market.spot * Math.exp(market.carry() * option.expiry);
        double spread = market.vol * Math.sqrt(option.expiry);
        double d1 = Math.log(forward / option.strike) / spread + spread / 2;
        int sign = option.isCall ? 1 : -1;
        double value = forward * normalCdf(sign * d1) - option.strike * normalCdf(sign * (d1 - spread));
        return sign * value * market.discount(option.expiry);
    }

    static double impliedVol(Option option, Market market, double price) {
        double low = 0.01, high = 2.0;
        while (high - low > 1e-8) {
            double middle = (low + high) / 2;
            if (blackScholes(option, market.withVol(middle)) < price) {
                low = middle;
            } else {
                high = middle;
            }
        }
        return low;
    }

    static TreePrice binomial(Option option, Market market, int steps) {
        double dt = option.expiry / steps;
        double up = Math.exp(market.vol * Math.sqrt(dt));
        double p = (Math.exp(market.carry() * dt) - 1 / up) / (up - 1 / up);
        double discount = market.discount(dt), delta = 0;
        double[] prices = new double[steps + 1], values = new double[steps + 1];
        for (int i = 0; i <= steps; i++) {
            prices[i] = market.spot * Math.pow(up, 2 * i - steps);
            values[i] = option.intrinsic(prices[i]);
        }
        boolean earlyExercise = option.style == Style.AMERICAN;
        for (int step = steps; step > 0; step--) {
            if (step == 1) {
                delta = (values[1] - values[0]) / (market.spot * (up - 1 / up));
            }
            for (int i = 0; i < step; i++) {
                double value = discount * (p * values[i + 1] + (1 - p) * values[i]);
                if (earlyExercise) {
                    prices[i] *= up;
                    value = Math.max(value, option.intrinsic(prices[i]));
                }
                values[i] = value;
            }
        }
        return new TreePrice(values[0], delta);
    }

    static double mean(double[] values) {
        double sum = 0;
        for (double value : values) {
            sum += value;
        }
        return sum / values.length;
    }

    static ToDoubleFunction<double[]> pathPayoff(Option option, Market market) {
        if (option.style == Style.ASIAN) {
            return path -> option.intrinsic(mean(path));
        }
        if (option.style == Style.LOOKBACK) {
            return path -> {
                double best = path[0];
                for (double price : path) {
                    best = option.isCall ? Math.max(best, price) : Math.min(best, price);
                }
                return option.intrinsic(best);
            };
        }
        double floor = market.spot * 0.7, ceiling = market.spot * 1.4;
        return path -> {
            for (double price : path) {
                if (price <= floor || price >= ceiling) {
                    return 0.0;
                }
            }
            return option.intrinsic(path[path.length - 1]);
        };
    }

    static double[] walk(double price, double drift, double diffusion, double[] shocks) {
        double[] path = new double[shocks.length];
        for (int i = 0; i < shocks.length; i++) {
            price *= Math.exp(drift + diffusion * shocks[i]);
            path[i] = price;
        }
        return path;
    }

    static Estimate monteCarlo(Option option, Market market, Random rng, int pairs) {
        ToDoubleFunction<double[]> payoff = pathPayoff(option, market);
        double dt = option.expiry / FIXINGS;
        double drift = (market.carry() - market.vol * market.vol / 2) * dt;
        double diffusion = market.vol * Math.sqrt(dt);
        double[] samples = new double[pairs];
        for (int pair = 0; pair < pairs; pair++) {
            double[] shocks = new double[FIXINGS];
            Arrays.setAll(shocks, i -> rng.gauss());
            samples[pair] = (payoff.applyAsDouble(walk(market.spot, drift, diffusion, shocks))
                    + payoff.applyAsDouble(walk(market.spot, drift, -diffusion, shocks))) / 2;
        }
        double mean = mean(samples), squares = 0;
        for (double sample : samples) {
            squares += (sample - mean) * (sample - mean);
        }
        double discount = market.discount(option.expiry);
        return new Estimate(discount * mean, discount * Math.sqrt(squares / (pairs - 1) / pairs));
    }

    static String run(int count) {
        Random rng = new Random(20240607);
        Style[] styles = Style.values();
        Map<String, Double> totals = new TreeMap<>();
        double exposure = 0, variance = 0, worstVolGap = 0;
        for (int i = 0; i < count; i++) {
            Market market = new Market(rng.uniform(20, 200), rng.uniform(0.01, 0.06),
                    rng.uniform(0, 0.03), rng.uniform(0.15, 0.5));
            double strike = Math.rint(market.spot * rng.uniform(0.85, 1.15));
            Option option = new Option(styles[i % styles.length], strike, rng.uniform(0.25, 2),
                    rng.random() < 0.5, (int) rng.uniform(-20, 60));
            double price;
            if (option.style == Style.EUROPEAN || option.style == Style.AMERICAN) {
                TreePrice tree = binomial(option, market, TREE_STEPS);
                price = tree.price;
                exposure += tree.delta * option.quantity * market.spot;
                if (option.style == Style.EUROPEAN) {
                    double gap = Math.abs(impliedVol(option, market, price) - market.vol);
                    worstVolGap = Math.max(worstVolGap, gap);
                }
            } else {
                Estimate estimate = monteCarlo(option, market, rng, PATH_PAIRS);
                price = estimate.price;
                variance += Math.pow(estimate.error * option.quantity, 2);
            }
            totals.merge(option.style.name().toLowerCase(Locale.ROOT), price * option.quantity, Double::sum);
        }
        StringBuilder report = new StringBuilder();
        totals.forEach((style, value) -> report.append(String.format(Locale.ROOT, "%s=%.2f ", style, value)));
        return report + String.format(Locale.ROOT, "exposure=%.1f error=%.2f vol_gap=%.5f",
                exposure, Math.sqrt(variance), worstVolGap);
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
