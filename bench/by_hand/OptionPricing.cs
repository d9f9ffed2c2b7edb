using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.Linq;

enum Style { European, American, Asian, Knockout, Lookback }

sealed class Generator(long state)
{
    double? spare;

    public double Random()
    {
        state = state * 48271 % 2147483647;
        return state / 2147483647.0;
    }

    public double Uniform(double low, double high) => low + (high - low) * Random();

    public double Gauss()
    {
        if (spare is double value)
        {
            spare = null;
            return value;
        }
        double u, v, s;
        do
        {
            u = Uniform(-1, 1);
            v = Uniform(-1, 1);
            s = u * u + v * v;
        } while (s <= 0 || s >= 1);
        double scale = Math.Sqrt(-2 * Math.Log(s) / s);
        spare = v * scale;
        return u * scale;
    }
}

sealed record Market(double Spot, double Rate, double Dividend, double Vol)
{
    public double Carry => Rate - Dividend;

    public double Discount(double years) => Math.Exp(-Rate * years);
}

sealed record Option(Style Style, double Strike, double Expiry, bool IsCall, int Quantity)
{
    public double Intrinsic(double price) => Math.Max(IsCall ? price - Strike : Strike - price, 0.0);
}

/// <summary>programs/option_pricing.py in plain C#.</summary>
static class OptionPricing
{
    const int TreeSteps = 120, PathPairs = 200, Fixings = 24;

    /// <summary>The library has none. This sums the series whose terms are all positive.</summary>
    static double Erf(double x)
    {
        if (Math.Abs(x) > 6)
        {
            return Math.Sign(x);
        }
        double term = x, sum = x;
        for (int n = 3; Math.Abs(term) > 1e-17 * Math.Abs(sum); n += 2)
        {
            term *= 2 * x * x / n;
            sum += term;
        }
        return 2 / Math.Sqrt(Math.PI) * Math.Exp(-x * x) * sum;
    }

    static double NormalCdf(double x) => 0.5 * (1 + Erf(x / Math.Sqrt(2)));

    static double BlackScholes(Option option, Market market)
    {
        double forward = market.Spot * Math.Exp(market.Carry * option.Expiry);
        double spread = market.Vol * Math.Sqrt(option.Expiry);
        double d1 = Math.Log(forward / option.Strike) / spread + spread / 2;
        int sign = option.IsCall ? 1 : -1;
        double value = forward * NormalCdf(sign * d1) - option.Strike * NormalCdf(sign * (d1 - spread));
        return sign * value * market.Discount(option.Expiry);
    }

    static double ImpliedVol(Option option, Market market, double price)
    {
        double low = 0.01, high = 2.0;
        while (high - low > 1e-8)
        {
            double middle = (low + high) / 2;
            if (BlackScholes(option, market with { Vol = middle }) < price)
            {
                low = middle;
            }
            else
            {
                high = middle;
            }
        }
        return low;
    }

    static (double Price, double Delta) Binomial(Option option, Market market, int steps = TreeSteps)
    {
        double dt = option.Expiry / steps;
        double up = Math.Exp(market.Vol * Math.Sqrt(dt));
        double p = (Math.Exp(market.Carry * dt) - 1 / up) / (up - 1 / up);
        double discount = market.Discount(dt), delta = 0;
        double[] prices = new double[steps + 1], values = new double[steps + 1];
        for (int i = 0; i <= steps; i++)
        {
            prices[i] = market.Spot * Math.Pow(up, 2 * i - steps);
            values[i] = option.Intrinsic(prices[i]);
        }
        bool earlyExercise = option.Style == Style.American;
        for (int step = steps; step > 0; step--)
        {
            if (step == 1)
            {
                delta = (values[1] - values[0]) / (market.Spot * (up - 1 / up));
            }
            for (int i = 0; i < step; i++)
            {
                double value = discount * (p * values[i + 1] + (1 - p) * values[i]);
                if (earlyExercise)
                {
                    prices[i] *= up;
                    value = Math.Max(value, option.Intrinsic(prices[i]));
                }
                values[i] = value;
            }
        }
        return (values[0], delta);
    }

