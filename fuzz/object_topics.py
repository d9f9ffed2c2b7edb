"""Topics about functions, classes and namespaces, and about changing them while they are in use."""

from fuzz.grammar import Topic

FUNCTIONS = Topic(
    definitions="""
        def small(a, b=$(2¦-7)):
            return $int
        def large(a, b=3):
            $block
            return $int
        def spread(a, *others, c=1, **options):
            return $int + sum(others) + len(options)
        """,
    expressions={
        "int": """$(small¦large)($int$(¦, $int¦, b=$int)) ;; small($int) ;; small(*($int, $int))
            ;; spread($int$(¦, $int, $int¦, c=$int¦, z=$int, c=2)) ;; large(**{'a': $int})
            ;; (small if $bool else large)($int)""",
    },
    surprises="""$(small¦large).__defaults__ = $(($odd,)¦(5, 6)¦None)
        ;; small.__code__ = $(large¦spread).__code__ ;; spread.__kwdefaults__['c'] = $odd
        ;; globals()['small'] = $(large¦max¦lambda a, b=0: $odd)""",
)

RECURSION = Topic(
    definitions="""
        def descend(depth, a):
            if depth <= 0:
                return $int
            $block
            return $(descend(depth - 1, $int) + $int¦descend(depth - 2, a) - descend(depth - 1, 1))
        """,
    expressions={"int": "descend($(1¦2¦3), $int)"},
)

CLOSURES = Topic(
    definitions="""
        def counter(a):
            def advance(b):
                nonlocal a
                a += b
                return a
            return advance
        """,
    leaves={"closure": "counter($int) ;; (lambda step: step + 1)"},
    expressions={
        "closure": "counter($int) ;; (lambda step$(¦, by=$int): step - $Int) ;; abs",
        "int": "$closure($int) ;; $Closure($int) ;; [lambda: item for item in (1, $Int)][0]()",
    },
    statements="""$Closure = $closure ;;
        def $new1(step):
            $outer $Int1
            $Int1 $(+=¦=) step
            return $Int2
        $block
        $Int = $new1($int) + $Int1
        """,
    surprises="""$Closure = $(float¦bool¦lambda step: $odd)
        ;; $Closure.__closure__[0].cell_contents = $odd""",
)

GLOBALS = Topic(
    definitions="""
        import builtins
        LIMIT = $(3¦10)
        total = 0
        def bump(a):
            global total
            total += $int
            return total
        def configure(a):
            global LIMIT
            LIMIT = a
        """,
    expressions={"int": "LIMIT ;; total ;; bump($int) ;; round($int) ;; pow($int % 9, 2)"},
    statements="bump($int)",
    surprises="""configure($odd) ;; globals()['$(LIMIT¦total)'] = $(4¦$odd)
        ;; globals().pop('$(LIMIT¦pow)', 0) ;; globals()['$(pow¦abs¦min)'] = lambda *given: 7
        ;; globals().update(range=lambda *given: [2, 1.5]) ;;
        $new1, builtins.round = builtins.round, lambda number: $odd
        try:
            $block
            $Int = round($int)
        finally:
            builtins.round = $new1
        """,
)

GENERATORS = Topic(
    # They are kept, since when a generator is finalized may differ.
    definitions="""
        def produce(a):
            for b in range($(2¦4)):
                $(yield $int¦a = (yield $int) or a)
                $block
            return $int
        def relay(a):
            try:
                b = yield from $(start(produce, a)¦start(produce, a)¦(a, 2))
                yield b or 0
            except $caught:
                yield $int
            finally:
                $say(a)
        def start(function, a):
            KEPT.append(function(a))
            return KEPT[-1]
        """,
    leaves={"generator": "start($(produce¦relay), $int)"},
    expressions={
        "generator": "start($(produce¦relay), $int)",
        "int": "next($Generator, $int) ;; sum($generator) ;; max($generator, default=0)",
    },
    statements="""$Generator = $generator ;; $say(list($generator)) ;;
        for $Int in $generator:
            $body
        ;;
        $Generator1 = start($(produce¦relay), $int)
        $Int = next($Generator1) + $Generator1.$(send($int)¦send($int)¦throw($error(1)))
        """,
    surprises="""$Generator.$(close()¦send($odd)¦throw($error))
        ;; produce.__code__ = (lambda a: (yield $odd)).__code__""",
)

