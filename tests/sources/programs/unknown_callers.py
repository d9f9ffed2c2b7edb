"""Imported by a computed name, so inference sees no call of its functions."""


class Account:
    def __init__(self):
        self.balance = 0


def weighted(samples, count):
    total = 0.0
    for index in range(count):
        total += samples[index] * 0.5
    return total


def passes_on(values, size):
    return weighted(values, size)


def shout(text):
    return text.upper()


def deposit(account, amount):
    account.balance += amount * 2
    return account.balance


def opened():
    return Account()
