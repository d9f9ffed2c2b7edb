using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.Linq;

enum Side { Buy, Sell }

enum Policy { Day, ImmediateOrCancel, FillOrKill }

/// <summary>Rejections are routine, and C# reports such outcomes by results, not by exceptions.</summary>
enum Outcome { Accepted, Liquidity, Quantity, Unknown }

sealed class Generator(long state)
{
    public int Below(int limit)
    {
        state = (state * 1664525 + 1013904223) & 0xFFFFFFFF;
        return (int)(state >> 8) % limit;
    }

    public T Choice<T>(T[] items) => items[Below(items.Length)];
}

sealed class Order
{
    public int Number, Quantity, Filled;
    public int? Price;
    public Account Trader;
    public string Symbol;
    public Side Side;
    public Policy Policy;

    public int Remaining => Quantity - Filled;

    public bool Accepts(int offered) =>
        Price is not int limit || (Side == Side.Buy ? offered <= limit : offered >= limit);
}

sealed class BookSide(int sign)
{
    readonly Dictionary<int, List<Order>> levels = [];
    readonly PriorityQueue<int, int> heap = new();

    public void Add(Order order)
    {
        int price = order.Price.Value;
        if (!levels.TryGetValue(price, out var queue))
        {
            levels[price] = queue = [];
            heap.Enqueue(price, sign * price);
        }
        queue.Add(order);
    }

    public Order Best()
    {
        while (heap.TryPeek(out int price, out _))
        {
            if (levels[price] is [var first, ..])
            {
                return first;
            }
            levels.Remove(price);
            heap.Dequeue();
        }
        return null;
    }

    public void Remove(Order order) => levels[order.Price.Value].Remove(order);

    public long AvailableTo(Order order)
    {
        long total = 0;
        foreach (var (price, queue) in levels)
        {
            if (order.Accepts(price))
            {
                total += queue.Sum(resting => resting.Remaining);
            }
        }
        return total;
    }
}

sealed record Book(BookSide Bids, BookSide Asks)
{
    public BookSide this[Side side] => side == Side.Buy ? Bids : Asks;
}

sealed class Account(string name)
{
    long cash;
    readonly Dictionary<string, long> positions = [];

    public string Name => name;

    public void Settle(Order order, int quantity, int price)
    {
        long signed = order.Side == Side.Buy ? quantity : -quantity;
        cash -= signed * price;
        positions[order.Symbol] = positions.GetValueOrDefault(order.Symbol) + signed;
    }

    public long Worth(Dictionary<string, int> prices) =>
        cash + positions.Sum(position => position.Value * prices[position.Key]);
}

sealed class Exchange(Dictionary<string, int> prices)
{
    public readonly Dictionary<string, int> Last = new(prices);
    public readonly Dictionary<int, Order> Resting = [];
    public readonly List<(string Symbol, int Price, int Quantity)> Tape = [];
    readonly Dictionary<string, Book> books =
        prices.Keys.ToDictionary(symbol => symbol, _ => new Book(new BookSide(-1), new BookSide(1)));

    public Outcome Submit(Order order)
    {
        if (order.Quantity <= 0)
        {
            return Outcome.Quantity;
        }
        Book book = books[order.Symbol];
        BookSide opposite = book[order.Side == Side.Buy ? Side.Sell : Side.Buy];
        if (order.Policy == Policy.FillOrKill && opposite.AvailableTo(order) < order.Quantity)
        {
            return Outcome.Liquidity;
        }
        while (order.Remaining > 0 && opposite.Best() is Order maker && order.Accepts(maker.Price.Value))
        {
            if (maker.Trader == order.Trader)
            {
                Cancel(maker.Number);
                continue;
            }
            Trade(order, maker);
            if (maker.Remaining == 0)
            {
                Cancel(maker.Number);
            }
        }
        if (order.Remaining > 0 && order.Policy == Policy.Day && order.Price != null)
        {
            book[order.Side].Add(order);
            Resting[order.Number] = order;
        }
        return Outcome.Accepted;
    }