    static Func<double[], double> PathPayoff(Option option, Market market)
    {
        double floor = market.Spot * 0.7, ceiling = market.Spot * 1.4;
        return option.Style switch
        {
            Style.Asian => path => option.Intrinsic(path.Average()),
            Style.Lookback => path => option.Intrinsic(option.IsCall ? path.Max() : path.Min()),
            _ => path => Array.Exists(path, price => price <= floor || price >= ceiling)
                ? 0.0
                : option.Intrinsic(path[^1]),
        };
    }

    static double[] Walk(double price, double drift, double diffusion, double[] shocks)
    {
        var path = new double[shocks.Length];
        for (int i = 0; i < shocks.Length; i++)
        {
            price *= Math.Exp(drift + diffusion * shocks[i]);
            path[i] = price;
        }
        return path;
    }

    static (double Price, double Error) MonteCarlo(Option option, Market market, Generator rng, int pairs = PathPairs)
    {
        var payoff = PathPayoff(option, market);
        double dt = option.Expiry / Fixings;
        double drift = (market.Carry - market.Vol * market.Vol / 2) * dt;
        double diffusion = market.Vol * Math.Sqrt(dt);
        var samples = new double[pairs];
        for (int pair = 0; pair < pairs; pair++)
        {
            var shocks = new double[Fixings];
            for (int i = 0; i < Fixings; i++)
            {
                shocks[i] = rng.Gauss();
            }
            samples[pair] = (payoff(Walk(market.Spot, drift, diffusion, shocks))
                + payoff(Walk(market.Spot, drift, -diffusion, shocks))) / 2;
        }
        double mean = samples.Average();
        double variance = samples.Sum(sample => (sample - mean) * (sample - mean)) / (pairs - 1);
        double discount = market.Discount(option.Expiry);
        return (discount * mean, discount * Math.Sqrt(variance / pairs));
    }

    static string Run(int count)
    {
        var rng = new Generator(20240607);
        var styles = Enum.GetValues<Style>();
        var totals = new SortedDictionary<string, double>();
        double exposure = 0, variance = 0, worstVolGap = 0;
        for (int i = 0; i < count; i++)
        {
            var market = new Market(rng.Uniform(20, 200), rng.Uniform(0.01, 0.06),
                rng.Uniform(0, 0.03), rng.Uniform(0.15, 0.5));
            double strike = Math.Round(market.Spot * rng.Uniform(0.85, 1.15));
            var option = new Option(styles[i % styles.Length], strike, rng.Uniform(0.25, 2),
                rng.Random() < 0.5, (int)rng.Uniform(-20, 60));
            double price;
            if (option.Style is Style.European or Style.American)
            {
                (price, double delta) = Binomial(option, market);
                exposure += delta * option.Quantity * market.Spot;
                if (option.Style == Style.European)
                {
                    double gap = Math.Abs(ImpliedVol(option, market, price) - market.Vol);
                    worstVolGap = Math.Max(worstVolGap, gap);
                }
            }
            else
            {
                (price, double error) = MonteCarlo(option, market, rng);
                variance += Math.Pow(error * option.Quantity, 2);
            }
            string style = option.Style.ToString().ToLowerInvariant();
            totals[style] = totals.GetValueOrDefault(style) + price * option.Quantity;
        }
        string byStyle = string.Join(" ", totals.Select(total => $"{total.Key}={total.Value:F2}"));
        return $"{byStyle} exposure={exposure:F1} error={Math.Sqrt(variance):F2} vol_gap={worstVolGap:F5}";
    }

    static void Main(string[] args)
    {
        string result = "";
        for (int repeat = 0; repeat < int.Parse(args[1]); repeat++)
        {
            long start = Stopwatch.GetTimestamp();
            result = Run(int.Parse(args[0]));
            Console.Error.WriteLine(Stopwatch.GetElapsedTime(start).TotalSeconds);
        }
        Console.WriteLine(result);
    }
}
