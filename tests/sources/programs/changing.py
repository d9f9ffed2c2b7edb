"""Classes that are sealed, beside ones that change in ways that analysis must notice."""


class Steady:
    made = 0

    def __init__(self):
        Steady.made += 1

    def value(self):
        return self.made


class Patched:
    def value(self):
        return 1


class Passed:
    def value(self):
        return 2


class Derived(Passed):
    pass


class Counted:
    count = 0

    @classmethod
    def bump(cls):
        cls.count += 10

    def value(self):
        return self.count


def patch(class_):
    class_.value = lambda self: 200


def main():
    objects = [Steady(), Patched(), Derived(), Counted()]
    for turn in range(4):
        print([each.value() for each in objects])
        Steady()
        Counted.bump()
        if turn == 1:
            Patched.value = lambda self: 100
        if turn == 2:
            patch(Passed)


main()
