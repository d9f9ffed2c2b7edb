"""A script's loops keep globals in registers, and all other code still sees them as they are."""

import sys

script = sys.modules[__name__]


def peek():
    return total, index


def bump():
    global total
    total += 100


def check(value):
    if value == 7:
        print("seen", total, script.index)
    return value


def by_name(name):
    return getattr(script, name)


total = 0
for index in range(12):
    total += index
    share = total / 4
    if index == 3:
        print(peek(), script.total, by_name("share"))
    if index == 5:
        bump()
    if index == 9:
        setattr(script, "total", 0.5)
    total += check(index) + sum([index * each for each in (1, 2)])
print(total, index, share)

power = 1
for index in range(70):
    power *= 2
    if index % 20 == 0:
        late = index
print(power, late)

count = 0
try:
    while True:
        count += 1
        quotient = 12 // (4 - count)
except ZeroDivisionError:
    print(count, quotient)

for row in range(3):
    for column in range(row):
        cell = row * 10 + column
        try:
            total += [1][cell - 10]
        except IndexError:
            print(cell, total)
            continue
    print(row, hasattr(script, "cell") and cell)

try:
    for index in range(5):
        total += 1
        if index == 3:
            delattr(script, "total")
except NameError as error:
    print(index, error)
