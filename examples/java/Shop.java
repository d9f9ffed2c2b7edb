import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import pricing.InvalidQuantity;
import pricing.Line;
import pricing.PriceBook;
import pricing.Pricing;
import pricing.PricingError;
import pricing.Product;
import pricing.Quote;
import pricing.TaxSource;
import pricing.Tier;
import pricing.UnknownProduct;
import pricing.python.OverflowError;
import pricing.python.Tuple2;

/** Uses everything that pricing.py offers, and prints what ../shop.py prints. */
public class Shop {
    public static void main(String[] args) {
        TaxSource taxes = (category, region, on) ->
            new BigDecimal(region == null || on.getYear() < 2020 ? "0" : category.equals("food") ? "0.07" : "0.19");
        Product bolt = new Product("bolt", new BigDecimal("0.40"), "hardware",
            List.of(new Tuple2<>(100L, new BigDecimal("0.35")), new Tuple2<>(1000L, new BigDecimal("0.29"))));
        Product tea = new Product("tea", new BigDecimal("4.99"), "food");
        PriceBook book = new PriceBook(List.of(bolt, tea, new Product("mug", new BigDecimal("7.50"))), taxes);
        System.out.println(book.size() + " " + String.join(",", book.getSkus()) + " " + Pricing.getCent());
        System.out.println(tea);
        System.out.println(bolt.getBreaks().get(1).first() + " " + bolt.getBreaks().get(1).second());
        System.out.println((book.find("tea") == tea) + " " + (book.find("rum") == null) + " "
            + tea.equals(new Product("tea", new BigDecimal("4.99"), "food")));
        for (Product cheap : book.select(product -> product.getListPrice().compareTo(new BigDecimal("5")) < 0)) {
            System.out.println(cheap.getSku() + " " + cheap.getCategory());
        }
        System.out.println(book.unitPrice("bolt") + " " + book.unitPrice("bolt", 1500, Tier.PARTNER));
        System.out.println(Tier.TRADE.getValue() + " " + PriceBook.roundMoney(new BigDecimal("2.675")));

        Quote quote = book.quote("Ada", List.of(new Tuple2<>("bolt", 250L), new Tuple2<>("tea", 3L)),
            LocalDate.of(2024, 2, 20), Tier.TRADE, "DE");
        quote.getLines().add(new Line("delivery", 1, new BigDecimal("5.00"), new BigDecimal("0.95")));
        quote.setNote("call first");
        for (Line line : quote.getLines()) {
            System.out.println(line.getSku() + " " + line.getQuantity() + " " + line.getNet() + " " + line.getTax());
        }
        System.out.println(quote.getCustomer() + " " + quote.getValidUntil() + " " + quote.getNote() + " " + quote.getTotal());
        for (Tuple2<LocalDate, BigDecimal> part : Pricing.instalments(quote.getTotal(), 3, quote.getValidUntil())) {
            System.out.println(part.first() + " " + part.second());
        }
        new TreeMap<>(book.ranges()).forEach((category, range) ->
            System.out.println(category + " " + range.first() + " " + range.second()));
        System.out.println(PriceBook.fromPrices(Map.of("pen", new BigDecimal("1.20"))).unitPrice("pen", 2));

        try {
            book.unitPrice("rum");
        } catch (UnknownProduct error) {
            System.out.println(error.getMessage() + " " + error.getSku() + " " + error.isInstanceOf("LookupError"));
        }
        try {
            book.unitPrice("tea", 0);
        } catch (PricingError error) {
            System.out.println(error.getMessage() + " " + (error instanceof InvalidQuantity));
        }
        System.out.println(Pricing.bundleCount(10, 3));
        try {
            Pricing.bundleCount(200, 40);
        } catch (OverflowError tooLarge) {
            System.out.println(Pricing.bundleCountBig(java.math.BigInteger.valueOf(200), java.math.BigInteger.valueOf(40)));
        }
        System.out.println(Pricing.margin(8.0, 6.0).asDouble() + " "
            + Pricing.margin(new BigDecimal("3"), new BigDecimal("2")).asDecimal() + " " + (Pricing.margin(0, 1) == null));
    }
}
