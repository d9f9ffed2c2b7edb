"""The function that runs as a UDF."""


def risk_score(account: str, amount: float) -> float:
    """Rises with the amount, and with the digits of an account number that fails its check."""
    check = 0
    for position, digit in enumerate(reversed(account)):
        value = int(digit) * (2 if position % 2 else 1)
        check += value - 9 if value > 9 else value
    return amount / 1000 + (check % 10) * 0.25
