"""What the Java and C# examples do with pricing.py, done in Python."""

from datetime import date
from decimal import Decimal

import pricing
from pricing import InvalidQuantity, Line, PriceBook, PricingError, Product, Tier, UnknownProduct


class Taxes:
    def rate(self, category, region, on):
        if region is None or on.year < 2020:
            return Decimal("0")
        return Decimal("0.07" if category == "food" else "0.19")


def show(*values):
    print(*(str(each).lower() if isinstance(each, bool) else each for each in values))


breaks = ((100, Decimal("0.35")), (1000, Decimal("0.29")))
bolt = Product("bolt", Decimal("0.40"), "hardware", breaks)
tea = Product("tea", Decimal("4.99"), "food")
book = PriceBook([bolt, tea, Product("mug", Decimal("7.50"))], Taxes())
show(len(book), ",".join(book.skus), pricing.CENT)
show(tea)
show(*bolt.breaks[1])
show(
    book.find("tea") is tea,
    book.find("rum") is None,
    tea == Product("tea", Decimal("4.99"), "food"),
)
for cheap in book.select(lambda product: product.list_price < 5):
    show(cheap.sku, cheap.category)
show(book.unit_price("bolt"), book.unit_price("bolt", 1500, Tier.PARTNER))
show(Tier.TRADE.value, PriceBook.round_money(Decimal("2.675")))

quote = book.quote(
    "Ada", [("bolt", 250), ("tea", 3)], date(2024, 2, 20), tier=Tier.TRADE, region="DE"
)
quote.lines.append(Line("delivery", 1, Decimal("5.00"), Decimal("0.95")))
quote.note = "call first"
for line in quote.lines:
    show(line.sku, line.quantity, line.net, line.tax)
show(quote.customer, quote.valid_until, quote.note, quote.total)
for due, amount in pricing.instalments(quote.total, 3, quote.valid_until):
    show(due, amount)
for category, (low, high) in sorted(book.ranges().items()):
    show(category, low, high)
show(PriceBook.from_prices({"pen": Decimal("1.20")}).unit_price("pen", 2))

try:
    book.unit_price("rum")
except UnknownProduct as error:
    show(error, error.sku, isinstance(error, LookupError))
try:
    book.unit_price("tea", 0)
except PricingError as error:
    show(error, isinstance(error, InvalidQuantity))
show(pricing.bundle_count(10, 3))
show(pricing.bundle_count(200, 40))
show(pricing.margin(8.0, 6.0), pricing.margin(Decimal(3), Decimal(2)), pricing.margin(0, 1) is None)
