// Uses everything that pricing.py offers, and prints what ../shop.py prints.
using Pricing;
using Pricing.Python;

var bolt = new Product("bolt", 0.40m, "hardware", [(100, 0.35m), (1000, 0.29m)]);
var tea = new Product("tea", 4.99m, "food");
var book = new PriceBook([bolt, tea, new Product("mug", 7.50m)], new Taxes());
Show(book.Count, string.Join(",", book.Skus), PricingModule.Cent);
Show(tea);
Show(bolt.Breaks[1].Item1, bolt.Breaks[1].Item2);
Show(book.Find("tea") == tea, book.Find("rum") is null, tea.Equals(new Product("tea", 4.99m, "food")));
foreach (var cheap in book.Select(product => product.ListPrice < 5))
{
    Show(cheap.Sku, cheap.Category);
}
Show(book.UnitPrice("bolt"), book.UnitPrice("bolt", quantity: 1500, tier: Tier.Partner));
Show(Tier.Trade.Value(), PriceBook.RoundMoney(2.675m));

var quote = book.Quote("Ada", [("bolt", 250), ("tea", 3)], new DateOnly(2024, 2, 20), Tier.Trade, region: "DE");
quote.Lines.Add(new Line("delivery", 1, 5.00m, 0.95m));
quote.Note = "call first";
foreach (var line in quote.Lines)
{
    Show(line.Sku, line.Quantity, line.Net, line.Tax);
}
Show(quote.Customer, quote.ValidUntil, quote.Note, quote.Total);
foreach (var (due, amount) in PricingModule.Instalments(quote.Total, 3, quote.ValidUntil))
{
    Show(due, amount);
}
foreach (var (category, (low, high)) in book.Ranges().OrderBy(entry => entry.Key))
{
    Show(category, low, high);
}
Show(PriceBook.FromPrices(new Dictionary<string, decimal> { ["pen"] = 1.20m }).UnitPrice("pen", 2));

try
{
    book.UnitPrice("rum");
}
catch (UnknownProduct error)
{
    Show(error.Message, error.Sku, error.IsInstanceOf("LookupError"));
}
try
{
    book.UnitPrice("tea", 0);
}
catch (PricingError error)
{
    Show(error.Message, error is InvalidQuantity);
}
Show(PricingModule.BundleCount(10, 3));
try
{
    PricingModule.BundleCount(200, 40);
}
catch (OverflowError)
{
    Show(PricingModule.BundleCountBig(200, 40));
}
Show(PricingModule.Margin(8.0, 6.0).AsDouble(), PricingModule.Margin(3m, 2m).AsDecimal(), PricingModule.Margin(0, 1) is null);

static void Show(params object[] values) => Console.WriteLine(string.Join(" ", values.Select(value => value switch
{
    bool truth => truth ? "true" : "false",
    DateOnly day => day.ToString("O"),
    _ => value.ToString(),
})));

class Taxes : TaxSource
{
    public decimal Rate(string category, string region, DateOnly on) =>
        region is null || on.Year < 2020 ? 0m : category == "food" ? 0.07m : 0.19m;
}