STREAMS = Topic(
    # With no handlers, so that nothing shows when one is dropped.
    definitions="""
        def stream(a):
            $block
            for b in range($(2¦4)):
                $(yield $int¦if $bool: yield $int¦yield b; yield $int)
                $block
        def nested(a):
            $(yield a¦pass¦if $late: return)
            for b in $(range(3)¦stream(a)):
                for c in (1, b):
                    $(yield $int¦if $bool: yield c¦a = $int; yield a)
                $(yield b¦pass)
        """,
    leaves={"stream": "$(stream¦nested)($int)"},
    expressions={
        "stream": """$(stream¦nested)($int) ;; (item + $Int for item in $stream)
            ;; map(lambda item: item + $int, $stream)
            ;; filter(lambda item: item != $Int, $stream)""",
        "int": """sum($stream) ;; len($(list¦set¦tuple)($stream))
            ;; $(min¦max)($stream, key=lambda item: $(item % 3¦(item % 2, $int)¦-item), default=0)
            ;; sum(sorted($stream, key=lambda item: item $(%¦*) $int)[:2])""",
        "bool": "$(any¦all)($stream)",
    },
    statements="""$say([item for item in $stream]) ;;
        for $Int in $stream:
            $body
        ;;
        for $Int1, $Int2 in $(enumerate($stream)¦zip($stream, $stream)):
            $body
        """,
    surprises="stream.__code__ = (lambda a: (yield $odd)).__code__",
)

COROUTINES = Topic(
    definitions="""
        class Pause:
            def __await__(self): return (yield 1)
        async def ready(a):
            return $int
        async def waiting(a):
            b = await $(Pause()¦ready($int))
            $block
            return b + await ready($int)
        def finish(coroutine, a):
            try:
                coroutine.send(None)
                coroutine.send(a)
            except StopIteration as stop:
                return stop.value
        """,
    expressions={"int": "finish($(ready¦waiting)($int), $int)"},
    surprises="Pause.__await__ = lambda self: iter(()) ;; globals()['ready'] = lambda a: Pause()",
)

WRAPPERS = Topic(
    definitions="""
        class Proxy:
            def __init__(self, inner): self.inner = inner
            def __getattr__(self, name): return getattr(self.inner, name)
            def __call__(self, *given, **named): return self.inner(*given, **named)
        def logged(function):
            return lambda *given, **named: TRACE.append(1) or function(*given, **named)
        class Doubled:
            def __get__(self, owner, kind): return owner.a * 2
            def $(__set__¦__set_name__)(self, owner, a): owner.a = a
        class Cell:
            twice = Doubled()
            def __new__(kind, a): return TRACE.append(a) or super().__new__(kind)
            def __init__(self, a): self.a = a
            @$(logged¦classmethod¦logged)
            def plus(self, a, b=1): return $int
        """,
    expressions={
        "cell": "Cell($int) ;; Proxy(Cell($int)) ;; Proxy(Proxy(Cell))($int)",
        "int": "$cell.$(a¦twice¦plus($int)¦plus(1, b=$int)) ;; $(Proxy¦logged)(abs)($int)",
    },
    surprises="""Doubled.__get__ = lambda *given: $odd ;; Cell.twice = $odd ;; del Cell.__new__
        ;; Cell.__getattribute__ = lambda self, name: 5 ;; Cell.__init__ = lambda self, a: None""",
)