    void Trade(Order taker, Order maker)
    {
        int quantity = Math.Min(taker.Remaining, maker.Remaining), price = maker.Price.Value;
        foreach (Order order in (ReadOnlySpan<Order>)[taker, maker])
        {
            order.Filled += quantity;
            order.Trader.Settle(order, quantity, price);
        }
        Last[maker.Symbol] = price;
        Tape.Add((maker.Symbol, price, quantity));
    }

    public Order Cancel(int number)
    {
        if (Resting.Remove(number, out Order order))
        {
            books[order.Symbol][order.Side].Remove(order);
        }
        return order;
    }

    public Outcome Amend(int number, int ticks)
    {
        if (Cancel(number) is not Order order)
        {
            return Outcome.Unknown;
        }
        order.Price += ticks;
        return Submit(order);
    }
}

/// <summary>programs/order_book.py in plain C#.</summary>
static class OrderBook
{
    static readonly string[] Symbols = ["ALDR", "BRCH", "CEDR", "ELMS", "FIRS"];
    static readonly Dictionary<string, int> OpeningPrices = new()
    {
        ["ALDR"] = 4210, ["BRCH"] = 18750, ["CEDR"] = 965, ["ELMS"] = 7320, ["FIRS"] = 52040,
    };

    static Order NewOrder(Generator rng, Account[] traders, Dictionary<string, int> fair, int number, int roll)
    {
        string symbol = rng.Choice(Symbols);
        Side side = rng.Below(2) == 0 ? Side.Buy : Side.Sell;
        int value = fair[symbol] = Math.Max(100, fair[symbol] + rng.Below(3) - 1);
        int edge = rng.Below(16) - 4;
        return new Order
        {
            Number = number,
            Trader = rng.Choice(traders),
            Symbol = symbol,
            Side = side,
            Quantity = 10 * rng.Below(50),
            Price = roll < 27 ? null : side == Side.Buy ? value - edge : value + edge,
            Policy = roll > 93 ? Policy.ImmediateOrCancel : roll > 91 ? Policy.FillOrKill : Policy.Day,
        };
    }

    static string Run(int count)
    {
        var traders = Enumerable.Range(0, 120).Select(i => new Account($"T{i:D3}")).ToArray();
        var exchange = new Exchange(OpeningPrices);
        var fair = new Dictionary<string, int>(OpeningPrices);
        var rejects = new SortedDictionary<Outcome, int>();
        var rng = new Generator(77);
        for (int number = 0; number < count; number++)
        {
            int roll = rng.Below(100);
            Outcome outcome = roll switch
            {
                < 14 => exchange.Cancel(number - 1 - rng.Below(60)) == null ? Outcome.Unknown : Outcome.Accepted,
                < 20 => exchange.Amend(number - 1 - rng.Below(60), rng.Below(9) - 4),
                _ => exchange.Submit(NewOrder(rng, traders, fair, number, roll)),
            };
            if (outcome != Outcome.Accepted)
            {
                rejects[outcome] = rejects.GetValueOrDefault(outcome) + 1;
            }
        }
        return Summary(exchange, traders, rejects);
    }

    static string Summary(Exchange exchange, Account[] traders, SortedDictionary<Outcome, int> rejects)
    {
        Dictionary<string, long> volume = [], turnover = [];
        foreach (var (symbol, price, quantity) in exchange.Tape)
        {
            volume[symbol] = volume.GetValueOrDefault(symbol) + quantity;
            turnover[symbol] = turnover.GetValueOrDefault(symbol) + (long)price * quantity;
        }
        var vwap = volume.Keys.Order().Select(symbol => $"'{symbol}': {(double)turnover[symbol] / volume[symbol]:0.0#}");
        var leaders = traders.OrderByDescending(account => account.Worth(exchange.Last))
            .ThenBy(account => account.Name)
            .Take(2)
            .Select(account => $"('{account.Name}', {account.Worth(exchange.Last)})");
        var reasons = rejects.Select(entry => $"('{entry.Key.ToString().ToLowerInvariant()}', {entry.Value})");
        return $"trades={exchange.Tape.Count} resting={exchange.Resting.Count} rejects=[{string.Join(", ", reasons)}]"
            + $" vwap={{{string.Join(", ", vwap)}}} leaders=[{string.Join(", ", leaders)}]";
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