INSTANCES = Topic(
    definitions="""
        class Point:
            $(scale = 2¦scale = 3¦__slots__, scale = ('a', 'b', 'extra'), 2)
            def __init__(self, a, b):
                $(self.a, self.b = a, b¦self.b, self.a = b, a)
            def size(self, c=1):
                return self.a * 3 + self.$(b¦scale) + $int
            def move(self, c):
                self.a += $int
                return self
            def __repr__(self):
                return f'{type(self).__name__}({self.a}, {self.b})'
        class Marked(Point):
            $(scale = 5¦__slots__ = ()¦b = property(lambda self: self.a, lambda self, b: None))
            def size(self, c=2):
                return super().size(c) - $int
        """,
    leaves={"point": "Point($int, $int) ;; Point(1, 2) ;; Marked($int, 4)"},
    expressions={
        "point": """Point($int, $int) ;; Marked($int, b=$int) ;; $point.move($int)
            ;; ($point if $bool else $point) ;; type($point)($int, 0)""",
        "int": """$point.$(a¦b¦scale) ;; $Point.$(a¦b) ;; $point.size($(¦$int)) ;; Point.scale
            ;; getattr($point, 'extra', $int) ;; Point.size($point)""",
        "bool": """($Point $(is¦==) $point) ;; isinstance($point, Marked)
            ;; hasattr($point, 'extra')""",
    },
    statements="""$Point = $point ;; $Point.$(a¦b) $(=¦+=) $int ;; $Point.move($int)
        ;; $Point1 = $Point2 = Point($int, $int) ;;
        $new1 = $point.$(size¦move)
        $block
        $say($new1($int))
        """,
    surprises="""$Point.$(a¦b¦extra¦scale) = $(9¦$odd) ;; del $Point.$(a¦b) ;; $say(vars($Point))
        ;; $Point.__dict__['a'] = $odd ;; $Point.__class__ = $(Point¦Marked)
        ;; $(Point¦Marked).scale = $(9¦$odd) ;; $(Point¦Marked).size = lambda self, c=0: $odd
        ;; del Marked.size ;; $Point.size = lambda c=0: 11 ;; KEPT.append($Point)
        ;; Point.a = property(lambda self: 42, lambda self, a: None)
        ;; Point.__getattr__ = lambda self, name: 13 ;; setattr($Point, 'ab'[$bool], $odd)
        ;; Point.__setattr__ = lambda self, name, c: object.__setattr__(self, name, 6)
        ;; Point.size.__code__ = (lambda self, c: 17).__code__ ;; Point.size.__defaults__ = (8,)
        ;; $Point.__dict__ = {'b': 1, 'a': 2}""",
)

MANY_CLASSES = Topic(
    definitions="""
        class Shape:
            sides = 0
            def __init__(self, a): self.a = a
            def area(self, b): return self.a + $int
        class Dot(Shape): pass
        class Line(Shape): sides = $(1¦1.5)
        class Square(Shape):
            def area(self, b): return $int - self.a
        class Cube(Square):
            def area(self, b): return super().area(b) * 6
        class Ring(Shape):
            sides = property(lambda self: self.a % 5)
        class Both(Line, Cube): $(pass¦area = staticmethod(abs)¦area = classmethod(lambda *_: 3))
        SHAPES = [Shape(1), Dot(2), Line(3), Square(4), Cube($(5¦5.5)), Ring(6), Both(7)]
        """,
    leaves={"shape": "SHAPES[$(0¦4)]"},
    expressions={
        "shape": "SHAPES[int($int % 7)] ;; $(Dot¦Cube¦type($Shape))($int)",
        "int": "$shape.area($int) ;; $shape.$(a¦sides) ;; sum(each.area($Int) for each in SHAPES)",
        "bool": "isinstance($shape, $(Square¦(Line, Ring)))",
    },
    statements="""$Shape = $shape ;; $shape.a $(=¦+=) $int ;;
        for $Shape1 in SHAPES:
            $Int += $Shape1.$(area($int)¦sides¦a)
            $body
        """,
    surprises="""$shape.$(a¦sides) = $odd ;; $shape.area = $(abs¦lambda b: $odd) ;; del $shape.a
        ;; $shape.__class__ = $(Dot¦Cube¦Ring) ;; $(Shape¦Square¦Dot).area = lambda self, b: $odd
        ;; $(Dot¦Ring).__bases__ = (Square,) ;; del $(Square.area¦Line.sides) ;; $say(vars($shape))
        ;; SHAPES[2] = type('Late', (Square,), {'sides': 9})(8)""",
)

OPERATORS = Topic(
    definitions="""
        class Vector:
            def __init__(self, a): self.a = a
            def __add__(self, right):
                return Vector(self.a + right.a) if isinstance(right, Vector) else NotImplemented
            def __radd__(self, b): return Vector($int + self.a)
            def __eq__(self, right): return self.a == right.a
            def __lt__(self, right): return $(self.a < right.a¦right.a - self.a)
            def $(__len__¦__index__)(self): return int(self.a % 3)
            def __getitem__(self, b): return (self.a, $int)[b]
            def __call__(self, b): return $int
            def __repr__(self): return f'Vector({self.a})'
        class Unit(Vector):
            def $(__radd__¦__iadd__¦__gt__)(self, right): return self
        """,
    leaves={"vector": "Vector($int) ;; Vector(2) ;; Unit(1)"},
    expressions={
        "vector": "($vector + $vector) ;; ($int + $vector) ;; max($vector, Vector($int))",
        "int": "$vector.a ;; $vector[$(0¦1)] ;; $vector($int) ;; sum($vector)",
        "bool": "bool($vector $(==¦!=¦<¦>) $vector) ;; (not $vector) ;; ($int in $vector)",
    },
    statements="$Vector $(=¦+=) $vector ;; $Int1, $Int2 = $vector",
    surprises="""Vector.$(__add__¦__iadd__¦__radd__) = lambda self, right: $(self¦NotImplemented)
        ;; Vector.__bool__ = lambda self: False ;; del Vector.$(__lt__¦__call__) ;; $Vector.a = $odd
        ;; Unit.__iter__ = lambda self: iter((8, 9))""",
)

LOCAL_CLASSES = Topic(
    definitions="""
        class Root:
            def get(self): return -1
        def new_class(a, base=Root):
            class Local($(base¦Root)):
                shared = $(a¦$int)
                def __init__(self, b): self.b = b
                def get(self): return self.b + $(a¦self.shared¦super().get())
            return Local
        First = new_class(1)
        """,
    leaves={"local": "First($int) ;; new_class($int)(2)"},
    expressions={
        "local": "new_class($int$(¦, First))($int) ;; $(First¦type($Local))($int)",
        "int": "$local.$(get()¦get()¦b¦shared)",
        "bool": "isinstance($local, $(First¦type($Local))) ;; (type($local) is type($Local))",
    },
    statements="$Local = $local ;; $Local.b += $int",
    surprises="type($Local).shared = $odd ;; $Local.__class__ = First ;; Root.get = lambda _: 4",
)

BUILTIN_BASES = Topic(
    definitions="""
        class Stack(list):
            def top(self): return self[-1]
            def $(__getitem__(self, b): return super().__getitem__(b) + 1¦__len__(self): return 2)
        class Counts(dict):
            def __missing__(self, a): return $int
        class Level(int):
            def $(__add__¦__radd__¦__sub__¦__and__)(self, b): return 77
        """,
    leaves={"stack": "Stack([1, $int])"},
    expressions={
        "stack": "Stack(($int, $int))",
        "int": "$stack$(.top()¦[0]) ;; $(len¦sum)($stack) ;; Counts({1: $int})[$int % 3]",
    },
    statements="$Stack = $stack ;; $Stack[0] = $int ;; $Stack1.append($Stack1.pop(0) + $int)",
    surprises="""$Int = Level(3) ;; $Stack = [5, 6] ;; $Stack.append($odd)
        ;; Stack.__iter__ = lambda self: iter((3,)) ;; del Counts.__missing__""",
)

FRAMES = Topic(
    definitions="""
        import sys
        def peek(name):
            return sys._getframe(1).f_locals.get(name, -1)
        def caller():
            frame = sys._getframe(1)
            return frame.f_lineno + len(frame.f_code.co_name)
        """,
    expressions={"int": "peek('$(a¦b¦c)') ;; caller() ;; locals().get('$(a¦b)', 0)"},
    statements="$say([name for name in 'abc' if name in sys._getframe(1).f_locals])",
    sees_frames=True,
)

TOPICS = (
    FUNCTIONS,
    FUNCTIONS,
    RECURSION,
    CLOSURES,
    GLOBALS,
    GENERATORS,
    STREAMS,
    COROUTINES,
    WRAPPERS,
    INSTANCES,
    INSTANCES,
    MANY_CLASSES,
    OPERATORS,
    LOCAL_CLASSES,
    BUILTIN_BASES,
)
